//! Turns a sprite's pixels into inks.

use std::ops::Range;

use super::paint::Paint;
use super::span::{Ink, Mix, Span};
use crate::format::air::Blend;
use crate::format::image::{Pixels, Sprite};

/// A sprite with its colours worked out.
pub struct Brush<'a> {
    pub sprite: Sprite<'a>,
    pub paint: &'a Paint<'a>,
    inks: [Ink; 256],
    /// For a run of pixels that has no holes.
    solid_mix: Mix,
    pub mix: Mix,
}

impl<'a> Brush<'a> {
    pub fn new(sprite: Sprite<'a>, paint: &'a Paint) -> Self {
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
    pub fn row(&self, row: usize) -> (Range<usize>, Mix) {
        let image = self.sprite.image;
        if !self.paint.masked && matches!(image.pixels(), Pixels::Indexed(_)) {
            return (0..image.size()[0], self.mix);
        }
        let row = &image.rows()[row];
        (row.visible.clone(), if row.is_solid { self.solid_mix } else { self.mix })
    }

    /// Loads the pixels at `offsets` from the start of a row. One outside the image is nothing.
    pub fn load(&self, span: &mut Span, row: usize, offsets: &[u32], mix: Mix) {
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
