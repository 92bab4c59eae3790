//! What a lifebar gives every match: its timings, and the common effects of `fightfx.air`.

use std::sync::Arc;

use super::animations::Animations;
use crate::content::game_folder::GameFolder;
use crate::content::place::Place;
use crate::content::search::Referrer;
use crate::format::problem::LoadError;
use crate::format::text::Text;

#[derive(Debug)]
pub struct Common {
    /// The `fight.def`.
    pub definition: Place,
    pub text: Arc<Text>,
    pub effects: Animations,
    pub effect_sprites: Place,
    pub sounds: Place,
}

impl Common {
    pub fn load(definition: &Place, game: &GameFolder) -> Result<Self, LoadError> {
        let text = definition.read_text()?;
        let files = text.section("files");
        let find = |key| {
            let named = Referrer::alone(definition, &text).named(&files, key).and_then(Result::ok);
            named.map_or_else(|| game.data_file(key), Ok)
        };
        let effects = Animations::compile(&find("fightfx.air")?.read_text()?, &mut Vec::new());
        let (effect_sprites, sounds) = (find("fightfx.sff")?, find("common.snd")?);
        Ok(Self { definition: definition.clone(), text: Arc::new(text), effects, effect_sprites, sounds })
    }
}
