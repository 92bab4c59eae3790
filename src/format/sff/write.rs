//! Writes sprite files of version 2.01, with every sprite a PNG.

use std::collections::HashMap;

use super::SIGNATURE;
use crate::format::image::{BLACK_PALETTE, Image, Palette, Pixels};
use crate::format::png;

const HEADER_BYTES: usize = 512;
const VERSION: [u8; 4] = [0, 1, 0, 2];
const PNG8: [u8; 2] = [10, 8];
const PNG32: [u8; 2] = [12, 32];

pub struct NewSprite {
    pub number: [u16; 2],
    pub axis: [i16; 2],
    pub image: Image,
    /// An index into the palettes.
    pub palette: usize,
}

pub fn write(palettes: &[([u16; 2], Palette)], sprites: &[NewSprite]) -> Result<Vec<u8>, String> {
    let short = |number: usize| u16::try_from(number).map_err(|_| "a sprite file has 16 bits for a size or a count");
    let long =
        |number: usize| u32::try_from(number).map(u32::to_le_bytes).map_err(|_| "a sprite file holds 4 GiB at most");
    let (mut palette_table, mut sprite_table, mut data) = (Vec::new(), Vec::new(), Vec::<u8>::new());
    for ([group, number], colors) in palettes {
        palette_table.extend([*group, *number, 256, 0].map(u16::to_le_bytes).concat());
        palette_table.extend([long(data.len())?, long(size_of::<Palette>())?].concat());
        // M.U.G.E.N takes the transparency of colour 0 from the file.
        data.extend([colors[0][0], colors[0][1], colors[0][2], 0].iter().chain(colors[1..].as_flattened()));
    }
    let mut first_with = HashMap::new();
    for (index, sprite) in sprites.iter().enumerate() {
        let [width, height] = sprite.image.size().map(|side| side.max(1));
        let format = if matches!(sprite.image.pixels(), Pixels::Indexed(_)) { PNG8 } else { PNG32 };
        let encoded =
            [&long(width * height * usize::from(format[1] / 8))?[..], &png::encode(&sprite.image, &BLACK_PALETTE)?]
                .concat();
        // A sprite that repeats earlier pixels links to them.
        let first = *first_with.entry(encoded.clone()).or_insert(index);
        let (link, own) = if first == index { (0, &encoded[..]) } else { (first, &[][..]) };
        sprite_table
            .extend([sprite.number[0], sprite.number[1], short(width)?, short(height)?].map(u16::to_le_bytes).concat());
        sprite_table.extend(
            [sprite.axis[0].to_le_bytes(), sprite.axis[1].to_le_bytes(), short(link)?.to_le_bytes(), format].concat(),
        );
        sprite_table.extend([long(data.len())?, long(own.len())?].concat());
        sprite_table.extend([short(sprite.palette)?, 0].map(u16::to_le_bytes).concat());
        data.extend(own);
    }
    let sprites_at = HEADER_BYTES + palette_table.len();
    let data_at = sprites_at + sprite_table.len();
    let mut header = [SIGNATURE, &VERSION, &[0; 8], &VERSION, &[0; 8]].concat();
    for field in [sprites_at, sprites.len(), HEADER_BYTES, palettes.len(), data_at, data.len(), data_at + data.len(), 0]
    {
        header.extend(long(field)?);
    }
    header.resize(HEADER_BYTES, 0);
    Ok([header, palette_table, sprite_table, data].concat())
}
