//! What a lifebar gives every match: its timings, and the common effects of `fightfx.air`.

use std::sync::Arc;

use super::animations::Animations;
use super::game_folder::GameFolder;
use crate::format::file::Place;
use crate::format::problem::LoadError;
use crate::format::text::{Text, section};

#[derive(Debug)]
pub struct Common {
    /// The `fight.def`.
    pub definition: Place,
    pub text: Arc<Text>,
    pub effects: Animations,
}

impl Common {
    pub fn load(definition: &Place, game: &GameFolder) -> Result<Self, LoadError> {
        let text = definition.read_text()?;
        let named =
            section(&text.sections(), "files").text("fightfx.air").and_then(|name| game.resolve(definition, name));
        let effects = named.map_or_else(|| game.data_file("fightfx.air"), Ok)?.read_text()?;
        let effects = Animations::compile(&effects, &mut Vec::new());
        Ok(Self { definition: definition.clone(), text: Arc::new(text), effects })
    }
}
