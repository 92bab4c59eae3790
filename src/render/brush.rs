//! Turns a sprite's pixels into inks.

use std::ops::Range;

use super::paint::Paint;
use super::span::{Ink, Mix, Span, Weights};
use crate::format::air::Blend;
use crate::format::image::{Color, Pixels, Run, Sprite, premultiplied};

/// A sprite with its colours worked out.
pub struct Brush<'a> {
    pub sprite: Sprite<'a>,
    pub paint: Paint<'a>,
    colouring: Colouring<'a>,
    /// For a run of pixels that has no holes.
    solid_mix: Mix,
    pub mix: Mix,
}

/// From the cheapest to the dearest.
enum Colouring<'a> {
    Indexed(&'a [u8], [Ink; 256]),
    Weighted(&'a [Color], Weights),
    /// What each level of a channel becomes, where the tints treat the channels apart.
    Levels(&'a [Color], [Color; 256]),
    Tinted(&'a [Color]),
}

impl<'a> Brush<'a> {
    pub fn new(sprite: Sprite<'a>, &paint: &Paint<'a>) -> Self {
        let (colouring, solid_mix, mix) = match sprite.image.pixels() {
            Pixels::Indexed(indices) => {
                let (inks, mix) = paint.inks(sprite.palette);
                let is_solid = inks[sprite.image.first_solid_index()..].iter().all(|ink| ink.color()[3] == 255);
                (
                    Colouring::Indexed(indices, inks),
                    if is_solid { Mix::Copy } else { mix },
                    if mix == Mix::Copy && paint.masked { Mix::Mask } else { mix },
                )
            }
            Pixels::Direct(colors) => {
                let colouring = match paint.tinted_weights() {
                    Some(weights) => Colouring::Weighted(colors, weights),
                    None if paint.tints.iter().any(|tint| tint.saturation < 256) => Colouring::Tinted(colors),
                    None => Colouring::Levels(colors, std::array::from_fn(|level| paint.tinted([level as u8; 4]))),
                };
                (colouring, if paint.blend == Blend::Opaque { Mix::Copy } else { paint.mix() }, paint.mix())
            }
        };
        Self { sprite, paint, colouring, solid_mix, mix }
    }

    /// Whether any of it may hide what is behind it.
    pub fn may_hide(&self) -> bool {
        self.solid_mix == Mix::Copy
    }

    /// Each run of a row's columns that needs drawing, and the loop for it.
    #[inline]
    pub fn for_each_run(&self, row: usize, mut draw: impl FnMut(Range<usize>, Mix)) {
        let image = self.sprite.image;
        if !self.paint.masked && matches!(image.pixels(), Pixels::Indexed(_)) {
            return draw(0..image.size()[0], self.mix);
        }
        for Run { columns, is_solid } in image.runs(row) {
            draw(columns.start as usize..columns.end as usize, if *is_solid { self.solid_mix } else { self.mix });
        }
    }

    /// Loads the pixels at `offsets` from the start of a row.
    pub fn load(&self, span: &mut Span, row: usize, offsets: Offsets, mix: Mix) {
        let width = self.sprite.image.size()[0];
        let part = if let Offsets::Listed(_) = offsets {
            0..width * self.sprite.image.size()[1]
        } else {
            row * width..(row + 1) * width
        };
        match &self.colouring {
            Colouring::Indexed(indices, inks) => {
                offsets.load(span, &indices[part], |index| inks[usize::from(index)], Weights::WHOLE, mix)
            }
            Colouring::Weighted(colors, weights) => offsets.load(span, &colors[part], Ink::new, *weights, mix),
            Colouring::Levels(colors, levels) => {
                let tint = |[red, green, blue, opacity]: Color| {
                    [levels[usize::from(red)][0], levels[usize::from(green)][1], levels[usize::from(blue)][2], opacity]
                };
                offsets.load(span, &colors[part], |color| recoloured(color, tint), self.paint.weights(), mix);
            }
            Colouring::Tinted(colors) => {
                let ink = |color| recoloured(color, |color| self.paint.tinted(color));
                offsets.load(span, &colors[part], ink, self.paint.weights(), mix);
            }
        }
    }
}

/// Which of a sprite's pixels a span shows.
pub enum Offsets<'a> {
    /// As in a sprite that is not scaled, which is quicker to load.
    Consecutive(Range<usize>),
    /// In 1/65536 of a pixel. Rounding may take the last steps outside the row, and they show the pixel `beyond`.
    Stepped { first: i64, step: i64, count: usize, beyond: usize },
    /// From the start of the sprite, whatever the row.
    Listed(&'a [u32]),
}

impl Offsets<'_> {
    fn load<T: Copy>(self, span: &mut Span, pixels: &[T], ink: impl Fn(T) -> Ink, weights: Weights, mix: Mix) {
        match self {
            Self::Consecutive(range) => span.load(pixels[range].iter().copied().map(ink), weights, mix),
            Self::Stepped { first, step, count, beyond } => {
                let mut position = first - step;
                let pixel = |_| {
                    position += step;
                    *pixels.get((position >> 16) as usize).unwrap_or_else(|| {
                        std::hint::cold_path();
                        &pixels[beyond]
                    })
                };
                span.load((0..count).map(pixel).map(ink), weights, mix);
            }
            Self::Listed(offsets) => {
                // With the length checked here, the loop needs no check of its own.
                assert!(!pixels.is_empty(), "a row that is drawn has pixels");
                let pixel = |&offset: &u32| pixels[(offset as usize).min(pixels.len() - 1)];
                span.load(offsets.iter().map(pixel).map(ink), weights, mix);
            }
        }
    }
}

/// Tints a pixel's colour as it was before it was multiplied by its opacity.
fn recoloured(pixel: Color, tint: impl Fn(Color) -> Color) -> Ink {
    match pixel[3] {
        0 => Ink::NONE,
        255 => Ink::new(tint(pixel)),
        opacity => {
            let factor = 255.0 / f32::from(opacity);
            let [red, green, blue, _] = pixel.map(|channel| (f32::from(channel) * factor) as u8);
            Ink::new(premultiplied(tint([red, green, blue, opacity])))
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::format::image::{BLACK_PALETTE, Image};
    use crate::render::{Canvas, Placement, Tint};

    use super::*;

    #[test]
    fn a_solid_run_is_copied_only_while_its_colours_are_opaque() {
        let image = Image::indexed(128, (0..128).map(|x| 1 + x / 64).collect());
        let [own, other] = [1, 2].map(|translucent| {
            let mut palette = [[200, 0, 0, 255]; 256];
            palette[translucent][3] = 128;
            palette
        });
        let image = image.seen_through(&own);
        for (palette, reds) in [(&own, [150, 200]), (&other, [200, 150])] {
            let mut canvas = Canvas::new(128, 1);
            canvas.clear([100, 0, 0]);
            canvas.draw(Sprite { image: &image, axis: [0; 2], palette }, &Placement::at([0.0; 2]), &Paint::default());
            assert_eq!([0, 127].map(|x| canvas.pixel(x, 0)[0]), reds);
        }
    }

    #[test]
    fn direct_colours_are_drawn_like_the_same_colours_in_a_palette() {
        let colors = [[200, 100, 40, 255], [200, 100, 40, 128], [9, 9, 9, 0]];
        let mut palette = BLACK_PALETTE;
        palette[1..4].copy_from_slice(&colors);
        let images = [Image::indexed(3, vec![1, 2, 3]), Image::direct(3, colors.to_vec())];
        let (add, grey) = (Tint { add: [50, -50, 0], ..Tint::NONE }, Tint { saturation: 0, ..Tint::NONE });
        for tint in [Tint::NONE, Tint::multiplying([80, 80, 128]), add, grey] {
            for blend in [Blend::Opaque, Blend::Subtract, Blend::Add { source: 100, destination: 200 }] {
                let [indexed, direct] = images.each_ref().map(|image| {
                    let (mut canvas, paint) = (Canvas::new(3, 1), Paint { blend, tints: &[tint], ..Paint::default() });
                    canvas.clear([120; 3]);
                    canvas.draw(Sprite { image, axis: [0; 2], palette: &palette }, &Placement::at([0.0; 2]), &paint);
                    canvas.rgba().to_vec()
                });
                assert!(
                    indexed.iter().zip(&direct).all(|(a, b)| a.abs_diff(*b) <= 2),
                    "{tint:?} {blend:?}: {direct:?}"
                );
            }
        }
    }
}
