//! WAV files of plain 8-bit or 16-bit samples. They are read here because the sizes in their headers are often wrong,
//! which M.U.G.E.N forgives and general decoders do not.

use std::ops::Range;

use nom::Parser;
use nom::bytes::complete::{tag, take};
use nom::number::complete::{le_u16, le_u32};

#[derive(Clone, Debug)]
pub struct Wave {
    pub sample_rate: u32,
    channels: usize,
    sample_bytes: usize,
    /// Where the samples are in the file.
    data: Range<usize>,
}

impl Wave {
    pub fn parse(file: &[u8]) -> Option<Self> {
        let (mut rest, _) = (tag::<_, _, ()>("RIFF"), le_u32, tag("WAVE")).parse(file).ok()?;
        let mut format = None;
        loop {
            let (onwards, (name, length)) = (take::<_, _, ()>(4_u8), le_u32).parse(rest).ok()?;
            let (body, after) = onwards.split_at(onwards.len().min(length as usize));
            match name {
                b"fmt " => format = (le_u16::<_, ()>, le_u16, le_u32, take(6_u8), le_u16).parse(body).ok(),
                b"data" => {
                    let (_, (1, channels @ 1.., sample_rate, _, bits @ (8 | 16))) = format? else { return None };
                    let data = file.len() - onwards.len()..file.len() - after.len();
                    return Some(Self {
                        sample_rate,
                        channels: channels.into(),
                        sample_bytes: usize::from(bits / 8),
                        data,
                    });
                }
                _ => {}
            }
            rest = after.get(body.len() % 2..)?;
        }
    }

    /// The left and right samples, from -1 to 1, from frame `first` of the file that was parsed.
    pub fn frames(&self, file: &[u8], first: usize) -> impl Iterator<Item = [f32; 2]> {
        let frames = file[self.data.clone()].chunks_exact(self.channels * self.sample_bytes);
        frames.skip(first).map(|frame| {
            [0, 1].map(|side| match self.sample_bytes {
                1 => f32::from(frame[side % self.channels]) / 128.0 - 1.0,
                _ => f32::from(i16::from_le_bytes(frame.as_chunks().0[side % self.channels])) / 32768.0,
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::samples;

    #[test]
    fn wrong_sizes_are_forgiven() {
        let file = samples::wave(&[0, 128, 192]);
        assert_eq!(Wave::parse(&file).unwrap().frames(&file, 1).collect::<Vec<_>>(), [[0.0; 2], [0.5; 2]]);
        assert!(Wave::parse(&file[..40]).is_none());
    }
}
