//! The menus' fonts, colours, sounds and backdrop, for the engine's own screens.

use std::cell::RefCell;

use crate::audio::Sounds;
use crate::content::game_folder::GameFolder;
use crate::format::problem::LoadError;
use crate::render::Font;
use crate::screens::motif::Motif;
use crate::screens::{Look, Purpose};

/// The lifebar's colours.
pub mod color {
    use crate::format::image::Color;

    pub const INK: Color = [0x14, 0x0c, 0x20, 255];
    pub const SLATE: Color = [0x28, 0x28, 0x48, 255];
    pub const GOLD: Color = [0xe0, 0xb0, 0x50, 255];
    pub const PALE_GOLD: Color = [0xff, 0xf0, 0xb0, 255];
    pub const BRONZE: Color = [0x88, 0x60, 0x30, 255];
    pub const RED: Color = [0xe0, 0x30, 0x38, 255];
    pub const BLUE: Color = [0x38, 0x88, 0xf8, 255];
    pub const SIDES: [Color; 2] = [RED, BLUE];

    pub const fn with_opacity([red, green, blue, _]: Color, opacity: u8) -> Color {
        [red, green, blue, opacity]
    }
}

/// The fonts' colour banks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    White = 0,
    Red = 1,
    Green = 2,

    Orange = 4,
    Cyan = 5,
    Yellow = 7,
    Grey = 8,
}

/// A menu's sounds, numbered as in M.U.G.E.N's `system.snd`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    Move,
    Confirm,
    Back,
}

impl Cue {
    pub fn sound_number(self) -> [i32; 2] {
        [100, self as i32]
    }
}

pub struct Theme {
    /// Small, medium and large.
    pub fonts: [Font; 3],
    pub sounds: Sounds,
    /// That of the motif's options screen, with its music.
    pub backdrop: RefCell<Look>,
    /// Counts up, for whatever blinks or sways.
    pub ticks: i32,
}

impl Theme {
    pub fn load() -> Result<Self, LoadError> {
        let file = |name| GameFolder::default().data_file(name);
        let font = |name| Font::load(&file(name)?);

        Ok(Self {
            fonts: [font("font/small.def")?, font("font/medium.def")?, font("font/large.def")?],
            sounds: Sounds::load(&file("system.snd")?)?,
            backdrop: Motif::load(None, &GameFolder::default(), Purpose::Play, &mut Vec::new())?.options.into(),
            ticks: 0,
        })
    }

    pub fn tick(&mut self) {
        self.ticks = self.ticks.wrapping_add(1) & i32::MAX;
    }
}
