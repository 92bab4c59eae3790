//! Decoded pixels and palettes.

use std::ops::Range;

use super::limit::Allowance;

/// Drawing steps through a sprite with 16 bits for the whole pixels. The longest in real content is about 5,000.
const MAX_SIDE: usize = 32_768;
/// As many as 8192x4096 has. The largest sprites of real stages have an eighth of that.
const MAX_PIXELS: usize = 1 << 25;

/// Red, green, blue and opacity.
pub type Color = [u8; 4];

/// Colour 0 is left out when a sprite is masked, whatever it is.
pub type Palette = [Color; 256];

pub const BLACK_PALETTE: Palette = [[0, 0, 0, 255]; 256];

pub fn premultiplied([red, green, blue, opacity]: Color) -> Color {
    let weigh = |channel: u8| ((u16::from(channel) * (u16::from(opacity) + 1)) >> 8) as u8;
    [weigh(red), weigh(green), weigh(blue), opacity]
}

/// Undoes `premultiplied`, so that doing it again gives the same colour.
pub fn unmultiplied([red, green, blue, opacity]: Color) -> Color {
    let restore = |channel: u8| (u16::from(channel) << 8).div_ceil(u16::from(opacity) + 1).min(255) as u8;
    [restore(red), restore(green), restore(blue), opacity]
}

/// Decoders call this before they allocate for an image. Reading its data costs time, so that counts too.
pub fn admit(size: [usize; 2], is_indexed: bool, data: &[u8], allowance: &Allowance) -> Result<(), String> {
    let [width, height] = size;
    if width.max(height) > MAX_SIDE || width * height > MAX_PIXELS {
        return Err(format!("{width}x{height} is past the limit of {MAX_SIDE} pixels a side and {MAX_PIXELS} in all"));
    }
    let pixel_bytes = if is_indexed { 1 } else { size_of::<Color>() };
    allowance.spend((height * (width * pixel_bytes + size_of::<Row>())).max(data.len()))
}

/// An opaque palette from triples of red, green and blue. Colours past the end are black.
pub fn palette_from_rgb(bytes: &[u8]) -> Palette {
    let mut palette = BLACK_PALETTE;
    for (color, &[red, green, blue]) in palette.iter_mut().zip(bytes.as_chunks().0) {
        *color = [red, green, blue, 255];
    }
    palette
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pixels {
    Indexed(Vec<u8>),
    /// Already multiplied by their opacity.
    Direct(Vec<Color>),
}

/// What is known of a row in advance, so that drawing can skip its gaps and copy what is solid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// From the first visible pixel to the last.
    pub visible: Range<usize>,
    /// A bit for each block of that: whether it has anything to see, and whether it hides all that is behind it.
    filled: u64,
    solid: u64,
}

/// In pixels. A shorter run would cost more to begin than it saves.
const SHORTEST_BLOCK: usize = 64;

fn block_width(visible: &Range<usize>) -> usize {
    visible.len().div_ceil(u64::BITS as usize).max(SHORTEST_BLOCK)
}

impl Row {
    /// The stretches that have anything to see, each with whether it is solid.
    pub fn runs(&self) -> impl Iterator<Item = (Range<usize>, bool)> {
        let (mut left, width) = (self.filled, block_width(&self.visible));
        let column = move |block: u32| (self.visible.start + block as usize * width).min(self.visible.end);
        std::iter::from_fn(move || {
            let first = (left != 0).then(|| left.trailing_zeros())?;
            let is_solid = self.solid >> first & 1 != 0;
            let end = first + ((if is_solid { self.solid } else { left & !self.solid }) >> first).trailing_ones();
            left &= u64::MAX.unbounded_shl(end);
            Some((column(first)..column(end), is_solid))
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    width: usize,
    pixels: Pixels,
    rows: Vec<Row>,
}

impl Image {
    /// Rows of `width` palette indices. An incomplete last row is filled with colour 0.
    pub fn indexed(width: usize, mut indices: Vec<u8>) -> Self {
        let rows = survey(width, &mut indices, |&index| index != 0, |&index| index != 0);
        Self { width, pixels: Pixels::Indexed(indices), rows }
    }

    pub fn direct(width: usize, mut colors: Vec<Color>) -> Self {
        colors.iter_mut().for_each(|color| *color = premultiplied(*color));
        let rows = survey(width, &mut colors, |color| color[3] != 0, |color| color[3] == 255);
        Self { width, pixels: Pixels::Direct(colors), rows }
    }

    pub fn size(&self) -> [usize; 2] {
        [self.width, self.rows.len()]
    }

    pub fn pixels(&self) -> &Pixels {
        &self.pixels
    }

    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// A copy of some columns of an indexed image, as far as they exist.
    pub fn columns(&self, wanted: Range<usize>, allowance: &Allowance) -> Result<Self, String> {
        let Pixels::Indexed(indices) = &self.pixels else { return Err("the picture must have 256 colours".into()) };
        let end = wanted.end.min(self.width);
        let kept = wanted.start.min(end)..end;
        admit([kept.len(), self.rows.len()], true, &[], allowance)?;
        let rows = indices.chunks(self.width.max(1));
        Ok(Self::indexed(kept.len(), rows.flat_map(|row| &row[kept.clone()]).copied().collect()))
    }
}

fn survey<T: Clone + Default>(
    width: usize,
    pixels: &mut Vec<T>,
    is_visible: impl Fn(&T) -> bool,
    is_solid: impl Fn(&T) -> bool,
) -> Vec<Row> {
    pixels.resize(pixels.len().checked_next_multiple_of(width).unwrap_or(0), T::default());
    let row = |pixels: &[T]| {
        let end = pixels.iter().rposition(&is_visible).map_or(0, |last| last + 1);
        let visible = pixels[..end].iter().position(&is_visible).unwrap_or(0)..end;
        let (mut filled, mut solid) = (0, 0);
        for (bit, block) in pixels[visible.clone()].chunks(block_width(&visible)).enumerate() {
            filled |= u64::from(block.iter().any(&is_visible)) << bit;
            solid |= u64::from(block.iter().all(&is_solid)) << bit;
        }
        Row { visible, filled, solid }
    };
    pixels.chunks(width.max(1)).map(row).collect()
}

/// An image ready to be drawn.
#[derive(Clone, Copy, Debug)]
pub struct Sprite<'a> {
    pub image: &'a Image,
    /// The pixel that lands on the position at which the sprite is drawn.
    pub axis: [i32; 2],
    pub palette: &'a Palette,
}
