//! Fonts: version 1 (one binary file) and version 2 (a DEF beside a sprite file or a TrueType font).

use std::collections::{HashMap, hash_map};

use nom::Parser;
use nom::bytes::complete::{tag, take};
use nom::number::complete::le_u32;

use super::image::{BLACK_PALETTE, Image, Palette, Sprite};
use super::limit::Allowance;
use super::number::Number;
use super::pcx;
use super::problem::LoadError;
use super::sff::SpriteFile;
use super::text::{Entry, Section, Text, after_prefix, section, show};

pub const SIGNATURE: &[u8] = b"ElecbyteFnt\0";
/// For a version 1 font's picture and the glyphs cut from it, which in real fonts take less than 1 MiB.
const LEAST_ALLOWANCE: usize = 16 << 20;

#[derive(Debug)]
pub struct FontFile {
    /// The width of a space, and the height of a line.
    pub size: [i32; 2],
    pub spacing: [i32; 2],
    pub offset: [i32; 2],
    pub glyphs: Glyphs,
}

#[derive(Debug)]
pub enum Glyphs {
    /// Version 1: cut from one image, with a palette for each colour bank.
    Strip { images: HashMap<u8, Image>, banks: Vec<Palette> },
    /// A bank is a palette, or with `banks_are_groups` a group of sprites.
    Sprites { file: Box<SpriteFile>, banks_are_groups: bool },
    /// The name of the font's file, which may be beside the DEF or among the system's.
    TrueType { file: String },
}

impl FontFile {
    /// The font of a DEF file. `sprites` reads the file that an entry names.
    pub fn described(
        text: &Text,
        sprites: impl FnOnce(Entry) -> Result<SpriteFile, LoadError>,
    ) -> Result<Self, LoadError> {
        let sections = text.sections();
        let settings = section(&sections, "def");
        let file =
            settings.entry("file").ok_or_else(|| LoadError::in_file(&text.name, "not a font: [Def] has no file"))?;
        let glyphs = if has(settings, "type", "truetype") {
            Glyphs::TrueType { file: show(file.unquoted()) }
        } else {
            Glyphs::Sprites { file: sprites(file)?.into(), banks_are_groups: has(settings, "banktype", "sprite") }
        };
        Ok(Self::new(settings, glyphs))
    }

    fn new(settings: &Section, glyphs: Glyphs) -> Self {
        let [size, spacing, offset] = ["size", "spacing", "offset"].map(|key| settings.numbers(key, [0; 2]));
        Self { size, spacing, offset, glyphs }
    }

    pub fn version1(file: &[u8]) -> Result<Self, String> {
        let block = || {
            (le_u32, le_u32).map(|(start, length)| {
                let rest = file.get(start as usize..).unwrap_or_default();
                &rest[..rest.len().min(length as usize)]
            })
        };
        let header = (tag::<_, _, ()>(SIGNATURE), take(4_u8), block(), block()).parse(file);
        let (_, (_, _, picture, text)) = header.map_err(|_| "the header is cut short")?;
        let allowance = Allowance::new(LEAST_ALLOWANCE, file);
        let strip = pcx::decode(picture, &allowance)?;
        let text = Text::new("", text);
        let sections = text.sections();
        let settings = section(&sections, "def");
        let ([fixed_width], is_fixed) = (settings.numbers("size", [0]), has(settings, "type", "fixed"));
        let mut images = HashMap::new();
        for (index, line) in section(&sections, "map").lines.iter().enumerate() {
            let mut words = line.text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
            let Some(letter) = words.next().map(mapped_letter) else { continue };
            let [start, width] = if is_fixed {
                [fixed_width.saturating_mul(index as i32), fixed_width]
            } else {
                [0, fixed_width].map(|default| words.next().map_or(default, i32::read))
            }
            .map(|number| number.max(0) as usize);
            if let hash_map::Entry::Vacant(free) = images.entry(letter) {
                free.insert(strip.columns(start..start + width, &allowance)?);
            }
        }
        let banks = banks(&pcx::palette(picture).unwrap_or(BLACK_PALETTE), settings.number("colors").unwrap_or(256));
        Ok(Self::new(settings, Glyphs::Strip { images, banks }))
    }

    /// A bitmap font's picture of a letter. A bank that does not exist is taken as the first.
    pub fn glyph(&self, letter: char, bank: i32) -> Option<Sprite<'_>> {
        match &self.glyphs {
            Glyphs::Strip { images, banks } => Some(Sprite {
                image: images.get(&u8::try_from(letter).ok()?)?,
                axis: [0, 0],
                palette: banks.get(bank as usize).or(banks.first())?,
            }),
            Glyphs::Sprites { file, banks_are_groups } => {
                let code = u16::try_from(letter).ok()?.into();
                let sprite = file.sprite([0, code]);
                if *banks_are_groups {
                    return file.sprite([bank, code]).or(sprite);
                }
                sprite.map(|sprite| Sprite { palette: file.palette([0, bank]).unwrap_or(sprite.palette), ..sprite })
            }
            Glyphs::TrueType { .. } => None,
        }
    }
}

fn has(settings: &Section, key: &str, value: &str) -> bool {
    settings.text(key).is_some_and(|text| text.eq_ignore_ascii_case(value.as_bytes()))
}

/// A letter as itself, or by its code as in `0x5B`.
fn mapped_letter(word: &[u8]) -> u8 {
    let code = after_prefix(word, "0x").and_then(|digits| u8::from_str_radix(str::from_utf8(digits).ok()?, 16).ok());
    code.unwrap_or(word[0])
}

/// Glyphs use the last `colors` of the palette, and each further bank lies that many lower.
fn banks(palette: &Palette, colors: i32) -> Vec<Palette> {
    let colors = colors.clamp(1, 256) as usize;
    let bank = |own| {
        let mut bank = *palette;
        bank[256 - colors..].copy_from_slice(own);
        bank
    };
    palette.rchunks_exact(colors).map(bank).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::samples;

    #[test]
    fn a_version_1_font_is_cut_into_glyphs_with_colour_banks() {
        let font = FontFile::version1(&samples::small_font()).unwrap();
        assert_eq!(font.glyph('[', 0).unwrap().image.size(), [2, 1]);
        assert_eq!([0, 1, -1].map(|bank| font.glyph('A', bank).unwrap().palette[255][0]), [255, 100, 255]);
        assert!(font.glyph('B', 0).is_none());
    }

    #[test]
    fn glyphs_that_each_copy_the_whole_picture_run_out_of_allowance() {
        let map: String = (0..=255).map(|code| format!("{code:#x} 0 1\n")).collect();
        let file =
            samples::font_version1(&samples::pcx(1, 30_000, 1, &[0xFF; 1000]), format!("[Map]\n{map}").as_bytes());
        assert_eq!(FontFile::version1(&file).unwrap_err(), "a file of this size may decode to 16 MiB at most");
    }
}
