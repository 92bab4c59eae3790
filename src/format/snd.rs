//! Sound files: a chain of numbered WAV files.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;

use nom::bytes::complete::{tag, take};
use nom::number::complete::{le_i32, le_u16, le_u32};
use nom::{IResult, Parser};

use super::file::Place;
use super::problem::LoadError;

pub const SIGNATURE: &[u8] = b"ElecbyteSnd\0";
const HEADER_BYTES: usize = 512;
const SUBHEADER_BYTES: usize = 16;

/// The default is a file with no sounds.
#[derive(Debug, Default)]
pub struct SoundFile {
    bytes: Cow<'static, [u8]>,
    sounds: HashMap<[i32; 2], Range<usize>>,
}

impl SoundFile {
    pub fn load(place: &Place) -> Result<Self, LoadError> {
        Self::parse(place.read()?).ok_or_else(|| LoadError::in_file(place, "not a sound (SND) file"))
    }

    /// A file that is cut short keeps the sounds that it has. The first of two with one number wins.
    pub fn parse(bytes: Cow<'static, [u8]>) -> Option<Self> {
        let mut header = (tag::<_, _, ()>(SIGNATURE), take(4_u8), le_u32, le_u32);
        let (_, (_, _, count, mut offset)) = header.parse(&*bytes).ok()?;
        drop(header);
        let mut sounds = HashMap::new();
        for _ in 0..(count as usize).min(bytes.len() / SUBHEADER_BYTES) {
            let Some(rest) = bytes.get(offset as usize..).filter(|_| offset != 0) else { break };
            let Ok((data, (next, length, group, number))) = (le_u32::<_, ()>, le_u32, le_i32, le_i32).parse(rest)
            else {
                break;
            };
            let start = bytes.len() - data.len();
            sounds.entry([group, number]).or_insert(start..start + data.len().min(length as usize));
            offset = next;
        }
        Some(Self { bytes, sounds })
    }

    /// The WAV file with this group and number.
    pub fn sound(&self, number: [i32; 2]) -> Option<&[u8]> {
        self.sounds.get(&number).map(|data| &self.bytes[data.clone()])
    }

    /// Every sound's number, in order.
    pub fn numbers(&self) -> Vec<[i32; 2]> {
        let mut numbers: Vec<_> = self.sounds.keys().copied().collect();
        numbers.sort_unstable();
        numbers
    }
}

/// A sound file of these WAV files, unless it would be too large.
pub fn write(sounds: &[([i32; 2], Vec<u8>)]) -> Option<Vec<u8>> {
    let long = |number: usize| u32::try_from(number).map(u32::to_le_bytes).ok();
    let mut file = [SIGNATURE, &[0, 0, 0, 1], &long(sounds.len())?, &long(HEADER_BYTES)?].concat();
    file.resize(HEADER_BYTES, 0);
    for ([group, number], wave) in sounds {
        let next = long(file.len() + SUBHEADER_BYTES + wave.len())?;
        file.extend(
            [next, long(wave.len())?, group.to_le_bytes(), number.to_le_bytes()].as_flattened().iter().chain(wave),
        );
    }
    Some(file)
}

/// Plain 8-bit or 16-bit samples. They are read here because the sizes in these WAV headers are often wrong, which
/// M.U.G.E.N forgives and general decoders do not.
#[derive(Clone, Copy, Debug)]
pub struct Wave<'a> {
    pub sample_rate: u32,
    channels: usize,
    sample_bytes: usize,
    data: &'a [u8],
}

impl<'a> Wave<'a> {
    pub fn parse(file: &'a [u8]) -> Option<Self> {
        let (mut rest, _) = (tag::<_, _, ()>("RIFF"), le_u32, tag("WAVE")).parse(file).ok()?;
        let mut format = None;
        loop {
            let (after, (name, body)) = chunk(rest).ok()?;
            match name {
                b"fmt " => format = (le_u16::<_, ()>, le_u16, le_u32, take(6_u8), le_u16).parse(body).ok(),
                b"data" => {
                    let (_, (1, channels @ 1.., sample_rate, _, bits @ (8 | 16))) = format? else { return None };
                    let (channels, sample_bytes) = (channels.into(), usize::from(bits / 8));
                    return Some(Self { sample_rate, channels, sample_bytes, data: body });
                }
                _ => {}
            }
            rest = after;
        }
    }

    /// The left and right samples, from -1 to 1.
    pub fn frames(self) -> impl Iterator<Item = [f32; 2]> {
        self.data.chunks_exact(self.channels * self.sample_bytes).map(move |frame| {
            [0, 1].map(|side| match self.sample_bytes {
                1 => f32::from(frame[side % self.channels]) / 128.0 - 1.0,
                _ => f32::from(i16::from_le_bytes(frame.as_chunks().0[side % self.channels])) / 32768.0,
            })
        })
    }
}

/// A chunk's name and as much of its body as there is.
fn chunk(input: &[u8]) -> IResult<&[u8], (&[u8], &[u8]), ()> {
    let (input, (name, length)) = (take(4_u8), le_u32).parse(input)?;
    let (body, rest) = input.split_at(input.len().min(length as usize));
    Ok((rest.get(body.len() % 2..).unwrap_or_default(), (name, body)))
}

#[cfg(test)]
pub mod tests {
    use super::*;

    /// A mono 8-bit WAV file at 6,000 samples a second, whose sizes are both wrong.
    pub fn wave(samples: &[u8]) -> Vec<u8> {
        [b"RIFF\0\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x70\x17\0\0\x70\x17\0\0\x01\0\x08\0data\xff\xff\xff\x7f", samples]
            .concat()
    }

    /// Sounds 0,0 and onwards.
    pub fn file(waves: &[Vec<u8>]) -> SoundFile {
        let mut file = b"ElecbyteSnd\0\0\0\0\x01\xff\xff\xff\xff\x18\0\0\0".to_vec();
        for (number, wave) in waves.iter().enumerate() {
            let header = [file.len() + SUBHEADER_BYTES + wave.len(), wave.len(), 0, number];
            file.extend(header.iter().flat_map(|&field| (field as u32).to_le_bytes()).chain(wave.iter().copied()));
        }
        SoundFile::parse(file.into()).unwrap()
    }

    #[test]
    fn wrong_counts_and_sizes_are_forgiven() {
        let file = file(&[Vec::new(), wave(&[128, 192])]);
        assert_eq!(file.numbers(), [[0, 0], [0, 1]]);
        assert!(Wave::parse(file.sound([0, 0]).unwrap()).is_none());
        let frames: Vec<_> = Wave::parse(file.sound([0, 1]).unwrap()).unwrap().frames().collect();
        assert_eq!(frames, [[0.0; 2], [0.5; 2]]);
    }
}
