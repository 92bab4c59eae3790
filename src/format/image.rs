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

/// Charged for each row beside its pixels: where its runs start, and room for two of them.
const ROW_BYTES: usize = 32;

/// Decoders call this before they allocate for an image. Reading its data costs time, so that counts too.
pub fn admit(size: [usize; 2], is_indexed: bool, data: &[u8], allowance: &Allowance) -> Result<(), String> {
    let [width, height] = size;
    if width.max(height) > MAX_SIDE || width * height > MAX_PIXELS {
        return Err(format!("{width}x{height} is past the limit of {MAX_SIDE} pixels a side and {MAX_PIXELS} in all"));
    }
    let pixel_bytes = if is_indexed { 1 } else { size_of::<Color>() };
    allowance.spend((height * (width * pixel_bytes + ROW_BYTES)).max(data.len()))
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

/// A stretch of a row that has anything to see. With these, drawing can skip the gaps and copy what is solid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    pub columns: Range<u32>,
    /// Whether it hides all that is behind it.
    pub is_solid: bool,
}

/// In pixels. A shorter gap or solid run would cost more to begin than it saves.
const BLOCK: usize = 8;
const SHORTEST_GAP: u32 = 24;
const SHORTEST_SOLID: usize = 32;

/// The runs of all rows, and where each row's begin among them.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Survey {
    /// No solid run of an indexed image has a lower index.
    first_solid: u8,
    runs: Vec<Run>,
    starts: Vec<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    width: usize,
    pixels: Pixels,
    survey: Survey,
}

impl Image {
    /// Rows of `width` palette indices. An incomplete last row is filled with colour 0.
    pub fn indexed(width: usize, mut indices: Vec<u8>) -> Self {
        let survey = survey(width, &mut indices, |&index| index != 0, |&index| index != 0);
        Self { width, pixels: Pixels::Indexed(indices), survey }
    }

    pub fn direct(width: usize, mut colors: Vec<Color>) -> Self {
        colors.iter_mut().for_each(|color| *color = premultiplied(*color));
        let survey = survey(width, &mut colors, |color| color[3] != 0, |color| color[3] == 255);
        Self { width, pixels: Pixels::Direct(colors), survey }
    }

    /// Leaves the palette's translucent colours out of the solid runs. PNG files list those first.
    pub fn seen_through(mut self, palette: &Palette) -> Self {
        let first_solid = (2..=u8::MAX).rfind(|&index| palette[usize::from(index) - 1][3] < 255);
        if let (Pixels::Indexed(indices), Some(first_solid)) = (&mut self.pixels, first_solid) {
            let runs = survey(self.width, indices, |&index| index != 0, |&index| index >= first_solid);
            self.survey = Survey { first_solid, ..runs };
        }
        self
    }

    pub fn first_solid_index(&self) -> usize {
        self.survey.first_solid.into()
    }

    pub fn size(&self) -> [usize; 2] {
        [self.width, self.survey.starts.len() - 1]
    }

    pub fn pixels(&self) -> &Pixels {
        &self.pixels
    }

    /// From left to right.
    pub fn runs(&self, row: usize) -> &[Run] {
        let Survey { runs, starts, .. } = &self.survey;
        &runs[starts[row] as usize..starts[row + 1] as usize]
    }

    /// A copy of some columns of an indexed image, as far as they exist.
    pub fn columns(&self, wanted: Range<usize>, allowance: &Allowance) -> Result<Self, String> {
        let Pixels::Indexed(indices) = &self.pixels else { return Err("the picture must have 256 colours".into()) };
        let end = wanted.end.min(self.width);
        let kept = wanted.start.min(end)..end;
        admit([kept.len(), self.size()[1]], true, &[], allowance)?;
        let rows = indices.chunks(self.width.max(1));
        Ok(Self::indexed(kept.len(), rows.flat_map(|row| &row[kept.clone()]).copied().collect()))
    }
}

fn survey<T: Clone + Default>(
    width: usize,
    pixels: &mut Vec<T>,
    is_visible: impl Fn(&T) -> bool,
    is_solid: impl Fn(&T) -> bool,
) -> Survey {
    pixels.resize(pixels.len().checked_next_multiple_of(width).unwrap_or(0), T::default());
    let (mut runs, mut starts, mut exact) = (Vec::<Run>::new(), vec![0], Vec::<Run>::new());
    for row in pixels.chunks(width.max(1)) {
        let end = row.iter().rposition(&is_visible).map_or(0, |last| last + 1);
        let start = row[..end].iter().position(&is_visible).unwrap_or(0);
        for (block, first) in row[start..end].chunks(BLOCK).zip((start as u32..).step_by(BLOCK)) {
            let run = Run { columns: first..first + block.len() as u32, is_solid: block.iter().all(&is_solid) };
            match exact.last_mut() {
                _ if !block.iter().any(&is_visible) => {}
                Some(last) if last.columns.end == first && last.is_solid == run.is_solid => {
                    last.columns.end = run.columns.end
                }
                _ => exact.push(run),
            }
        }
        let (first, shortest_solid) = (runs.len(), SHORTEST_SOLID.min(end - start));
        for Run { columns, is_solid } in exact.drain(..) {
            let is_solid = is_solid && columns.len() >= shortest_solid;
            match runs[first..].last_mut() {
                Some(last) if !last.is_solid && !is_solid && columns.start - last.columns.end < SHORTEST_GAP => {
                    last.columns.end = columns.end
                }
                _ => runs.push(Run { columns, is_solid }),
            }
        }
        starts.push(runs.len() as u32);
    }
    Survey { first_solid: 1, runs, starts }
}

/// An image ready to be drawn.
#[derive(Clone, Copy, Debug)]
pub struct Sprite<'a> {
    pub image: &'a Image,
    /// The pixel that lands on the position at which the sprite is drawn.
    pub axis: [i32; 2],
    pub palette: &'a Palette,
}
