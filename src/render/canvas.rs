//! The picture being drawn.

use std::ops::Range;

use rayon::prelude::*;

use super::span::{Ink, Mix, Span, Weights};
use crate::format::image::{Color, premultiplied};

/// How many times over one part of a frame, such as the stage or the fighters, may cover the canvas.
const MAX_OVERDRAW: usize = 256;
/// A canvas with fewer pixels is rationed as if it had these, since a sprite costs something however small it is.
const LEAST_RATIONED_PIXELS: usize = 64 * 64;

/// A smaller canvas is drawn before other cores would have woken up.
const LEAST_SHARED_PIXELS: usize = 900_000;
const MOST_BANDS: usize = 8;

/// Whole pixels. The right and bottom edges lie just outside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rectangle {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Rectangle {
    pub const EVERYTHING: Self = Self { left: i32::MIN, top: i32::MIN, right: i32::MAX, bottom: i32::MAX };

    #[cfg(test)]
    pub fn new(left: i32, top: i32, width: i32, height: i32) -> Self {
        Self { left, top, right: left.saturating_add(width), bottom: top.saturating_add(height) }
    }

    /// The pixels between two opposite corners.
    pub fn between([x1, y1]: [f32; 2], [x2, y2]: [f32; 2]) -> Self {
        let [left, top, right, bottom] =
            [x1.min(x2), y1.min(y2), x1.max(x2), y1.max(y2)].map(|edge| edge.round() as i32);
        Self { left, top, right, bottom }
    }

    pub fn intersection(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }
}

/// Opaque RGBA pixels, in rows from the top.
#[derive(Clone, Debug, Default)]
pub struct Canvas {
    size: [usize; 2],
    pub(super) pixels: Vec<Ink>,
    /// A band has the size of the whole canvas, but only the pixels of some rows from this one on.
    pub(super) top: usize,
    bands: Vec<Canvas>,
    /// Kept between sprites, so that drawing does not allocate.
    pub(super) span: Span,
    pub(super) columns: Vec<u32>,
    /// The work that may still be done, in pixels, while it is rationed.
    ration: Option<usize>,
}

impl Canvas {
    /// The longest side. A larger size is reduced to it.
    pub const MAX_SIDE: usize = 8192;

    /// A black canvas.
    pub fn new(width: usize, height: usize) -> Self {
        let mut canvas = Self::default();
        canvas.resize(width, height);
        canvas
    }

    /// Like the screen of M.U.G.E.N's software renderer. Each run of pixels is cut as it is put down, since one cut at
    /// the end would leave out the rounding that builds up under translucent layers.
    pub(crate) fn in_16_bits([width, height]: [usize; 2]) -> Self {
        let mut canvas = Self::new(width, height);
        canvas.span.is_16_bit = true;
        canvas
    }

    /// Changes the size. What was drawn is meaningless afterwards, unless the size is the same.
    pub fn resize(&mut self, width: usize, height: usize) {
        self.size = [width, height].map(|side| side.clamp(1, Self::MAX_SIDE));
        self.pixels.resize(self.size[0] * self.size[1], Ink::BLACK);
    }

    /// The width and the height.
    pub fn size(&self) -> [usize; 2] {
        self.size
    }

    /// Four bytes for each pixel: red, green, blue and 255.
    pub fn rgba(&self) -> &[u8] {
        bytemuck::cast_slice(&self.pixels)
    }

