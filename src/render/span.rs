//! The inner loops: one run of pixels mixed into one row. They have no branches, so that they vectorise.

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

    pub fn premultiplied([red, green, blue, opacity]: Color) -> Self {
        let weigh = |channel: u8| ((u16::from(channel) * (u16::from(opacity) + 1)) >> 8) as u8;
        Self::new([weigh(red), weigh(green), weigh(blue), opacity])
    }

    pub fn color(self) -> Color {
        self.0.to_ne_bytes()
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
    /// For `Mix::Over`: each ink's cover, once for every byte.
    covers: Vec<u32>,
    mix: Mix,
    /// Whether colours are cut to 5, 6 and 5 bits, before and after mixing.
    pub is_16_bit: bool,
}

impl Span {
    #[inline]
    pub fn load(&mut self, inks: impl Iterator<Item = Ink>, mix: Mix) {
        self.mix = mix;
        self.inks.clear();
        self.inks.extend(inks);
        if self.is_16_bit {
            cut_to_16_bits(&mut self.inks);
        }
        if mix == Mix::Over {
            self.covers.clear();
            self.covers.extend(self.inks.iter().map(|ink| u32::from(ink.color()[3]) * 0x0101_0101));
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
                for ((channel, ink), &cover) in self.channels(row).zip(bytemuck::cast_slice::<_, u8>(&self.covers)) {
                    let kept = (u16::from(*channel) * (256 - u16::from(cover))) >> 8;
                    *channel = (kept as u8).saturating_add(ink);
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
