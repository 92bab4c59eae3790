//! How a sprite's colours reach the canvas: palette effects, blending and masking.

use super::canvas::Rectangle;
use super::span::{Ink, Mix, Weights};
use crate::format::air::Blend;
use crate::format::image::{Color, Palette, premultiplied};

/// One tick of a palette effect. The steps apply in the order of the fields (`picture/palfx`).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tint {
    /// 0 is grey and 256 is unchanged.
    pub saturation: i32,
    pub invert: bool,
    pub add: [i32; 3],
    /// Out of 256.
    pub multiply: [i32; 3],
}

impl Tint {
    pub const NONE: Self = Self { saturation: 256, invert: false, add: [0; 3], multiply: [256; 3] };

    pub fn multiplying(multiply: [i32; 3]) -> Self {
        Self { multiply, ..Self::NONE }
    }

    /// The result may be brighter than white, which a later tint can bring back (`picture/allpalfx-bgpalfx`).
    fn apply(&self, color: [i32; 3]) -> [i32; 3] {
        // Fitted to `picture/palfx-grey`.
        let grey = (5 * color[0] + 7 * color[1] + 4 * color[2]) / 16;
        [0, 1, 2].map(|channel| {
            let value = grey + (((color[channel] - grey) * self.saturation.clamp(0, 256)) >> 8);
            let value = if self.invert { 255 - value } else { value };
            let value = value.saturating_add(self.add[channel]).max(0);
            (value.checked_mul(self.multiply[channel]).unwrap_or(0) >> 8).clamp(0, u16::MAX.into())
        })
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Paint<'a> {
    pub blend: Blend,
    /// Applied one after another.
    pub tints: &'a [Tint],
    /// Whether colour 0 of an indexed sprite is left out.
    pub masked: bool,
    pub clip: Rectangle,
}

impl Default for Paint<'_> {
    fn default() -> Self {
        Self { blend: Blend::Opaque, tints: &[], masked: true, clip: Rectangle::EVERYTHING }
    }
}

impl Paint<'_> {
    fn is_tinted(&self) -> bool {
        self.tints.iter().any(|tint| *tint != Tint::NONE)
    }

    /// The loop for colours that may be partly transparent.
    pub(super) fn mix(&self) -> Mix {
        match self.blend {
            Blend::Subtract => Mix::Subtract,
            Blend::Add { destination: 256.., .. } => Mix::Add,
            _ => Mix::Over,
        }
    }

    pub(super) fn tinted(&self, [red, green, blue, opacity]: Color) -> Color {
        let tints = self.tints.iter().filter(|tint| **tint != Tint::NONE);
        let tinted = tints.fold([red, green, blue].map(i32::from), |color, tint| tint.apply(color));
        let [red, green, blue] = tinted.map(|channel| channel.min(255) as u8);
        [red, green, blue, opacity]
    }

    /// What the blend multiplies inks by.
    pub(super) fn weights(&self) -> Weights {
        Weights::of(self.blend)
    }

    /// The same with the tints included, if all that they do is darken.
    pub(super) fn tinted_weights(&self) -> Option<Weights> {
        self.tints.iter().try_fold(self.weights(), |Weights(mut weights), tint| {
            let only_darkens = *tint == Tint::multiplying(tint.multiply.map(|factor| factor.clamp(0, 256)));
            only_darkens.then(|| {
                weights
                    .iter_mut()
                    .zip(tint.multiply)
                    .for_each(|(weight, factor)| *weight = (i32::from(*weight) * factor / 256) as u16);
                Weights(weights)
            })
        })
    }

    /// The ink of each palette index, and the cheapest loop for them.
    pub(super) fn inks(&self, palette: &Palette) -> ([Ink; 256], Mix) {
        let tinted = if self.is_tinted() { palette.map(|color| self.tinted(color)) } else { *palette };
        let mut inks = tinted.map(|color| Ink::new(premultiplied(color)));
        self.weights().apply(inks.as_chunks_mut().0);
        let is_opaque =
            inks.iter().all(|ink| ink.color()[3] == 255 || *ink == Ink::NONE && self.blend == Blend::Opaque);
        let has_holes = inks.contains(&Ink::NONE);
        if self.masked {
            inks[0] = Ink::NONE;
        }
        let mix = match (is_opaque, has_holes) {
            (true, false) => Mix::Copy,
            (true, true) => Mix::Mask,
            (false, _) => self.mix(),
        };
        (inks, mix)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tint_greys_then_inverts_then_adds_then_multiplies() {
        let tint = Tint { saturation: 0, invert: true, add: [10, -255, 0], multiply: [128, 256, 512] };
        assert_eq!(Paint { tints: &[tint], ..Paint::default() }.tinted([30, 60, 210, 7]), [88, 0, 255, 7]);
    }
}
