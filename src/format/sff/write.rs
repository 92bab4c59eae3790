//! Writes sprite files. In version 2.01 every sprite is a PNG, and in 2.00 run-length encoded.

use std::collections::HashMap;

use super::{SIGNATURE, SffVersion};
use crate::format::image::{BLACK_PALETTE, Image, Palette, Pixels};
use crate::format::png;

const HEADER_BYTES: usize = 512;
const RLE8: [u8; 2] = [2, 8];
const PNG8: [u8; 2] = [10, 8];
const PNG32: [u8; 2] = [12, 32];

pub struct NewSprite {
    pub number: [u16; 2],
    pub axis: [i16; 2],
    pub image: Image,
    /// An index into the palettes.
    pub palette: usize,
}

pub(super) fn short(number: usize) -> Result<u16, &'static str> {
    u16::try_from(number).map_err(|_| "a sprite file has 16 bits for a size or a count")
}

pub(super) fn long(number: usize) -> Result<[u8; 4], &'static str> {
    u32::try_from(number).map(u32::to_le_bytes).map_err(|_| "a sprite file holds 4 GiB at most")
}

pub(super) fn indices_of(NewSprite { number: [group, index], image, .. }: &NewSprite) -> Result<&[u8], String> {
    match image.pixels() {
        Pixels::Indexed(indices) => Ok(indices),
        Pixels::Direct(_) => Err(format!("sprite {group},{index} has no palette, which only `sff = \"2.01\"` allows")),
    }
}

fn rle8(indices: &[u8]) -> Vec<u8> {
    let runs = indices.chunk_by(u8::eq).flat_map(|run| run.chunks(0x3F));
    runs.flat_map(|run| {
        (run.len() > 1 || run[0] & 0xC0 == 0x40).then_some(0x40 | run.len() as u8).into_iter().chain([run[0]])
    })
    .collect()
}

pub fn write(version: SffVersion, palettes: &[([u16; 2], Palette)], sprites: &[NewSprite]) -> Result<Vec<u8>, String> {
    if version == SffVersion::V1 {
        return super::write_version1::write(palettes, sprites);
    }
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
        let (format, pixels) = match sprite.image.pixels() {
            _ if version == SffVersion::V2_00 => (RLE8, rle8(indices_of(sprite)?)),
            Pixels::Indexed(_) => (PNG8, png::encode(&sprite.image, &BLACK_PALETTE)?),
            Pixels::Direct(_) => (PNG32, png::encode(&sprite.image, &BLACK_PALETTE)?),
        };
        let encoded = [&long(width * height * usize::from(format[1] / 8))?[..], &pixels].concat();
        // A sprite that repeats earlier pixels links to them.
        let first = *first_with.entry((width, encoded.clone())).or_insert(index);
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
    let version = [0, (version == SffVersion::V2_01).into(), 0, 2];
    let mut header = [SIGNATURE, &version, &[0; 8], &version, &[0; 8]].concat();
    for field in [sprites_at, sprites.len(), HEADER_BYTES, palettes.len(), data_at, data.len(), data_at + data.len(), 0]
    {
        header.extend(long(field)?);
    }
    header.resize(HEADER_BYTES, 0);
    Ok([header, palette_table, sprite_table, data].concat())
}
