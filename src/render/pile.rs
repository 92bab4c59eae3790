//! A list of sprites to draw, from back to front. A stage covers the canvas many times over, so the list is first
//! read from the front, to find what will be hidden anyway.

use std::ops::Range;

use super::brush::Brush;
use super::canvas::{Canvas, Rectangle};
use super::span::{Ink, Mix};
use super::stamp::{Stamp, Stretch};

/// A fuller pile is drawn at once, which bounds its memory.
const MOST_ROWS: usize = 1 << 17;
const MOST_BRUSHES: usize = 1 << 10;

/// A bit for each block of a row of the canvas.
type Blocks = u64;

pub(super) struct Pile<'a, 'c> {
    pub canvas: &'c mut Canvas,
    brushes: Vec<Brush<'a>>,
    /// Each with the index of its brush.
    stamps: Vec<(usize, Stamp)>,
    /// Of all the stamps.
    rows: usize,
    /// Whether what the stamps leave bare is still to be made black.
    blackens: bool,
}

impl<'a, 'c> Pile<'a, 'c> {
    pub fn new(canvas: &'c mut Canvas) -> Self {
        Self { canvas, brushes: Vec::new(), stamps: Vec::new(), rows: 0, blackens: false }
    }

    /// As if the canvas were cleared first.
    pub fn on_black(canvas: &'c mut Canvas) -> Self {
        Self { blackens: true, ..Self::new(canvas) }
    }

    /// For the stamps that follow.
    pub fn take_up(&mut self, brush: Brush<'a>) {
        if self.brushes.len() == MOST_BRUSHES {
            self.draw();
            self.brushes.clear();
        }
        self.brushes.push(brush);
    }

    pub fn stamp(&mut self, stretches: [Stretch; 2], clip: Rectangle) {
        let Some((brush, stamp)) = self.brushes.len().checked_sub(1).zip(self.canvas.place(stretches, clip)) else {
            return;
        };
        self.rows += stamp.rows().len();
        self.stamps.push((brush, stamp));
        if self.rows > MOST_ROWS {
            self.draw();
        }
    }

    /// Draws the stamps so far.
    pub fn draw(&mut self) {
        let grid = Grid::of(self.canvas);
        let (mut hidden, covered) = self.find_hidden(grid);
        if std::mem::take(&mut self.blackens) {
            let covered = &covered[self.canvas.own_rows()];
            for (pixels, blocks) in self.canvas.pixels.chunks_mut(grid.width.max(1)).zip(covered) {
                grid.parts(0..grid.width, !blocks).for_each(|part| pixels[part].fill(Ink::BLACK));
            }
        }
        for (brush, stamp) in self.stamps.drain(..) {
            let (brush, rows) = (&self.brushes[brush], stamp.rows());
            let own = &hidden[hidden.len() - rows.len()..];
            for (row, lines) in stamp.lines() {
                let shown = lines.clone().fold(0, |shown, y| shown | !own[y - rows.start]);
                if shown & grid.all == 0 {
                    continue;
                }
                stamp.for_each_run(
                    brush,
                    row,
                    |_| true,
                    |columns, mix| {
                        for part in grid.parts(columns, shown) {
                            self.canvas.stamp_run(brush, &stamp, row, [part, lines.clone()], mix);
                        }
                    },
                );
            }
            hidden.truncate(hidden.len() - rows.len());
        }
        self.rows = 0;
    }

    /// For each row of each stamp, from the last stamp to the first, the blocks that later ones hide; and for
    /// each row of the canvas, those that any hides.
    fn find_hidden(&self, grid: Grid) -> (Vec<Blocks>, Vec<Blocks>) {
        let (mut hidden, mut covered) = (Vec::with_capacity(self.rows), vec![0; self.canvas.size()[1]]);
        for (brush, stamp) in self.stamps.iter().rev() {
            let brush = &self.brushes[*brush];
            hidden.extend(&covered[stamp.rows()]);
            for (row, lines) in stamp.lines().take_while(|_| brush.may_hide()) {
                let (covered, mut solid) = (&mut covered[lines], 0);
                if covered.iter().any(|&blocks| blocks != grid.all) {
                    stamp.for_each_run(brush, row, |mix| mix == Mix::Copy, |columns, _| solid |= grid.within(columns));
                    covered.iter_mut().for_each(|blocks| *blocks |= solid);
                }
            }
        }
        (hidden, covered)
    }
}

/// How a row is divided into blocks.
#[derive(Clone, Copy)]
struct Grid {
    width: usize,
    /// A block has 2 to this power of pixels.
    shift: u32,
    all: Blocks,
}

impl Grid {
    fn of(canvas: &Canvas) -> Self {
        let width = canvas.size()[0];
        let shift = width.div_ceil(Blocks::BITS as usize).next_power_of_two().ilog2();
        Self { width, shift, all: below(width.div_ceil(1 << shift)) }
    }

    /// The blocks that these columns fill.
    fn within(self, columns: Range<usize>) -> Blocks {
        let filled = if columns.end == self.width { self.all } else { below(columns.end >> self.shift) };
        filled & !below(columns.start.div_ceil(1 << self.shift))
    }

    /// The parts of these columns that lie in some blocks.
    fn parts(self, columns: Range<usize>, blocks: Blocks) -> impl Iterator<Item = Range<usize>> {
        let mut left = blocks & below(((columns.end - 1) >> self.shift) + 1) & !below(columns.start >> self.shift);
        std::iter::from_fn(move || {
            let first = (left != 0).then(|| left.trailing_zeros() as usize)?;
            let end = first + (left >> first).trailing_ones() as usize;
            left &= !below(end);
            Some((first << self.shift).max(columns.start)..(end << self.shift).min(columns.end))
        })
    }
}

fn below(block: usize) -> Blocks {
    !Blocks::MAX.unbounded_shl(block as u32)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::format::air::Blend;
    use crate::format::image::{BLACK_PALETTE, Image, Sprite};
    use crate::render::{Paint, Placement};

    proptest! {
            #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

            #[test]
            fn leaving_out_what_is_hidden_changes_no_pixel(layers in prop::collection::vec(
                ([-60.0..150.0_f32, -6.0..12.0], [-3.0..3.0_f32, 0.3..3.0], 0..4), 1..12
            )) {
                let color = |index: usize| [index as u8, (index / 120) as u8 * 20, 0, [255, 255, 255, 0, 128, 255][index % 130 / 24]];
                let image = Image::direct(120, (0..120 * 8).map(color).collect());
                let sprite = Sprite { image: &image, axis: [0; 2], palette: &BLACK_PALETTE };
                let (mut plain, mut piled) = (Canvas::new(150, 12), Canvas::new(150, 12));
                piled.clear([9; 3]);
    let mut pile = Pile::on_black(&mut piled);
                for (position, scale, blend) in layers {
                    let placement = Placement::at(position).scaled(scale);
                    let paint = Paint { blend: if blend == 0 { Blend::Subtract } else { Blend::Opaque }, ..Paint::default() };
                    plain.draw(sprite, &placement, &paint);
                    pile.take_up(Brush::new(sprite, &paint));
                    pile.stamp(Stretch::both(sprite, &placement), paint.clip);
                }
                pile.draw();
                prop_assert!(plain.rgba() == piled.rgba());
            }
        }
}
