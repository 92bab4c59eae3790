//! Puts a sprite on the canvas: which of its pixels lands where.

use std::ops::Range;

use super::canvas::{Canvas, Rectangle};
use super::paint::Paint;
use super::span::{Ink, Mix, Span};
use crate::format::air::Blend;
use crate::format::image::{Pixels, Sprite};

/// Where a sprite goes. It is scaled, then turned, then slanted, all about its axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// Of the axis, in canvas pixels.
    pub position: [f32; 2],
    /// A negative scale mirrors.
    pub scale: [f32; 2],
    /// In degrees, anticlockwise.
    pub angle: f32,
    /// How far right each pixel moves for every pixel that it lies below the axis.
    pub slant: f32,
}

impl Placement {
    pub fn at(position: [f32; 2]) -> Self {
        Self { position, scale: [1.0; 2], angle: 0.0, slant: 0.0 }
    }

    pub fn scaled(self, scale: [f32; 2]) -> Self {
        Self { scale: [self.scale[0] * scale[0], self.scale[1] * scale[1]], ..self }
    }
}

/// How a sprite's columns or rows are spread over the canvas's.
#[derive(Clone, Copy, Debug)]
struct Stretch {
    /// Where the edge before the sprite's first pixel lands.
    origin: f32,
    scale: f32,
    length: usize,
}

impl Stretch {
    fn new(sprite: Sprite, placement: &Placement, side: usize) -> Self {
        let scale = placement.scale[side];
        // A mirrored sprite keeps its axis pixel in place (`picture/air-flips-and-offsets`).
        let origin = placement.position[side].floor() - sprite.axis[side] as f32 * scale + f32::from(scale < 0.0);
        Self { origin, scale, length: sprite.image.size()[side] }
    }

    /// The canvas pixels within `clip` whose centres lie on some of the sprite's.
    fn covered(&self, source: &Range<usize>, clip: &Range<usize>) -> Range<usize> {
        let [first, last] = [source.start, source.end]
            .map(|edge| ((self.origin + edge as f32 * self.scale + 0.5) as usize).clamp(clip.start, clip.end));
        first.min(last)..first.max(last)
    }

    fn source(&self, pixel: usize) -> usize {
        (((pixel as f32 + 0.5 - self.origin) / self.scale) as usize).min(self.length - 1)
    }
}

/// A sprite with its colours worked out.
struct Brush<'a> {
    sprite: Sprite<'a>,
    paint: &'a Paint<'a>,
    inks: [Ink; 256],
    /// For a run of pixels that has no holes.
    solid_mix: Mix,
    mix: Mix,
}

impl<'a> Brush<'a> {
    fn new(sprite: Sprite<'a>, paint: &'a Paint) -> Self {
        let (inks, solid_mix, mix) = match sprite.image.pixels() {
            Pixels::Indexed(_) => {
                let (inks, mix) = paint.inks(sprite.palette);
                (inks, mix, if mix == Mix::Copy && paint.masked { Mix::Mask } else { mix })
            }
            Pixels::Direct(_) => {
                ([Ink::NONE; 256], if paint.blend == Blend::Opaque { Mix::Copy } else { paint.mix() }, paint.mix())
            }
        };
        Self { sprite, paint, inks, solid_mix, mix }
    }

    /// The columns of a row that need drawing, and the loop for them.
    fn row(&self, row: usize) -> (Range<usize>, Mix) {
        let image = self.sprite.image;
        if !self.paint.masked && matches!(image.pixels(), Pixels::Indexed(_)) {
            return (0..image.size()[0], self.mix);
        }
        let row = &image.rows()[row];
        (row.visible.clone(), if row.is_solid { self.solid_mix } else { self.mix })
    }

    /// Loads the pixels at `offsets` from the start of a row. One outside the image is nothing.
    fn load(&self, span: &mut Span, row: usize, offsets: &[u32], mix: Mix) {
        let start = row * self.sprite.image.size()[0];
        match self.sprite.image.pixels() {
            Pixels::Indexed(indices) => {
                span.load(gather(&indices[start..], offsets, |index| self.inks[usize::from(index)]), mix);
            }
            Pixels::Direct(colors) => {
                let (colors, weigh) = (&colors[start..], self.paint.weigher());
                match (self.paint.is_plain(), self.paint.is_tinted()) {
                    (true, _) if mix == Mix::Copy => span.load(gather(colors, offsets, Ink::new), mix),
                    (true, _) => span.load(gather(colors, offsets, Ink::premultiplied), mix),
                    (_, false) => span.load(gather(colors, offsets, weigh), mix),
                    (_, true) => span.load(gather(colors, offsets, |color| weigh(self.paint.tinted(color))), mix),
                }
            }
        }
    }
}

fn gather<T: Copy>(pixels: &[T], offsets: &[u32], ink: impl Fn(T) -> Ink) -> impl Iterator<Item = Ink> {
    offsets.iter().map(move |&offset| pixels.get(offset as usize).map_or(Ink::NONE, |&pixel| ink(pixel)))
}

impl Canvas {
    pub(crate) fn draw(&mut self, sprite: Sprite, placement: &Placement, paint: &Paint) {
        if sprite.image.size().contains(&0) || !placement.scale.iter().all(|scale| scale.is_normal()) {
            return;
        }
        if placement.angle == 0.0 && placement.slant == 0.0 {
            self.draw_upright(sprite, placement, paint);
        } else {
            self.draw_turned(sprite, placement, paint);
        }
    }

