//! The inner loops: one run of pixels mixed into one row. They take four pixels at a time.

use bytemuck::cast;
use wide::{u8x16, u16x8, u32x4};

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

    pub fn apply(self, inks: &mut [Four]) {
        let weights = self.lanes();
        inks.iter_mut().for_each(|four| *four = weigh(*four, weights));
    }

    /// For the low and the high byte of each half of an ink.
    fn lanes(self) -> [u16x8; 2] {
        [0, 1].map(|byte| {
            let byte = if cfg!(target_endian = "big") { 1 - byte } else { byte };
            u16x8::from_array(std::array::from_fn(|lane| self.0[lane % 2 * 2 + byte]))
        })
    }
}

/// Four inks, which are mixed at once.
pub type Four = [Ink; 4];

/// Multiplies the low and the high byte of each 16 bits by a weight out of 256.
#[inline(always)]
fn weigh(four: Four, [low, high]: [u16x8; 2]) -> Four {
    let (lanes, byte): (u16x8, _) = (cast(four), u16x8::splat(0xFF));
    cast(((lanes & byte) * low) >> 8 | ((lanes >> 8) * high) & !byte)
}

#[inline(always)]
fn over(pixels: Four, inks: Four) -> Four {
    let covers: u32x4 = if cfg!(target_endian = "big") {
        cast::<_, u32x4>(inks) & u32x4::splat(0xFF)
    } else {
        cast::<_, u32x4>(inks) >> 24
    };
    let kept = u16x8::splat(256) - cast::<u32x4, u16x8>(covers | covers << 16);
    add(weigh(pixels, [kept; 2]), inks)
}

#[inline(always)]
fn add(pixels: Four, inks: Four) -> Four {
    cast(cast::<_, u8x16>(pixels).saturating_add(cast(inks)))
}

#[inline(always)]
fn subtract(pixels: Four, inks: Four) -> Four {
    cast(cast::<_, u8x16>(pixels).saturating_sub(cast(inks)))
}

#[inline(always)]
fn mask(pixels: Four, inks: Four) -> Four {
    let inks: u32x4 = cast(inks);
    cast(inks | cast::<_, u32x4>(pixels) & inks.simd_eq(u32x4::ZERO))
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
    /// It only grows, and the run is at its start.
    inks: Vec<Four>,
    mix: Mix,
    /// Whether colours are cut to 5, 6 and 5 bits, before and after mixing.
    pub is_16_bit: bool,
}

impl Span {
    #[inline]
    pub fn load(&mut self, inks: impl ExactSizeIterator<Item = Ink>, weights: Weights, mix: Mix) {
        let fours = inks.len().div_ceil(4);
        if self.inks.len() < fours {
            self.inks.resize(fours, [Ink::NONE; 4]);
        }
        let fours = &mut self.inks[..fours];
        fours.as_flattened_mut().iter_mut().zip(inks).for_each(|(place, ink)| *place = ink);
        if weights != Weights::WHOLE {
            weights.apply(fours);
        }
        if self.is_16_bit {
            cut_to_16_bits(fours.as_flattened_mut());
        }
        self.mix = mix;
    }

    /// Mixes the run into a row of the same length.
    pub fn put(&self, row: &mut [Ink]) {
        match self.mix {
            Mix::Copy => row.copy_from_slice(&self.inks.as_flattened()[..row.len()]),
            Mix::Mask => self.mix_into(row, mask),
            Mix::Add => self.mix_into(row, add),
            Mix::Subtract => self.mix_into(row, subtract),
            Mix::Over => self.mix_into(row, over),
        }
        if self.is_16_bit {
            cut_to_16_bits(row);
        }
    }

    #[inline(always)]
    fn mix_into(&self, row: &mut [Ink], mix: impl Fn(Four, Four) -> Four) {
        let (fours, rest) = row.as_chunks_mut();
        fours.iter_mut().zip(&self.inks).for_each(|(pixels, &inks)| *pixels = mix(*pixels, inks));
        for (pixel, &ink) in rest.iter_mut().zip(&self.inks.as_flattened()[4 * fours.len()..]) {
            *pixel = mix([*pixel; 4], [ink; 4])[0];
        }
    }
}

fn cut_to_16_bits(inks: &mut [Ink]) {
    inks.iter_mut().for_each(|ink| ink.0 &= Ink::new([0xF8, 0xFC, 0xF8, 0xFF]).0);
}
