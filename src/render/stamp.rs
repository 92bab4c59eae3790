//! Puts an upright sprite on the canvas, a run of a row at a time.

use std::ops::Range;

use super::blit::{Placement, ROUNDING_ERROR, TILE_COST};
use super::brush::{Brush, Offsets};
use super::canvas::{Canvas, Rectangle};
use super::span::Mix;
use crate::format::image::Sprite;

/// About as many pixels as could be drawn in the time that it takes to begin on a row.
const ROW_COST: usize = 4;

/// How a sprite's columns or rows are spread over the canvas's. As in M.U.G.E.N's software renderer, a canvas pixel
/// shows what lies at its top left corner, found in steps of 1/65536 (`picture/sprite-sampling`).
#[derive(Clone, Copy, Debug)]
pub(super) struct Stretch {
    /// Where the sprite's left or top edge lands.
    pub start: f32,
    /// Negative if mirrored.
    pub scale: f32,
    pub length: usize,
}

impl Stretch {
    pub fn both(sprite: Sprite, placement: &Placement) -> [Self; 2] {
        // The camera's zoom is often off by its last bit.
        let is_unscaled = placement.scale.iter().all(|scale| (scale.abs() - 1.0).abs() < 1e-6);
        let scales = if is_unscaled { placement.scale.map(f32::signum) } else { placement.scale };
        [0, 1].map(|side| {
            let (scale, length) = (scales[side], sprite.image.size()[side]);
            let position = if is_unscaled { placement.position[side].trunc() } else { placement.position[side] };
            let origin = position - sprite.axis[side] as f32 * scale;
            // A mirrored sprite keeps its axis pixel in place (`picture/air-flips-and-offsets`).
            Self { start: if scale < 0.0 { origin + length as f32 * scale + 1.0 } else { origin }, scale, length }
        })
    }

    /// In canvas pixels.
    pub fn size(&self) -> f32 {
        self.length as f32 * self.scale.abs()
    }

    /// The canvas pixels within `clip` that show the sprite.
    pub fn covered(&self, clip: &Range<usize>) -> Range<usize> {
        let [first, end] = [self.start, self.start + self.size()]
            .map(|edge| ((edge - ROUNDING_ERROR).ceil() as usize).clamp(clip.start, clip.end));
        first..end.max(first)
    }

    /// For some covered canvas pixels.
    pub fn sampler(&self, pixels: Range<usize>) -> Sampler {
        let fixed = |pixels: f32| u64::from((pixels / self.scale.abs() * 65536.0) as u32);
        let (first, step) = (fixed(pixels.start as f32 - self.start), fixed(1.0).max(1));
        Sampler { pixels, first, step, length: self.length, is_mirrored: self.scale < 0.0 }
    }
}

/// Which of a sprite's columns or rows some of the canvas's show.
#[derive(Clone, Debug)]
pub(super) struct Sampler {
    pub pixels: Range<usize>,
    /// In 1/65536 of the sprite's pixels, from the side where the canvas's begin.
    first: u64,
    step: u64,
    length: usize,
    is_mirrored: bool,
}

impl Sampler {
    fn position(&self, pixel: usize) -> u64 {
        self.first + (pixel - self.pixels.start) as u64 * self.step
    }

    pub fn source(&self, pixel: usize) -> usize {
        let source = ((self.position(pixel) >> 16) as usize).min(self.length - 1);
        if self.is_mirrored { self.length - 1 - source } else { source }
    }

    /// The pixels that show these of the sprite's.
    fn showing(&self, sources: Range<usize>) -> Range<usize> {
        let sources = if self.is_mirrored { self.length - sources.end..self.length - sources.start } else { sources };
        let last = self.position(self.pixels.end - 1);
        let [start, end] = [sources.start, sources.end].map(|source| match (source as u64) << 16 {
            position if source == self.length || position > last => self.pixels.end,
            position if position <= self.first => self.pixels.start,
            position => self.pixels.start + (position - self.first).div_ceil(self.step) as usize,
        });
        start..end
    }

    fn offsets(&self, pixels: Range<usize>) -> Offsets<'static> {
        let (first, step, count) = (self.position(pixels.start) as i64, self.step as i64, pixels.len());
        let start = (first >> 16) as usize;
        if self.is_mirrored {
            Offsets::Stepped { first: ((self.length as i64) << 16) - 1 - first, step: -step, count, beyond: 0 }
        } else if step == 1 << 16 && start + count <= self.length {
            Offsets::Consecutive(start..start + count)
        } else {
            Offsets::Stepped { first, step, count, beyond: self.length - 1 }
        }
    }
}

/// Where an upright sprite lands. It covers at least one pixel.
#[derive(Clone, Debug)]
pub(super) struct Stamp {
    across: Sampler,
    down: Sampler,
}

impl Stamp {
    pub fn rows(&self) -> Range<usize> {
        self.down.pixels.clone()
    }

    /// Each of the sprite's rows that shows, with the canvas's rows that it fills.
    pub fn lines(&self) -> impl Iterator<Item = (usize, Range<usize>)> {
        let (down, mut next) = (&self.down, self.down.pixels.start);
        std::iter::from_fn(move || {
            let (top, row) = (next, down.pixels.contains(&next).then(|| down.source(next))?);
            next = (top + 1..down.pixels.end).find(|&y| down.source(y) != row).unwrap_or(down.pixels.end);
            Some((row, top..next))
        })
    }

    /// The canvas's columns for each run of one of the sprite's rows whose loop `is_wanted`.
    pub fn for_each_run(
        &self,
        brush: &Brush,
        row: usize,
        is_wanted: impl Fn(Mix) -> bool,
        mut each: impl FnMut(Range<usize>, Mix),
    ) {
        brush.for_each_run(row, |sources, mix| {
            if let Some(columns) = is_wanted(mix).then(|| self.across.showing(sources)).filter(|run| !run.is_empty()) {
                each(columns, mix);
            }
        });
    }
}

impl Canvas {
    /// Counts it against the ration. Nothing if it would not show, or not on this band.
    pub(super) fn place(&mut self, [across, down]: [Stretch; 2], clip: Rectangle) -> Option<Stamp> {
        let [columns, rows] = self.clip(clip);
        let (columns, rows, own) = (across.covered(&columns), down.covered(&rows), self.own_rows());
        let is_afforded = self.affords(TILE_COST + rows.len() * (ROW_COST + columns.len()));
        let shown = rows.start.max(own.start)..rows.end.min(own.end);
        (is_afforded && !columns.is_empty() && !shown.is_empty()).then(|| {
            let down = down.sampler(rows);
            let down = Sampler { first: down.position(shown.start), pixels: shown, ..down };
            Stamp { across: across.sampler(columns), down }
        })
    }

    pub(super) fn stamp(&mut self, brush: &Brush, stamp: &Stamp) {
        for (row, lines) in stamp.lines() {
            stamp.for_each_run(
                brush,
                row,
                |_| true,
                |columns, mix| self.stamp_run(brush, stamp, row, [columns, lines.clone()], mix),
            );
        }
    }

    /// An enlarged row is worked out once.
    #[inline]
    pub(super) fn stamp_run(
        &mut self,
        brush: &Brush,
        stamp: &Stamp,
        row: usize,
        [columns, lines]: [Range<usize>; 2],
        mix: Mix,
    ) {
        let (width, top) = (self.size()[0], self.top);
        brush.load(&mut self.span, row, stamp.across.offsets(columns.clone()), mix);
        lines.for_each(|y| self.span.put(&mut self.pixels[(y - top) * width..][columns.clone()]));
    }
}
