//! The directory of a version 2 sprite file: a table of sprites and one of palettes, which point into two blocks.

use nom::bytes::complete::take;
use nom::combinator::iterator;
use nom::number::complete::{le_i16, le_u16, le_u32, u8 as byte};
use nom::{IResult, Parser};

use super::{Compression, Directory, Encoding, Entry, within};
use crate::format::image::{BLACK_PALETTE, Palette};

/// A sprite has 16 bits for the index of its palette.
const MAX_PALETTES: usize = 1 << 16;

/// Where a table or a block starts, and how many entries or bytes it has.
#[derive(Clone, Copy)]
struct Extent {
    start: usize,
    count: usize,
}

impl Extent {
    fn onwards(self, file: &[u8]) -> &[u8] {
        file.get(self.start..).unwrap_or_default()
    }
}

fn extent(input: &[u8]) -> IResult<&[u8], Extent, ()> {
    (le_u32, le_u32).map(|(start, count)| Extent { start: start as usize, count: count as usize }).parse(input)
}

fn pair(input: &[u8]) -> IResult<&[u8], [u16; 2], ()> {
    (le_u16, le_u16).map(Into::into).parse(input)
}

/// Palettes have opacity from version 2.01 on.
pub fn read(file: &[u8], has_opacity: bool) -> Option<Directory> {
    let (_, (_, sprites, palettes, literal, translated)) =
        (take(36_u8), extent, extent, extent, extent).parse(file).ok()?;
    let locate = |block: Extent, data: Extent| within(file, block.start.saturating_add(data.start), data.count);
    let mut directory = Directory::default();

    let node = (pair, le_u16, le_u16, extent);
    for (number, _, link, data) in iterator(palettes.onwards(file), node).take(palettes.count.min(MAX_PALETTES)) {
        let linked = directory.palettes.get(usize::from(link)).filter(|_| data.count == 0).copied();
        directory.palette_numbers.push((number, directory.palettes.len()));
        directory.palettes.push(linked.unwrap_or_else(|| palette(&file[locate(literal, data)], has_opacity)));
    }

    let node = (pair, pair, (le_i16, le_i16), le_u16, byte, byte, extent, le_u16, le_u16);
    for node in iterator(sprites.onwards(file), node).take(sprites.count) {
        let (number, size, axis, link, format, depth, data, palette, flags) = node;
        let image = if data.count == 0 {
            directory.entries.get(usize::from(link)).map_or(usize::MAX, |linked| linked.image)
        } else {
            let block = if flags & 1 == 0 { literal } else { translated };
            let compression = Compression { format, depth, size: size.map(usize::from) };
            directory.add_image(Encoding::Version2(compression), locate(block, data))
        };
        directory.entries.push(Entry { number, axis: axis.into(), image, palette: palette.into() });
    }
    Some(directory)
}

fn palette(bytes: &[u8], has_opacity: bool) -> Palette {
    let mut palette = BLACK_PALETTE;
    for (color, &[red, green, blue, opacity]) in palette.iter_mut().zip(bytes.as_chunks().0) {
        *color = [red, green, blue, if has_opacity { opacity } else { 255 }];
    }
    palette[0][3] = 255;
    palette
}
