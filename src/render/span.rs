//! The inner loops: one run of pixels mixed into one row. They have no branches, so that they vectorise.

use crate::format::air::Blend;
use crate::format::image::Color;

/// A colour to add, and in place of opacity how much of the background it takes away. Every blend but subtraction
/// comes down to that, so the weights are applied to a palette once, and not to each pixel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Ink(u32);

impl Ink {
    pub const NONE: Self = Self(0);
    pub const BLACK: Self = Self::new([0, 0, 0, 255]);

    pub const fn new(color: Color) -> Self {
        Self(u32::from_ne_bytes(color))
    }

    pub fn color(self) -> Color {
        self.0.to_ne_bytes()
    }
}

/// What to multiply an ink's red, green, blue and cover by, each at most 256.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Weights(pub [u16; 4]);

impl Weights {
    pub const WHOLE: Self = Self([256; 4]);

    pub fn of(blend: Blend) -> Self {
        let [source, cover] = match blend {
            Blend::Opaque => [256, 256],
            Blend::Add { source, destination } => [source.clamp(0, 256), 256 - destination.clamp(0, 256)],
            Blend::Subtract => [256, 0],
        }
        .map(|weight| weight as u16);
        Self([source, source, source, cover])
    }

    pub fn apply(self, inks: &mut [Ink]) {
        let weights: [u16; 16] = std::array::from_fn(|index| self.0[index % 4]);
        let weigh = |channels: &mut [u8]| {
            channels
                .iter_mut()
                .zip(weights)
                .for_each(|(channel, weight)| *channel = ((u16::from(*channel) * weight) >> 8) as u8);
        };
        let (fours, rest) = bytemuck::cast_slice_mut(inks).as_chunks_mut::<16>();
        fours.iter_mut().for_each(|four| weigh(four));
        weigh(rest);
    }
}

/// The cheapest loop that gives the right result for some inks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mix {
    /// All are opaque.
    #[default]
    Copy,
    /// Each is opaque or nothing.
    Mask,
    /// None takes anything away.
    Add,
    Subtract,
    Over,
}

/// A run of inks, which may be put on several rows when a sprite is enlarged.
#[derive(Clone, Debug, Default)]
pub struct Span {
    inks: Vec<Ink>,
    /// For `Mix::Over`: how much of the background each ink keeps, in both halves.
    kept: Vec<u32>,
    mix: Mix,
    /// Whether colours are cut to 5, 6 and 5 bits, before and after mixing.
    pub is_16_bit: bool,
}

impl Span {
    #[inline]
    pub fn load(&mut self, inks: impl Iterator<Item = Ink>, weights: Weights, mix: Mix) {
        self.mix = mix;
        self.inks.clear();
        self.inks.extend(inks);
        if weights != Weights::WHOLE {
            weights.apply(&mut self.inks);
        }
        if mix == Mix::Over {
            self.kept.clear();
            self.kept.extend(self.inks.iter().map(|ink| (256 - u32::from(ink.color()[3])) * 0x0001_0001));
        }
        if self.is_16_bit {
            cut_to_16_bits(&mut self.inks);
        }
    }

    /// Mixes the run into a row of the same length.
    pub fn put(&self, row: &mut [Ink]) {
        match self.mix {
            Mix::Copy => row.copy_from_slice(&self.inks),
            Mix::Mask => {
                for (pixel, &ink) in row.iter_mut().zip(&self.inks) {
                    *pixel = Ink(ink.0 | pixel.0 & u32::from(ink == Ink::NONE).wrapping_neg());
                }
            }
            Mix::Add => self.channels(row).for_each(|(channel, ink)| *channel = channel.saturating_add(ink)),
            Mix::Subtract => self.channels(row).for_each(|(channel, ink)| *channel = channel.saturating_sub(ink)),
            Mix::Over => {
                // Two channels to a 16-bit lane, so that even SSE2 multiplies eight at once.
                let lanes =
                    bytemuck::cast_slice_mut::<_, u16>(row).iter_mut().zip(bytemuck::cast_slice::<_, u16>(&self.inks));
                for ((lane, ink), &kept) in lanes.zip(bytemuck::cast_slice::<_, u16>(&self.kept)) {
                    let add = |channel: u16, ink: u16| ((channel * kept) >> 8).min(255 - ink) + ink;
                    *lane = add(*lane & 0xFF, ink & 0xFF) | add(*lane >> 8, ink >> 8) << 8;
                }
            }
        }
        if self.is_16_bit {
            cut_to_16_bits(row);
        }
    }

    fn channels<'a>(&'a self, row: &'a mut [Ink]) -> impl Iterator<Item = (&'a mut u8, u8)> {
        bytemuck::cast_slice_mut(row).iter_mut().zip(bytemuck::cast_slice(&self.inks).iter().copied())
    }
}

fn cut_to_16_bits(inks: &mut [Ink]) {
    inks.iter_mut().for_each(|ink| ink.0 &= Ink::new([0xF8, 0xFC, 0xF8, 0xFF]).0);
}
