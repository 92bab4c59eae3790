//! A character's sprites, in the palettes that it was given.

use crate::fight::show::look::PaletteMap;
use crate::fight::world::setup::Entrant;
use crate::format::def::PALETTE_COUNT;
use crate::format::image::{Palette, Sprite};
use crate::format::problem::{LoadError, Problem};
use crate::format::sff::{Owner, SffVersion, SpriteFile};

/// The palette that a character's sprites are made with, and that its chosen one replaces.
const FIRST_PALETTE: [i32; 2] = [1, 1];

#[derive(Debug, Default)]
pub struct Wardrobe {
    pub sprites: SpriteFile,
    /// The ACT files, which stand for palettes 1,1 to 1,12.
    own_files: [Option<Box<Palette>>; PALETTE_COUNT],
    chosen: i32,
}

impl Wardrobe {
    pub fn load(entrant: &Entrant, problems: &mut Vec<Problem>) -> Result<Self, LoadError> {
        let character = &entrant.character;
        let sprites = character.sprites.as_ref().map(|place| place.read_sprites(Owner::Character));
        let sprites = sprites.transpose()?.unwrap_or_default();
        if let Some(place) = &character.sprites
            && sprites.numbers().last().is_none_or(|last| sprites.damage(last).is_some())
        {
            let damage = LoadError::in_file(place, "is cut short or damaged, so the character may be invisible");
            problems.push(damage.into_warning("unusable-sprites"));
        }
        let own_files = character.palettes.each_ref().map(|place| {
            let palette = place.as_ref()?.read_palette();
            palette.map_err(|error| problems.push(error.into_warning("unusable-palette"))).ok().map(Box::new)
        });
        Ok(Self { sprites, own_files, chosen: entrant.palette })
    }

    /// Sprites that keep their own colours.
    pub fn plain(sprites: SpriteFile) -> Self {
        Self { sprites, ..Self::default() }
    }

    pub fn sprite(&self, number: [i32; 2], map: &PaletteMap) -> Option<Sprite<'_>> {
        let pairs = || map.0.iter().flatten().map(|pair| pair.map(|palette| palette.map(i32::from)));
        let remapped = pairs().find(|&[source, _]| self.sprites.wears(number, source));
        let remapped = remapped.or_else(|| pairs().find(|[source, _]| source[0] == -1));
        match remapped.and_then(|[_, destination]| self.palette(destination)) {
            Some(palette) => Some(Sprite { palette, ..self.sprites.sprite(number)? }),
            // Only RemapPal changes the colours of a version 2 file.
            None if self.sprites.version == SffVersion::V1 => self.in_choice(number, self.chosen),
            None => self.sprites.sprite(number),
        }
    }

    /// A portrait has the first palette, whichever was chosen.
    pub fn portrait(&self, number: [i32; 2]) -> Option<Sprite<'_>> {
        self.in_choice(number, 1)
    }

    /// The numbers of the palettes that a player may choose.
    pub fn choices(&self) -> impl Iterator<Item = i32> {
        (1..=PALETTE_COUNT as i32).filter(|&choice| self.palette([1, choice]).is_some())
    }

    pub fn in_choice(&self, number: [i32; 2], choice: i32) -> Option<Sprite<'_>> {
        let sprite = self.sprites.sprite(number)?;
        let other = if choice > 1 { self.palette([1, choice]) } else { None };
        let palette = other.or(self.own_files[0].as_deref()).filter(|_| self.sprites.wears(number, FIRST_PALETTE));
        Some(Sprite { palette: palette.unwrap_or(sprite.palette), ..sprite })
    }

    fn palette(&self, number: [i32; 2]) -> Option<&Palette> {
        let own_file = self.own_files.get((number[1] as usize).wrapping_sub(1)).filter(|_| number[0] == 1);
        own_file.and_then(Option::as_deref).or_else(|| self.sprites.palette(number))
    }
}
