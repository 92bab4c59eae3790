//! A sound file whose sounds are decoded when first played.

use std::collections::HashMap;
use std::sync::OnceLock;

use kira::sound::static_sound::StaticSoundData;

use super::recording::Recording;
use crate::content::place::Place;
use crate::format::limit::Allowance;
use crate::format::problem::LoadError;
use crate::format::snd::SoundFile;

/// Three minutes at 44.1 kHz. Plain WAV files, which real content has, fit in what their own size adds.
const LEAST_ALLOWANCE: usize = 64 << 20;

/// The default has no sounds.
#[derive(Debug, Default)]
pub struct Sounds {
    file: SoundFile,
    decoded: HashMap<[i32; 2], OnceLock<Option<StaticSoundData>>>,
    allowance: Allowance,
}

impl Sounds {
    pub fn load(place: &Place) -> Result<Self, LoadError> {
        place.read_sounds().map(Self::new)
    }

    pub fn new(file: SoundFile) -> Self {
        let decoded = file.numbers().into_iter().map(|number| (number, OnceLock::new())).collect();
        Self { decoded, allowance: Allowance::new(LEAST_ALLOWANCE, file.bytes()), file }
    }

    /// A sound, unless it is missing, empty, damaged or past the file's allowance.
    pub(super) fn get(&self, number: [i32; 2]) -> Option<&StaticSoundData> {
        self.decoded.get(&number)?.get_or_init(|| self.decode(self.file.sound(number)?)).as_ref()
    }

    fn decode(&self, file: &[u8]) -> Option<StaticSoundData> {
        self.allowance.spend(file.len()).ok()?;
        let (recording, mut frames) = (Recording::open(file.into()).ok()?, Vec::new());
        let sample_rate = recording.sample_rate;
        for piece in recording {
            self.allowance.spend(size_of_val(&piece[..])).ok()?;
            frames.extend(piece);
        }
        let sound = StaticSoundData { sample_rate, frames: frames.into(), settings: Default::default(), slice: None };
        (!sound.frames.is_empty()).then_some(sound)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::samples;

    #[test]
    fn a_sound_past_the_allowance_is_silent() {
        let file = SoundFile::parse(samples::sounds(&vec![samples::wave(&[0; 100]); 3]).into()).unwrap();
        let sounds = Sounds { allowance: Allowance::new(2000, &[]), ..Sounds::new(file) };
        assert_eq!([0, 1, 2].map(|number| sounds.get([0, number]).is_some()), [true, true, false]);
    }
}
