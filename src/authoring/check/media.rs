//! A character's sprites and sounds. They are large and seldom change, so an editor keeps them between checks.

use std::time::SystemTime;

use crate::content::place::Place;
use crate::format::problem::LoadError;
use crate::format::sff::{Owner, SpriteFile};
use crate::format::snd::SoundFile;
use crate::script::character::Character;

type Stamps = [Option<(String, Option<(SystemTime, u64)>)>; 2];

pub struct Media {
    pub sprites: Option<Result<SpriteFile, LoadError>>,
    pub sounds: Option<Result<SoundFile, LoadError>>,
    stamps: Stamps,
}

fn stamps(character: &Character) -> Stamps {
    [&character.sprites, &character.sounds].map(|place| place.as_ref().map(|place| (place.to_string(), place.stamp())))
}

impl Media {
    pub fn of(character: &Character) -> Self {
        Self {
            stamps: stamps(character),
            sprites: character.sprites.as_ref().map(|place| place.read_sprites(Owner::Character)),
            sounds: character.sounds.as_ref().map(Place::read_sounds),
        }
    }

    pub fn is_current(&self, character: &Character) -> bool {
        self.stamps == stamps(character)
    }
}
