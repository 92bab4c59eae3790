//! Where a sprite goes on the canvas, and which of its pixels lands where if it is turned.

use std::ops::Range;

use super::brush::{Brush, Offsets};
use super::canvas::{Canvas, Rectangle};
use super::paint::Paint;
use super::stamp::Stretch;
use crate::format::image::Sprite;

/// In pixels. An edge this close to a whole pixel is taken to be on it.
pub(super) const ROUNDING_ERROR: f32 = 0.001;
/// About as many pixels as could be drawn in the time that it takes to begin on a sprite, and on a tile or a turned row.
const SPRITE_COST: usize = 256;
pub(super) const TILE_COST: usize = 16;

/// Where a sprite goes. It is scaled, then turned, then squashed, then slanted, all about its axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// Of the axis, in canvas pixels.
    pub position: [f32; 2],
    /// A negative scale mirrors.
    pub scale: [f32; 2],
    /// In degrees, anticlockwise.
    pub angle: f32,
    /// Multiplies its height, for a shadow or a reflection.
    pub squash: f32,
    /// How far right each pixel moves for every pixel that it lies below the axis.
    pub slant: f32,
}

impl Placement {
    pub fn at(position: [f32; 2]) -> Self {
        Self { position, scale: [1.0; 2], angle: 0.0, squash: 1.0, slant: 0.0 }
    }

    pub fn scaled(self, scale: [f32; 2]) -> Self {
        Self { scale: [self.scale[0] * scale[0], self.scale[1] * scale[1]], ..self }
    }
}

impl Canvas {
    pub(crate) fn draw(&mut self, sprite: Sprite, placement: &Placement, paint: &Paint) {
        if !is_drawable(sprite, placement) || !self.affords(SPRITE_COST) {
            return;
        }
        let brush = Brush::new(sprite, paint);
        let sign = match placement.angle.rem_euclid(360.0) {
            0.0 if placement.slant == 0.0 => 1.0,
            180.0 if placement.slant == 0.0 => -1.0,
            _ => return self.stamp_turned(&brush, placement),
        };
        let stretches = Stretch::both(sprite, &placement.scaled([sign, sign * placement.squash]));
        if let Some(stamp) = self.place(stretches, paint.clip) {
            self.stamp(&brush, &stamp);
        }
    }

    fn stamp_turned(&mut self, brush: &Brush, placement: &Placement) {
        let Placement { position, scale, angle, squash, slant } = *placement;
        let (sin, cos) = libm::sincos(f64::from(angle).to_radians());
        let [sin, cos] = [sin, cos].map(|ratio| if ratio.abs() < 1e-9 { 0.0 } else { ratio as f32 });
        let (size, axis) = (brush.sprite.image.size(), brush.sprite.axis.map(|side| side as f32));
        // M.U.G.E.N loses a turned sprite's last row and column (`picture/sprite-sampling`).
        let limit = [0, 1].map(|side| size[side] as f32 - (2.0 / scale[side].abs()).min(1.0));
        let canvas_y =
            |[u, v]: [f32; 2]| position[1] + ((v - axis[1]) * scale[1] * cos - (u - axis[0]) * scale[0] * sin) * squash;
        let to_sprite = |x: f32, y: f32| {
            let (x, y) = (x - y * slant, y / squash);
            [(x * cos - y * sin) / scale[0], (x * sin + y * cos) / scale[1]]
        };
        let heights = [[0.0; 2], [limit[0], 0.0], [0.0, limit[1]], limit].map(canvas_y);
        let [top, bottom] = [f32::min, f32::max].map(|pick| heights.into_iter().fold(heights[0], pick).ceil() as i32);
        let [columns, rows] = self.clip(
            Rectangle { top, bottom: bottom.saturating_add(1), ..Rectangle::EVERYTHING }.intersection(brush.paint.clip),
        );
        let (width, own, step) = (self.size()[0], self.own_rows(), to_sprite(1.0, 0.0));
        for y in rows {
            let at_zero = to_sprite(-position[0], y as f32 - position[1]);
            let at_zero = [at_zero[0] + axis[0], at_zero[1] + axis[1]];
            let run = (0..2).fold(columns.clone(), |run, side| inside(at_zero[side], step[side], limit[side], run));
            if !self.affords(TILE_COST + run.len()) {
                return;
            }
            if !own.contains(&y) {
                continue;
            }
            let fixed = |value: f32| (value * 65536.0).round() as i64 as u32;
            let [u, v] = [0, 1].map(|side| fixed((at_zero[side] + step[side] * run.start as f32).max(0.0)));
            let [du, dv] = step.map(fixed);
            self.columns.clear();
            self.columns.extend((0..run.len() as u32).map(|x| {
                let [u, v] = [u.wrapping_add(du.wrapping_mul(x)) >> 16, v.wrapping_add(dv.wrapping_mul(x)) >> 16];
                // Rounding may take the last step just below 0.
                let [u, v] = [u, v].map(|at| if at == 0xFFFF { 0 } else { at });
                v.wrapping_mul(size[0] as u32).wrapping_add(u)
            }));
            brush.load(&mut self.span, 0, Offsets::Listed(&self.columns), brush.mix);
            self.span.put(&mut self.pixels[(y - own.start) * width..][run]);
        }
    }
}

