//! The game's bundled pictures, sounds and fonts, and their numbers. `art/platformer` generates the files.

use super::Cue;
use crate::audio::Sounds;
use crate::content::place::Place;
use crate::format::problem::LoadError;
use crate::format::sff::{Owner, SpriteFile};
use crate::render::Font;

/// The groups of the sprite file.
#[derive(Clone, Copy)]
pub enum Picture {
    /// Numbered by the sides open to the air (1 top, 2 right, 4 bottom, 8 left), plus 16 times its place in the rock.
    Block = 0,
    /// Numbered 1 if it climbs plus 2 if it is high, plus 16 times its place in the rock.
    FloorSlope = 1,
    CeilingSlope = 2,
    Spike = 3,
    Plant = 4,
    /// Standing, two steps, and in the air.
    Player = 10,
    Gun = 11,
    Booster = 12,
    Lantern = 20,
    Flag = 21,
    Sign = 22,
    Fan = 23,
    Heart = 24,
    Blob = 30,
    Spring = 31,
    Burr = 32,
    Slab = 33,
    Ridge = 40,
    Stars = 41,
}

pub struct Assets {
    pub sounds: Sounds,
    pub(super) sprites: SpriteFile,
    pub(super) small: Font,
    pub(super) medium: Font,
}

impl Assets {
    pub fn load() -> Result<Self, LoadError> {
        Ok(Self {
            sounds: Sounds::load(&bundled("data/platformer/sounds.snd")?)?,
            sprites: bundled("data/platformer/sprites.sff")?.read_sprites(Owner::Other)?,
            small: Font::load(&bundled("data/font/small.def")?)?,
            medium: Font::load(&bundled("data/font/medium.def")?)?,
        })
    }
}

pub fn bundled(path: &str) -> Result<Place, LoadError> {
    Place::bundled().find(path).ok_or_else(|| LoadError::in_file(path, "is not bundled"))
}

impl Cue {
    pub fn sound_number(self) -> [i32; 2] {
        match self {
            Self::Physics(sound) => [0, sound.id().into()],
            Self::Pickup => [1, 0],
            Self::Checkpoint => [1, 1],
            Self::Setback => [1, 2],
            Self::Goal => [1, 3],
        }
    }
}
