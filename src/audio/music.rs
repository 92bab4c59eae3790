//! Music: a file that is decoded as it plays, in a loop.

use std::sync::Arc;

use kira::Frame;

use super::midi;
use super::recording::Recording;
use super::stream::Stream;
use crate::content::place::Place;
use crate::content::search::Referrer;
use crate::format::problem::LoadError;
use crate::format::text::{Section, section};
use crate::script::stage::Stage;

const NO_SOUND: &str = "there is no sound in it";

/// An MP3, Ogg, WAV or MIDI file, which usually plays in a loop.
#[derive(Clone, Debug)]
pub struct Music {
    pub file: Place,
    /// 1 is as recorded.
    pub volume: f32,
    /// In samples.
    loop_start: usize,
    loop_end: Option<usize>,
    repeats: bool,
}

impl Music {
    pub fn new(file: Place) -> Self {
        Self { file, volume: 1.0, loop_start: 0, loop_end: None, repeats: true }
    }

    pub(super) fn open(&self) -> Result<Stream, LoadError> {
        let file = self.file.read()?;
        if file.starts_with(midi::SIGNATURE) {
            return Ok(Stream::new(midi::play(&self.file, &file, self.repeats)?, midi::SAMPLE_RATE));
        }
        let opened = Loop::of(file.into(), self.loop_start, self.loop_end);
        let pieces = Loop { repeats: self.repeats, ..opened.map_err(|cause| LoadError::in_file(&self.file, cause))? };
        let sample_rate = pieces.recording.sample_rate;
        Ok(Stream::new(Box::new(pieces.fuse().flatten()), sample_rate))
    }

    /// With the keys of a section that start with `prefix`, such as `title.bgm.volume`.
    pub fn with_settings(file: Place, settings: &Section, prefix: &str, repeats: bool) -> Self {
        let key = |name: &str| format!("{prefix}{name}");
        let samples = |name| usize::try_from(settings.number::<i32>(&key(name))?).ok();
        Self {
            file,
            volume: settings.number(&key("volume")).unwrap_or(100.0) / 100.0,
            loop_start: samples("loopstart").unwrap_or(0),
            loop_end: samples("loopend"),
            repeats: settings.number(&key("loop")).unwrap_or(repeats),
        }
    }
}

pub fn stage_music(stage: &Stage) -> Option<Result<Music, LoadError>> {
    let sections = stage.text.sections();
    let settings = section(&sections, "music");
    let file = Referrer::alone(&stage.definition, &stage.text).named(settings, "bgmusic")?;
    Some(file.map(|file| Music { repeats: true, ..Music::with_settings(file, settings, "bgm", true) }))
}

/// A recording that repeats where its data ends, since the length in a file's header may be wrong.
pub struct Loop {
    recording: Recording,
    start: usize,
    end: usize,
    /// The frames before this one are passed over.
    resumes_at: usize,

    repeats: bool,
}

impl Loop {
    /// Loop points that make no sense are ignored.
    pub fn of(file: Arc<[u8]>, start: usize, end: Option<usize>) -> Result<Self, String> {
        let (mut recording, end) = (Recording::open(file)?, end.filter(|&end| end > 0).unwrap_or(usize::MAX));
        recording.next().ok_or(NO_SOUND)?;
        Ok(Self { recording: recording.reopened_before(0)?, start, end, resumes_at: 0, repeats: true })
    }

    fn next_in_this_pass(&mut self) -> Option<Vec<Frame>> {
        loop {
            let mut piece = self.recording.next()?;
            let first = Some(self.recording.position - piece.len()).filter(|&first| first < self.end)?;
            piece.truncate(self.end - first);
            piece.drain(..self.resumes_at.saturating_sub(first).min(piece.len()));
            if !piece.is_empty() {
                return Some(piece);
            }
        }
    }

    fn resume_at(&mut self, frame: usize) -> Option<Vec<Frame>> {
        (self.recording, self.resumes_at) = (self.recording.reopened_before(frame).ok()?, frame);
        self.next_in_this_pass()
    }
}

impl Iterator for Loop {
    type Item = Vec<Frame>;

    fn next(&mut self) -> Option<Vec<Frame>> {
        let piece = self.next_in_this_pass();
        if piece.is_some() || !self.repeats {
            return piece;
        }
        self.resume_at(self.start).or_else(|| {
            self.start = 0;
            self.resume_at(0)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::samples;

    fn play(file: &[u8], start: usize, end: Option<usize>, frames: usize) -> Vec<f32> {
        Loop::of(file.into(), start, end).unwrap().flatten().take(frames).map(|frame| frame.left).collect()
    }

    #[test]
    fn music_repeats_between_its_loop_points_if_they_make_sense() {
        for file in
            [samples::wave(&[128, 129, 130, 131]), samples::real_wave(&[0.0, 1.0, 2.0, 3.0].map(|step| step / 128.0))]
        {
            let steps =
                |start, end| play(&file, start, end, 7).iter().map(|sample| (sample * 128.0) as u8).collect::<Vec<_>>();
            assert_eq!(steps(1, Some(3)), [0, 1, 2, 1, 2, 1, 2]);
            assert_eq!(steps(2, Some(99)), [0, 1, 2, 3, 2, 3, 2]);
            assert_eq!(steps(99, Some(0)), [0, 1, 2, 3, 0, 1, 2]);
            assert_eq!(steps(3, Some(2)), [0, 1, 0, 1, 0, 1, 0]);
        }
    }

    #[test]
    fn an_ogg_file_resumes_at_the_very_sample() {
        let file = Place::bundled().find("stages/shrine.ogg").unwrap().read().unwrap();
        let played = play(&file, 50_000, Some(60_000), 70_000);
        assert!(played[50_000..60_000] == played[60_000..] && played[60_000..].iter().any(|&sample| sample > 0.01));
    }

    #[test]
    fn a_file_that_is_cut_short_repeats_what_it_has() {
        let whole = include_bytes!("../../tests/fixtures/tone.mp3");
        let cut = &whole[..whole.len() * 3 / 4];
        let length = Recording::open(cut.into()).unwrap().flatten().count();
        let played = play(cut, 0, None, 2 * length);
        assert!(played[..length] == played[length..] && played.iter().any(|&sample| sample > 0.1));
    }

    #[test]
    fn a_file_with_no_sound_is_named() {
        let error = Music::new(Place::bundled().find("data/fight.def").unwrap()).open().err().unwrap();
        assert!(error.to_string().ends_with("fight.def: not playable as MP3, Ogg Vorbis or WAV"));
        assert_eq!(Loop::of(samples::wave(&[]).into(), 0, None).err().unwrap(), NO_SOUND);
    }
}
