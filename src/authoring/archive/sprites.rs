//! The sprites and palettes of a manifest.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Manifest, Unpacked};
use crate::content::place::Place;
use crate::format::image::{BLACK_PALETTE, Image, Palette, Pixels, unmultiplied};
use crate::format::png;
use crate::format::problem::LoadError;
use crate::format::sff::{self, NewSprite, SpriteFile};

/// The group of palettes that have no number of their own.
const SPARE_GROUP: u16 = 9999;
const SWATCH_WIDTH: usize = 16;

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct PaletteEntry {
    number: [u16; 2],
    /// An indexed PNG, or one whose pixels are the colours.
    file: PathBuf,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct SpriteEntry {
    number: [u16; 2],
    #[serde(default)]
    axis: [i16; 2],
    file: PathBuf,
    /// Without it, an indexed PNG keeps its own.
    palette: Option<[u16; 2]>,
}

#[derive(Default)]
struct Palettes {
    list: Vec<([u16; 2], Palette)>,
    by_number: HashMap<[u16; 2], usize>,
    /// Without those of group 1, which are not shared since the player's choice replaces them.
    by_colors: HashMap<Palette, usize>,
    next_spare: u16,
}

impl Palettes {
    fn add(&mut self, number @ [group, index]: [u16; 2], colors: Palette) -> usize {
        let added = self.list.len();
        self.list.push((number, colors));
        self.by_number.entry(number).or_insert(added);
        if group != 1 {
            self.by_colors.entry(colors).or_insert(added);
        }
        if group == SPARE_GROUP {
            self.next_spare = self.next_spare.max(index.saturating_add(1));
        }
        added
    }

    /// The index of a palette with these colours, which is added if there is none.
    fn spare(&mut self, colors: &Palette) -> usize {
        self.by_colors.get(colors).copied().unwrap_or_else(|| self.add([SPARE_GROUP, self.next_spare], *colors))
    }
}

pub fn unpack(
    file: &SpriteFile,
    manifest: &mut Manifest,
    files: &mut Unpacked,
    damaged: &mut Vec<String>,
) -> Result<(), String> {
    let mut palettes = Palettes::default();
    for number in file.palette_numbers() {
        let key = number.map(|part| part as u16);
        if let Some(colors) = file.palette(number).filter(|_| !palettes.by_number.contains_key(&key)) {
            palettes.add(key, *colors);
        }
    }
    let mut repeats = HashMap::new();
    for (number @ [group, index], palette, sprite) in file.listing() {
        let Ok(sprite) = sprite.map_err(|damage| damaged.push(format!("sprite {group},{index}: {damage}"))) else {
            continue;
        };
        let repeat = repeats.entry(number).and_modify(|count| *count += 1).or_insert(1);
        let name = PathBuf::from(format!(
            "{group}_{index}{}.png",
            if *repeat > 1 { format!("-{repeat}") } else { String::new() }
        ));
        let palette = matches!(sprite.image.pixels(), Pixels::Indexed(_)).then(|| {
            let numbered = palette.and_then(|number| palettes.by_number.get(&number).copied());
            let index = numbered.unwrap_or_else(|| palettes.spare(sprite.palette));
            palettes.list[index].0
        });
        files.add(name.clone(), png::encode(sprite.image, sprite.palette)?)?;
        manifest.sprite.push(SpriteEntry { number, axis: sprite.axis.map(|part| part as i16), file: name, palette });
    }
    for (number @ [group, index], colors) in palettes.list {
        let file = PathBuf::from(format!("palette_{group}_{index}.png"));
        files.add(file.clone(), png::encode(&Image::direct(SWATCH_WIDTH, colors.into()), &colors)?)?;
        manifest.palette.push(PaletteEntry { number, file });
    }
    Ok(())
}

pub fn pack(manifest: &Manifest, path: &Path, beside: impl Fn(&Path) -> Place) -> Result<Vec<u8>, LoadError> {
    let read =
        |file: &Path| png::decode(&beside(file).read()?).map_err(|message| LoadError::in_file(beside(file), message));
    let mut palettes = Palettes::default();
    for entry in &manifest.palette {
        let (image, own) = read(&entry.file)?;
        let mut colors = own.unwrap_or(BLACK_PALETTE);
        if let Pixels::Direct(pixels) = image.pixels() {
            colors.iter_mut().zip(pixels).for_each(|(color, pixel)| *color = unmultiplied(*pixel));
        }
        palettes.add(entry.number, colors);
    }
    let mut sprites = Vec::new();
    for &SpriteEntry { number, axis, ref file, palette } in &manifest.sprite {
        let (image, own) = read(file)?;
        let palette = match (palette, own) {
            (Some(_), None) => {
                return Err(LoadError::in_file(beside(file), "is not indexed, so it cannot take a `palette`"));
            }
            (Some(wanted @ [group, index]), _) => {
                let missing =
                    || LoadError::in_file(path.display(), format!("no [[palette]] has the number {group},{index}"));
                *palettes.by_number.get(&wanted).ok_or_else(missing)?
            }
            (None, Some(colors)) => palettes.spare(&colors),
            (None, None) => 0,
        };
        sprites.push(NewSprite { number, axis, image, palette });
    }
    sff::write(&palettes.list, &sprites).map_err(|message| LoadError::in_file(path.display(), message))
}