    fn draw_upright(&mut self, sprite: Sprite, placement: &Placement, paint: &Paint) {
        let [across, down] = [0, 1].map(|side| Stretch::new(sprite, placement, side));
        let [columns, rows] = self.clip(paint.clip);
        let (columns, rows) = (across.covered(&(0..across.length), &columns), down.covered(&(0..down.length), &rows));
        if columns.is_empty() || rows.is_empty() {
            return;
        }
        let brush = Brush::new(sprite, paint);
        self.columns.clear();
        self.columns.extend(columns.clone().map(|x| across.source(x) as u32));
        let width = self.size()[0];
        let (mut loaded, mut run) = (None, 0..0);
        for y in rows {
            let row = down.source(y);
            if loaded.replace(row) != Some(row) {
                let (visible, mix) = brush.row(row);
                let is_before = |&column: &u32, edge: usize| ((column as usize) < edge) == (across.scale > 0.0);
                let [first, last] = [visible.start, visible.end]
                    .map(|edge| self.columns.partition_point(|column| is_before(column, edge)));
                run = first.min(last)..first.max(last);
                brush.load(&mut self.span, row, &self.columns[run.clone()], mix);
            }
            self.span.put(&mut self.pixels[y * width + columns.start..][run.clone()]);
        }
    }

    fn draw_turned(&mut self, sprite: Sprite, placement: &Placement, paint: &Paint) {
        let (sin, cos) = libm::sincosf(placement.angle.to_radians());
        let Placement { scale, slant, .. } = *placement;
        let position = [0, 1].map(|side| placement.position[side].floor() + f32::from(scale[side] < 0.0));
        let (size, axis) = (sprite.image.size().map(|side| side as f32), sprite.axis.map(|side| side as f32));
        let to_canvas = |[u, v]: [f32; 2]| {
            let (x, y) = ((u - axis[0]) * scale[0], (v - axis[1]) * scale[1]);
            let (x, y) = (x * cos + y * sin, y * cos - x * sin);
            [position[0] + x + y * slant, position[1] + y]
        };
        let to_sprite = |x: f32, y: f32| {
            let x = x - y * slant;
            [(x * cos - y * sin) / scale[0], (x * sin + y * cos) / scale[1]]
        };
        let corners = [[0.0, 0.0], [size[0], 0.0], [0.0, size[1]], size].map(to_canvas);
        let extreme = |pick: fn(f32, f32) -> f32| {
            [0, 1].map(|side| corners.iter().fold(corners[0][side], |so_far, corner| pick(so_far, corner[side])))
        };
        let [columns, rows] =
            self.clip(Rectangle::between(extreme(f32::min), extreme(f32::max)).intersection(paint.clip));
        if columns.is_empty() || rows.is_empty() {
            return;
        }
        let brush = Brush::new(sprite, paint);
        let mix = if brush.mix == Mix::Copy { Mix::Mask } else { brush.mix };
        let (width, step) = (self.size()[0], to_sprite(1.0, 0.0));
        for y in rows {
            let first = to_sprite(columns.start as f32 + 0.5 - position[0], y as f32 + 0.5 - position[1]);
            self.columns.clear();
            self.columns.extend((0..columns.len() as i32).map(|x| {
                let [u, v] = [0, 1].map(|side| first[side] + axis[side] + step[side] * x as f32);
                let is_inside = u >= 0.0 && u < size[0] && v >= 0.0 && v < size[1];
                if is_inside { (v as u32).wrapping_mul(size[0] as u32).wrapping_add(u as u32) } else { u32::MAX }
            }));
            brush.load(&mut self.span, 0, &self.columns, mix);
            self.span.put(&mut self.pixels[y * width..][columns.clone()]);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::format::image::Image;

    /// The reds of a 4x3 canvas of red 100, after drawing the indices 1, 2 over 0, 3 in a palette where red = index.
    fn reds(placement: Placement, paint: Paint) -> Vec<u8> {
        let image = Image::indexed(2, vec![1, 2, 0, 3]);
        let palette = std::array::from_fn(|index| [index as u8, 0, 0, 255]);
        let mut canvas = Canvas::new(4, 3);
        canvas.clear([100, 0, 0]);
        canvas.draw(Sprite { image: &image, axis: [0, 0], palette: &palette }, &placement, &paint);
        assert!(canvas.rgba().chunks(4).all(|pixel| pixel[3] == 255));
        canvas.rgba().iter().step_by(4).copied().collect()
    }

    #[test]
    fn colour_zero_is_drawn_only_without_a_mask() {
        assert_eq!(reds(Placement::at([0.0, -1.0]), Paint::default())[..2], [100, 3]);
        assert_eq!(reds(Placement::at([0.0, -1.0]), Paint { masked: false, ..Paint::default() })[..2], [0, 3]);
    }

    #[test]
    fn a_mirrored_sprite_keeps_its_axis_pixel() {
        assert_eq!(reds(Placement::at([2.0, 0.0]).scaled([-1.0, 1.0]), Paint::default())[..4], [100, 2, 1, 100]);
    }

    #[test]
    fn blends_add_and_subtract() {
        let first = |blend| reds(Placement::at([-1.0, 0.0]), Paint { blend, ..Paint::default() })[0];
        let add = |source, destination| Blend::Add { source, destination };
        assert_eq!([add(256, 256), add(128, 128), Blend::Subtract].map(first), [102, 51, 98]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn no_placement_draws_outside_the_clip(numbers in prop::array::uniform6(prop_oneof![
            Just(0.0_f32), -4.0..4.0_f32, prop::num::f32::ANY
        ])) {
            let [x, y, across, down, angle, slant] = numbers;
            let paint = Paint { clip: Rectangle::new(0, 1, 4, 2), ..Paint::default() };
            prop_assert_eq!(&reds(Placement { position: [x, y], scale: [across, down], angle, slant }, paint)[..4], [100; 4]);
        }
    }
}
