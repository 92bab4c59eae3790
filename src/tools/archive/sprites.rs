//! The sprites and palettes of a manifest.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Files, Manifest};
use crate::format::file::Place;
use crate::format::image::{BLACK_PALETTE, Image, Palette, Pixels, unmultiplied};
use crate::format::png;
use crate::format::problem::LoadError;
use crate::format::sff::{self, NewSprite, SpriteFile};

/// The group of palettes that have no number of their own.
const SPARE_GROUP: u16 = 9999;
const SWATCH_WIDTH: usize = 16;

type Palettes = Vec<([u16; 2], Palette)>;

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

/// The index of a palette with these colours, which is added if there is none. Palettes of group 1 are not shared,
/// since the player's choice replaces them.
fn spare(palettes: &mut Palettes, colors: &Palette) -> usize {
    palettes.iter().position(|(number, own)| number[0] != 1 && own == colors).unwrap_or_else(|| {
        let last = palettes.iter().filter(|(number, _)| number[0] == SPARE_GROUP).map(|(number, _)| number[1]).max();
        palettes.push(([SPARE_GROUP, last.map_or(0, |last| last.saturating_add(1))], *colors));
        palettes.len() - 1
    })
}

pub fn unpack(
    file: &SpriteFile,
    manifest: &mut Manifest,
    files: &mut Files,
    damaged: &mut Vec<String>,
) -> Result<(), String> {
    let mut palettes = Palettes::new();
    for number in file.palette_numbers() {
        let key = number.map(|part| part as u16);
        let is_new = palettes.iter().all(|(own, _)| *own != key);
        palettes.extend(file.palette(number).filter(|_| is_new).map(|colors| (key, *colors)));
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
            let numbered = palettes.iter().position(|(own, _)| Some(*own) == palette);
            let index = numbered.unwrap_or_else(|| spare(&mut palettes, sprite.palette));
            palettes[index].0
        });
        files.push((name.clone(), png::encode(sprite.image, sprite.palette)?));
        manifest.sprite.push(SpriteEntry { number, axis: sprite.axis.map(|part| part as i16), file: name, palette });
    }
    for (number @ [group, index], colors) in palettes {
        let file = PathBuf::from(format!("palette_{group}_{index}.png"));
        files.push((file.clone(), png::encode(&Image::direct(SWATCH_WIDTH, colors.into()), &colors)?));
        manifest.palette.push(PaletteEntry { number, file });
    }
    Ok(())
}

pub fn pack(manifest: &Manifest, path: &Path, beside: impl Fn(&Path) -> Place) -> Result<Vec<u8>, LoadError> {
    let read =
        |file: &Path| png::decode(&beside(file).read()?).map_err(|message| LoadError::in_file(beside(file), message));
    let mut palettes = Palettes::new();
    for entry in &manifest.palette {
        let (image, own) = read(&entry.file)?;
        let mut colors = own.unwrap_or(BLACK_PALETTE);
        if let Pixels::Direct(pixels) = image.pixels() {
            colors.iter_mut().zip(pixels).for_each(|(color, pixel)| *color = unmultiplied(*pixel));
        }
        palettes.push((entry.number, colors));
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
                palettes.iter().position(|(own, _)| *own == wanted).ok_or_else(missing)?
            }
            (None, Some(colors)) => spare(&mut palettes, &colors),
            (None, None) => 0,
        };
        sprites.push(NewSprite { number, axis, image, palette });
    }
    sff::write(&palettes, &sprites).map_err(|message| LoadError::in_file(path.display(), message))
}
