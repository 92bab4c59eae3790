//! Records the sound of a match as a WAV file, from the mixer that the window uses.

use std::io::BufWriter;

use hound::{SampleFormat, WavSpec, WavWriter};
use tempfile::NamedTempFile;

use super::mixer::Mixer;
use super::offline::Offline;
use super::soundtrack::Soundtrack;
use crate::content::claim::OutputKind;
use crate::content::output::ScratchFile;
use crate::fight::Fight;
use crate::fight::event::Event;
use crate::fight::world::setup::Setup;
use crate::format::problem::{LoadError, Problem};

const SAMPLE_RATE: u32 = 44_100;
const SAMPLES_PER_TICK: usize = 2 * SAMPLE_RATE as usize / 60;
/// Six hours. A WAV file holds 4 GiB.
const MAX_TICKS: usize = 6 * 60 * 60 * 60;

pub struct Tape {
    soundtrack: Soundtrack,
    mixer: Mixer<Offline>,
    writer: WavWriter<BufWriter<ScratchFile>>,
    file: NamedTempFile,
}

impl Tape {
    pub const OUTPUT: OutputKind = OutputKind { name: "a WAV file", mark: b"WAVEfmt " };

    /// For so many ticks that are kept.
    pub fn new(setup: &Setup, ticks: usize) -> Result<Self, LoadError> {
        if ticks > MAX_TICKS {
            return Err(failure(format!("{ticks} ticks are more than the limit of {MAX_TICKS}")));
        }
        let (mut soundtrack, mut mixer) = (Soundtrack::new(setup), Mixer::offline(SAMPLE_RATE));
        if let Some(Err(error)) = soundtrack.music.as_ref().map(|music| mixer.play_music(music)) {
            soundtrack.problems.push(error.into_warning("missing-music"));
        }
        let format =
            WavSpec { channels: 2, sample_rate: SAMPLE_RATE, bits_per_sample: 16, sample_format: SampleFormat::Int };
        let file = NamedTempFile::new().map_err(failure)?;
        Ok(Self { soundtrack, mixer, writer: WavWriter::create(file.path(), format).map_err(failure)?, file })
    }

    /// What could not be loaded, and is silent.
    pub fn problems(&self) -> &[Problem] {
        &self.soundtrack.problems
    }

    /// Call it after every tick, so that what began before the first one that `is_kept` is still heard.
    pub fn follow(&mut self, fight: &Fight, events: &[Event], is_kept: bool) -> Result<(), LoadError> {
        let mut samples = [0.0; SAMPLES_PER_TICK];
        self.soundtrack.play(fight, events, &mut self.mixer);
        self.mixer.render(&mut samples);
        let mut kept = samples.into_iter().filter(|_| is_kept);
        kept.try_for_each(|sample| self.writer.write_sample((sample * 32_768.0).round() as i16)).map_err(failure)
    }

    pub fn finish(self) -> Result<NamedTempFile, LoadError> {
        self.writer.finalize().map(|()| self.file).map_err(failure)
    }
}

fn failure(cause: impl std::fmt::Display) -> LoadError {
    LoadError::in_file("the sound", format!("cannot be recorded: {cause}"))
}