    /// The picture as a PNG file.
    pub fn png(&self) -> std::io::Result<Vec<u8>> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.size[0] as u32, self.size[1] as u32);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fast);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.rgba())?;
        writer.finish()?;
        Ok(file)
    }

    #[cfg(test)]
    pub(crate) fn pixel(&self, x: usize, y: usize) -> Color {
        self.pixels[y * self.size[0] + x].color()
    }

    /// Draws a picture that covers everything, a band on each core. Each band counts the work of all, so that the
    /// picture is the same however it is divided.
    pub(crate) fn in_bands(&mut self, draw: impl Fn(&mut Self) + Sync) {
        match (self.pixels.len() >= LEAST_SHARED_PIXELS).then(rayon::current_num_threads) {
            Some(cores @ 2..) => self.draw_bands((2 * cores).min(MOST_BANDS), draw),
            _ => draw(self),
        }
    }

    pub(super) fn draw_bands(&mut self, count: usize, draw: impl Fn(&mut Self) + Sync) {
        let (size, rows, is_16_bit) = (self.size, self.size[1].div_ceil(count), self.span.is_16_bit);
        self.bands.resize_with(count, Self::default);
        self.pixels.par_chunks_mut(rows * size[0]).zip(&mut self.bands).enumerate().for_each(
            |(index, (pixels, band))| {
                (band.size, band.top, band.span.is_16_bit) = (size, index * rows, is_16_bit);
                band.pixels.resize(pixels.len(), Ink::BLACK);
                draw(band);
                pixels.copy_from_slice(&band.pixels);
            },
        );
    }

    pub(super) fn own_rows(&self) -> Range<usize> {
        self.top..self.top + self.pixels.len() / self.size[0].max(1)
    }

    /// Draws a part of a frame, leaving out whatever comes after `MAX_OVERDRAW`. Content decides how many sprites
    /// there are, how large and how often tiled, so nothing else bounds the work.
    pub(crate) fn rationed(&mut self, draw: impl FnOnce(&mut Self)) {
        let outer = self.ration.replace((self.size[0] * self.size[1]).max(LEAST_RATIONED_PIXELS) * MAX_OVERDRAW);
        draw(self);
        self.ration = outer;
    }

    /// Counts some work against the ration, and says whether it may be done.
    pub(super) fn affords(&mut self, pixels: usize) -> bool {
        self.ration = self.ration.map(|left| left.saturating_sub(pixels));
        !self.is_spent()
    }

    pub(super) fn is_spent(&self) -> bool {
        self.ration == Some(0)
    }

    pub(crate) fn clear(&mut self, [red, green, blue]: [u8; 3]) {
        self.pixels.fill(Ink::new([red, green, blue, 255]));
    }

    /// Covers a rectangle with a colour, as far as the colour is opaque.
    pub(crate) fn fill(&mut self, area: Rectangle, color: Color) {
        self.cover(area, premultiplied(color), Mix::Over);
    }

    pub(crate) fn brighten(&mut self, area: Rectangle, [red, green, blue]: [u8; 3]) {
        self.cover(area, [red, green, blue, 0], Mix::Add);
    }

    fn cover(&mut self, area: Rectangle, ink: Color, mix: Mix) {
        let [columns, rows] = self.clip(area);
        self.span.load(std::iter::repeat_n(Ink::new(ink), columns.len()), Weights::WHOLE, mix);
        let own = self.own_rows();
        for y in rows.filter(|y| own.contains(y)) {
            self.span.put(&mut self.pixels[(y - own.start) * self.size[0]..][columns.clone()]);
        }
    }

    pub(crate) fn blacken_around(&mut self, screen: Rectangle) {
        let all = Rectangle::EVERYTHING;
        for bar in [
            Rectangle { right: screen.left, ..all },
            Rectangle { left: screen.right, ..all },
            Rectangle { bottom: screen.top, ..all },
            Rectangle { top: screen.bottom, ..all },
        ] {
            self.fill(bar, [0, 0, 0, 255]);
        }
    }

    /// Draws a frame just inside a rectangle.
    pub(crate) fn outline(&mut self, area: Rectangle, thickness: i32, color: Color) {
        let (top, bottom) = (area.top.saturating_add(thickness), area.bottom.saturating_sub(thickness));
        for side in [
            Rectangle { bottom: top, ..area },
            Rectangle { top: bottom, ..area },
            Rectangle { top, bottom, right: area.left.saturating_add(thickness), ..area },
            Rectangle { top, bottom, left: area.right.saturating_sub(thickness), ..area },
        ] {
            self.fill(side.intersection(area), color);
        }
    }

    /// The columns and rows of a rectangle that are on the canvas.
    pub(super) fn clip(&self, area: Rectangle) -> [Range<usize>; 2] {
        let side = |start: i32, end: i32, size: usize| {
            let end = (end.max(0) as usize).min(size);
            (start.max(0) as usize).min(end)..end
        };
        [side(area.left, area.right, self.size[0]), side(area.top, area.bottom, self.size[1])]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fill_is_clipped_and_mixed_by_its_opacity() {
        let mut canvas = Canvas::new(2, 1);
        canvas.clear([0, 0, 200]);
        canvas.fill(Rectangle::new(1, -5, 100, 100), [255, 0, 0, 128]);
        assert_eq!(canvas.rgba(), [0, 0, 200, 255, 128, 0, 100, 255]);
    }

    #[test]
    fn a_canvas_with_no_pixels_can_be_filled() {
        let mut canvas = Canvas::default();
        canvas.fill(Rectangle::EVERYTHING, [255; 4]);
        assert!(canvas.rgba().is_empty());
    }
}
