//! Sprite files, versions 1 and 2. Loading reads the directory alone; a sprite is decoded when first asked for.

mod compression;
mod version1;
mod version2;
mod write;
mod write_version1;

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use self::compression::Compression;
pub use self::write::{NewSprite, write};
use super::image::{BLACK_PALETTE, Image, Palette, Sprite};
use super::limit::Allowance;
use super::pcx;

pub const SIGNATURE: &[u8] = b"ElecbyteSpr\0";
/// Full-screen effects pack well: one real lifebar of 2 MiB decodes to 204 MiB.
const LEAST_ALLOWANCE: usize = 256 << 20;

/// A group and a number within it. Files keep 16 bits of each, so -1 and 65535 are the same.
type Key = [u16; 2];

fn key(number: [i32; 2]) -> Key {
    number.map(|part| part as u16)
}

/// The default is a file with no sprites.
#[derive(Debug, Default)]
pub struct SpriteFile {
    pub version: SffVersion,
    bytes: Cow<'static, [u8]>,
    directory: Directory,
    /// Indices into the directory's entries and palettes.
    entry_by_number: HashMap<Key, usize>,
    palette_by_number: HashMap<Key, usize>,
    number_by_palette: HashMap<usize, Key>,
    allowance: Allowance,
}

#[derive(Debug, Default)]
struct Directory {
    entries: Vec<Entry>,
    images: Vec<StoredImage>,
    palettes: Vec<Palette>,
    /// The index in `palettes` of each palette that has a number.
    palette_numbers: Vec<(Key, usize)>,
}

#[derive(Debug)]
struct Entry {
    number: Key,
    axis: [i16; 2],
    /// Linked sprites share one image.
    image: usize,
    palette: usize,
}

#[derive(Debug)]
struct StoredImage {
    encoding: Encoding,
    data: Range<usize>,
    decoded: OnceLock<Result<Image, String>>,
}

#[derive(Debug)]
enum Encoding {
    Pcx,
    Version2(Compression),
}

impl Directory {
    fn add_image(&mut self, encoding: Encoding, data: Range<usize>) -> usize {
        self.images.push(StoredImage { encoding, data, decoded: OnceLock::new() });
        self.images.len() - 1
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum SffVersion {
    /// Every M.U.G.E.N reads it, and puts a player's ACT palette on it unasked.
    #[serde(rename = "1.01")]
    V1,
    /// M.U.G.E.N 1.0 reads it too.
    #[serde(rename = "2.00")]
    V2_00,
    #[default]
    #[serde(rename = "2.01")]
    V2_01,
}

/// Whose file it is. In a character's version 1 file, the palettes of sprites 0,0 and 9000,0 are both numbered 1,1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Character,
    Other,
}

impl SpriteFile {
    /// A file that is cut short keeps the sprites that it has.
    pub fn parse(bytes: Cow<'static, [u8]>, owner: Owner) -> Result<Self, &'static str> {
        let version = match bytes.strip_prefix(SIGNATURE).ok_or("not a sprite (SFF) file")? {
            [_, _, _, 0 | 1, ..] => SffVersion::V1,
            [_, 0, _, 2, ..] => SffVersion::V2_00,
            [_, _, _, 2, ..] => SffVersion::V2_01,
            _ => return Err("only versions 1 and 2 of sprite files are known"),
        };
        let directory = match version {
            SffVersion::V1 => version1::read(&bytes, owner),
            _ => version2::read(&bytes, version == SffVersion::V2_01),
        };
        let directory = directory.ok_or("the header is cut short")?;
        Ok(Self {
            version,
            // Reversed, so that the first of two with one number wins.
            entry_by_number: directory.entries.iter().enumerate().rev().map(|(at, entry)| (entry.number, at)).collect(),
            palette_by_number: directory.palette_numbers.iter().rev().copied().collect(),
            number_by_palette: directory.palette_numbers.iter().map(|&(number, at)| (at, number)).collect(),
            allowance: Allowance::new(LEAST_ALLOWANCE, &bytes),
            bytes,
            directory,
        })
    }

    /// The sprite with this group and image number, unless it is missing or damaged.
    pub fn sprite(&self, number: [i32; 2]) -> Option<Sprite<'_>> {
        let entry = self.entry(number)?;
        self.decoded(entry).ok()
    }

    /// Whether the sprite is listed. Nothing is decoded.
    pub fn contains(&self, number: [i32; 2]) -> bool {
        self.entry(number).is_some()
    }

    /// Why a listed sprite cannot be decoded.
    pub fn damage(&self, number: [i32; 2]) -> Option<&str> {
        self.decoded(self.entry(number)?).err()
    }

    /// Every sprite's number, in file order.
    pub fn numbers(&self) -> impl Iterator<Item = [i32; 2]> {
        self.directory.entries.iter().map(|entry| entry.number.map(i32::from))
    }

    /// Every sprite in file order, even one that an earlier one hides, with its number and that of its palette.
    pub fn listing(&self) -> impl Iterator<Item = (Key, Option<Key>, Result<Sprite<'_>, &str>)> {
        let palette = |entry: &Entry| self.number_by_palette.get(&entry.palette).copied();
        self.directory.entries.iter().map(move |entry| (entry.number, palette(entry), self.decoded(entry)))
    }

    /// The numbers of the palettes, in file order. A character's version 1 file has only 1,1.
    pub fn palette_numbers(&self) -> impl Iterator<Item = [i32; 2]> {
        self.directory.palette_numbers.iter().map(|(number, _)| number.map(i32::from))
    }

    pub fn palette(&self, number: [i32; 2]) -> Option<&Palette> {
        self.palette_by_number.get(&key(number)).map(|&index| self.palette_at(index))
    }

    /// Whether a sprite is drawn with the palette of this number, and so changes when that is remapped.
    pub fn wears(&self, sprite: [i32; 2], palette: [i32; 2]) -> bool {
        self.entry(sprite).is_some_and(|entry| self.number_by_palette.get(&entry.palette) == Some(&key(palette)))
    }

    fn palette_at(&self, index: usize) -> &Palette {
        self.directory.palettes.get(index).unwrap_or(&BLACK_PALETTE)
    }

    /// Group -1 is how animations ask for no sprite.
    fn entry(&self, number: [i32; 2]) -> Option<&Entry> {
        self.entry_by_number.get(&key(number)).filter(|_| number[0] != -1).map(|&index| &self.directory.entries[index])
    }

    fn decoded(&self, entry: &Entry) -> Result<Sprite<'_>, &str> {
        let stored = self.directory.images.get(entry.image).ok_or("it is linked to a sprite that does not exist")?;
        let decoded = stored.decoded.get_or_init(|| {
            let data = &self.bytes[stored.data.clone()];
            match stored.encoding {
                Encoding::Pcx => pcx::decode(data, &self.allowance),
                Encoding::Version2(compression) => compression
                    .decode(data, &self.allowance)
                    .map(|image| image.seen_through(self.palette_at(entry.palette))),
            }
        });
        let image = decoded.as_ref().map_err(String::as_str)?;
        Ok(Sprite { image, axis: entry.axis.map(i32::from), palette: self.palette_at(entry.palette) })
    }
}

/// The part of `length` bytes at `start` that lies inside the file.
fn within(file: &[u8], start: usize, length: usize) -> Range<usize> {
    start.min(file.len())..start.saturating_add(length).min(file.len())
}

#[cfg(test)]
mod tests;
