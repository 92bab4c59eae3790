//! Sound files: a chain of numbered WAV files.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;

use nom::Parser;
use nom::bytes::complete::{tag, take};
use nom::number::complete::{le_i32, le_u32};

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

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::samples;

    #[test]
    fn a_wrong_count_and_a_cut_are_forgiven() {
        let mut bytes = samples::sounds(&[vec![], vec![1, 2, 3]]);
        bytes.pop();
        let file = SoundFile::parse(bytes.into()).unwrap();
        assert_eq!((file.numbers(), file.sound([0, 1])), (vec![[0, 0], [0, 1]], Some(&[1, 2][..])));
    }
}