/// Drops the fraction, unless a rounding error is all that keeps the value from the next pixel.
pub(super) fn whole(position: f32) -> f32 {
    (position + ROUNDING_ERROR.copysign(position)).trunc()
}

pub(super) fn is_drawable(sprite: Sprite, placement: &Placement) -> bool {
    !sprite.image.size().contains(&0) && placement.scale.iter().all(|scale| scale.is_normal())
}

/// The part of `run` in which `at_zero + step * x` lies between 0 and `limit`.
fn inside(at_zero: f32, step: f32, limit: f32, run: Range<usize>) -> Range<usize> {
    if step == 0.0 {
        return if (0.0..=limit).contains(&at_zero) { run } else { 0..0 };
    }
    let [one, other] =
        [0.0, limit].map(|edge| (((edge - at_zero - ROUNDING_ERROR) / step).ceil() as usize).clamp(run.start, run.end));
    one.min(other)..one.max(other)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::format::air::Blend;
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
    fn bands_and_runs_change_no_pixel() {
        let color = |index: usize| [index as u8, 90, 0, [0, 255, 255, 128, 0, 255][index % 600 / 100]];
        let image = Image::direct(590, (0..590 * 40).map(color).collect());
        let sprite = Sprite { image: &image, axis: [0, 0], palette: &crate::format::image::BLACK_PALETTE };
        let draw = |placement: Placement| {
            move |canvas: &mut Canvas| {
                canvas.clear([0; 3]);
                canvas.draw(sprite, &placement, &Paint::default());
            }
        };
        let (mut whole, mut banded, plain) = (Canvas::new(590, 50), Canvas::new(590, 50), Placement::at([0.0; 2]));
        let mirrored = Placement::at([500.0, 3.5]).scaled([-0.7, 2.5]);
        for placement in [mirrored, Placement { angle: -5.0, ..plain }, plain] {
            draw(placement)(&mut whole);
            banded.draw_bands(7, draw(placement));
            assert_eq!(whole.rgba(), banded.rgba());
        }
        let expected = |index| crate::format::image::premultiplied(color(index))[1];
        assert!((0..590 * 40).all(|index| whole.pixel(index % 590, index / 590)[1] == expected(index)));
    }

    #[test]
    fn blends_add_and_subtract() {
        let first = |blend| reds(Placement::at([-1.0, 0.0]), Paint { blend, ..Paint::default() })[0];
        let add = |source, destination| Blend::Add { source, destination };
        assert_eq!([add(256, 256), add(128, 128), Blend::Subtract].map(first), [102, 51, 98]);
    }

    #[test]
    fn drawing_stops_when_the_ration_is_spent() {
        let (image, mut canvas) = (Image::direct(1, vec![[1, 0, 0, 255]]), Canvas::new(64, 64));
        let sprite = Sprite { image: &image, axis: [0; 2], palette: &crate::format::image::BLACK_PALETTE };
        let paint = Paint { blend: Blend::Add { source: 256, destination: 256 }, ..Paint::default() };
        let add_one = |canvas: &mut Canvas| canvas.draw(sprite, &Placement::at([0.0; 2]).scaled([64.0; 2]), &paint);
        canvas.rationed(|canvas| (0..1000).for_each(|_| add_one(canvas)));
        let rationed = canvas.pixel(0, 0)[0];
        add_one(&mut canvas);
        assert!((200..250).contains(&rationed) && canvas.pixel(0, 0)[0] == rationed + 1, "{rationed}");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn no_placement_draws_outside_the_clip(numbers in prop::array::uniform6(prop_oneof![
            Just(0.0_f32), -4.0..4.0_f32, prop::num::f32::ANY
        ])) {
            let [x, y, across, down, angle, slant] = numbers;
            let paint = Paint { clip: Rectangle::new(0, 1, 4, 2), ..Paint::default() };
            prop_assert_eq!(&reds(Placement { position: [x, y], scale: [across, down], angle, squash: slant + 1.0, slant }, paint)[..4], [100; 4]);
        }
    }
}
