//! A sound file whose sounds are decoded when first played.

use std::collections::HashMap;
use std::io::Cursor;
use std::sync::OnceLock;

use kira::Frame;
use kira::sound::static_sound::StaticSoundData;

use crate::format::file::Place;
use crate::format::problem::LoadError;
use crate::format::snd::{SoundFile, Wave};

/// The default has no sounds.
#[derive(Debug, Default)]
pub struct Sounds {
    file: SoundFile,
    decoded: HashMap<[i32; 2], OnceLock<Option<StaticSoundData>>>,
}

impl Sounds {
    pub fn load(place: &Place) -> Result<Self, LoadError> {
        SoundFile::load(place).map(Self::new)
    }

    pub fn new(file: SoundFile) -> Self {
        Self { decoded: file.numbers().into_iter().map(|number| (number, OnceLock::new())).collect(), file }
    }

    pub(super) fn get(&self, number: [i32; 2]) -> Option<&StaticSoundData> {
        self.decoded.get(&number)?.get_or_init(|| decode(self.file.sound(number)?)).as_ref()
    }
}

/// A whole WAV, MP3 or Ogg file, unless it is silent or damaged.
pub(super) fn decode(file: &[u8]) -> Option<StaticSoundData> {
    let sound = match Wave::parse(file) {
        Some(wave) => StaticSoundData {
            sample_rate: wave.sample_rate,
            frames: wave.frames().map(|[left, right]| Frame::new(left, right)).collect(),
            settings: Default::default(),
            slice: None,
        },
        None => StaticSoundData::from_cursor(Cursor::new(file)).ok()?,
    };
    // The mixer's work grows with the rate, so an absurd one would stall it.
    (!sound.frames.is_empty() && (1..=384_000).contains(&sound.sample_rate)).then_some(sound)
}
