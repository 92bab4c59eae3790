//! The sprites and palettes of a manifest.

use std::collections::HashMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{Manifest, Packing, Unpacked, colors};
use crate::content::place::Place;
use crate::format::image::{BLACK_PALETTE, Image, Palette, Pixels, unmultiplied};
use crate::format::png;
use crate::format::problem::LoadError;
use crate::format::sff::{self, NewSprite, SffVersion, SpriteFile};

/// The group of palettes that have no number of their own.
const SPARE_GROUP: u16 = 9999;
const SWATCH_WIDTH: usize = 16;

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct PaletteEntry {
    number: [u16; 2],
    /// An indexed PNG, or one whose pixels are the colours.
    file: PathBuf,
    /// The checksum of its colours as they were unpacked. A picture that still has those keeps its indices, whatever has
    /// become of this palette.
    unpacked: Option<String>,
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
    manifest.sff = Some(file.version);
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
            palettes.list[index]
        });
        // Two palettes may have had its number.
        let (palette, colors) = palette.unzip();
        if palette.is_none() && file.version == SffVersion::V2_00 {
            manifest.sff = Some(SffVersion::V2_01);
        }
        files.add(name.clone(), png::encode(sprite.image, &colors.unwrap_or(BLACK_PALETTE))?)?;
        manifest.sprite.push(SpriteEntry { number, axis: sprite.axis.map(|part| part as i16), file: name, palette });
    }
    for (number @ [group, index], colors) in palettes.list {
        let file = PathBuf::from(format!("palette_{group}_{index}.png"));
        files.add(file.clone(), png::encode(&Image::direct(SWATCH_WIDTH, colors.into()), &colors)?)?;
        manifest.palette.push(PaletteEntry { number, file, unpacked: Some(colors::checksum(&colors)) });
    }
    Ok(())
}

fn read_picture(place: &Place) -> Result<(Image, Option<Palette>), LoadError> {
    png::decode(&place.read()?).map_err(|message| LoadError::in_file(place, message))
}

fn read_palette(place: &Place) -> Result<Palette, LoadError> {
    let (image, own) = read_picture(place)?;
    let (own, mut colors) = (own.unwrap_or(BLACK_PALETTE), BLACK_PALETTE);
    let is_swatch = image.size() == [SWATCH_WIDTH; 2] && place.name().to_lowercase().starts_with("palette_");
    match image.pixels() {
        Pixels::Direct(pixels) => {
            colors.iter_mut().zip(pixels).for_each(|(color, pixel)| *color = unmultiplied(*pixel))
        }
        // An optimiser has given it a palette, in an order of its own.
        Pixels::Indexed(indices) if is_swatch => colors = std::array::from_fn(|place| own[usize::from(indices[place])]),
        Pixels::Indexed(_) => colors = own,
    }
    Ok(colors)
}

pub fn pack(packing: &Packing, doubts: &mut Vec<LoadError>) -> Result<Vec<u8>, LoadError> {
    let (manifest, mut palettes, mut sprites) = (&packing.manifest, Palettes::default(), Vec::new());
    let unusable = |message| LoadError::in_file(&packing.place, message);
    for entry in &manifest.palette {
        palettes.add(entry.number, read_palette(&packing.find(&entry.file))?);
    }
    for &SpriteEntry { number, axis, ref file, palette } in &manifest.sprite {
        let place = packing.find(file);
        let (image, own) = read_picture(&place)?;
        let (image, palette) = match (palette, own) {
            (Some(wanted @ [group, index]), _) => {
                let found = palettes.by_number.get(&wanted).filter(|&&found| found < manifest.palette.len());
                let found = *found.ok_or_else(|| unusable(format!("no [[palette]] has the number {group},{index}")))?;
                let picture = Picture { place: &place, image, own };
                (picture.fitted(&manifest.palette[found], &palettes.list[found].1, manifest.version, doubts)?, found)
            }
            (None, Some(own)) => {
                let (image, own) = colors::with_clear_first(&image, own);
                (image, palettes.spare(&own))
            }
            (None, None) => (image, 0),
        };
        sprites.push(NewSprite { number, axis, image, palette });
    }
    sff::write(manifest.sff.unwrap_or_default(), &palettes.list, &sprites).map_err(unusable)
}

struct Picture<'a> {
    place: &'a Place,
    image: Image,
    own: Option<Palette>,
}

impl Picture<'_> {
    /// In the indices of a palette of the manifest.
    fn fitted(
        self,
        entry: &PaletteEntry,
        colors: &Palette,
        version: u32,
        doubts: &mut Vec<LoadError>,
    ) -> Result<Image, LoadError> {
        let is_in_order = |own: &Palette| {
            [Some(colors::checksum(colors)), entry.unpacked.clone()].contains(&Some(colors::checksum(own)))
        };
        if self.own.is_some_and(|own| is_in_order(&own) && own[1..].iter().all(|color| color[3] > 0)) {
            return Ok(self.image);
        }
        colors::by_color(&self.image, self.own.as_ref(), colors).or_else(|[red, green, blue, _]| {
            let [group, index] = entry.number;
            let lack = format!("has the colour #{red:02x}{green:02x}{blue:02x}, which palette {group},{index} lacks");
            // Version 1 went by indices alone, and cannot tell a palette that was edited.
            if version > 1 || self.own.is_none() {
                return Err(LoadError::in_file(self.place, lack));
            }
            doubts.push(LoadError::in_file(self.place, lack + ", so its indices are taken as they are"));
            Ok(self.image)
        })
    }
}
