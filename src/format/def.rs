//! A character's DEF file: who it is, and the names of its other files.

use super::number::{Number, leading};
use super::version::Version;

use super::text::{Entry, Section, fields, section};

#[derive(Clone, Debug, Default)]
pub struct Info {
    pub name: Vec<u8>,
    pub display_name: Vec<u8>,
    pub author: Vec<u8>,
    pub version: Version,
    /// `pal.defaults`.
    pub default_palettes: Vec<i32>,
    /// The palettes that a, b, c, x, y and z choose on the select screen, and then the same with start held.
    pub palette_keys: [i32; PALETTE_COUNT],
}

impl Info {
    pub fn parse(sections: &[Section]) -> Self {
        let info = section(sections, "info");
        let name = info.text("name").unwrap_or_default();
        Self {
            name: name.to_vec(),
            display_name: info.text("displayname").unwrap_or(name).to_vec(),
            author: info.text("author").unwrap_or_default().to_vec(),
            version: Version::of(info),
            default_palettes: info
                .text("pal.defaults")
                .into_iter()
                .flat_map(fields)
                .take(PALETTE_COUNT)
                .map(i32::read)
                .collect(),
            palette_keys: std::array::from_fn(|index| {
                let key = format!("{}{}", &"abcxyz"[index % 6..][..1], ["", "2"][index / 6]);
                section(sections, "palette keymap").number(&key).unwrap_or(index as i32 + 1)
            }),
        }
    }

    /// The palette of the player in this slot, from 0, if none was chosen (`loading/pal-defaults-too-short`).
    pub fn default_palette(&self, slot: usize) -> i32 {
        let listed = self.default_palettes.get(slot).filter(|palette| (1..=PALETTE_COUNT as i32).contains(palette));
        listed.copied().unwrap_or(slot as i32 + 1)
    }
}

/// The size of the screen in the content's own units.
pub fn localcoord(section: &Section) -> [f64; 2] {
    let is_readable = section.entry("localcoord").is_some_and(|entry| leading(entry.value).is_some());
    let size = if is_readable { section.numbers("localcoord", [320, 240]) } else { [320, 240] };
    size.map(|size| size.max(1) as f64)
}

pub const PALETTE_COUNT: usize = 12;

/// The `[Files]` entry with this key, unless it names nothing.
pub fn file_entry<'a>(files: &Section<'a>, key: &str) -> Option<Entry<'a>> {
    files.entry(key).filter(|entry| !entry.unquoted().is_empty())
}

/// The character's own state files, in the order in which their states take precedence.
pub fn state_entries<'a>(files: &Section<'a>) -> Vec<Entry<'a>> {
    let numbered = (0..10).map(|number| format!("st{number}"));
    std::iter::once("st".to_owned()).chain(numbered).filter_map(|key| file_entry(files, &key)).collect()
}
