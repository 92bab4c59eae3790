//! Writes a replay as an MP4 file with its sound, through an installed ffmpeg.

use std::io::{self, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::NamedTempFile;

use super::Replay;
use crate::audio::Tape;
use crate::content::claim::{Claim, OutputKind};
use crate::fight::Fight;
use crate::fight::event::Observer;
use crate::format::problem::{LoadError, Problem};
use crate::render::{Canvas, Renderer};
use crate::script::character::GAME_WIDTH;

const OUTPUT: OutputKind = OutputKind { name: "an MP4 video", mark: b"ftypisom" };
const USUAL_HEIGHT: usize = 720;
const INSTALLING: &str = "`sudo apt install ffmpeg`, `brew install ffmpeg` or `winget install ffmpeg`";
/// What phones and browsers play: even sides, and colour at half the resolution.
const ENCODING: &str = "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709 -colorspace bt709 \
    -pix_fmt yuv420p -crf 18 -preset veryfast -b:a 192k -movflags +faststart -f mp4 -y";

pub struct Video {
    claim: Claim,
    size: Option<[usize; 2]>,
}

impl Video {
    /// Fails at once if there is no ffmpeg.
    pub fn claim(path: &Option<PathBuf>, size: Option<[usize; 2]>) -> Result<Option<Self>, LoadError> {
        let Some(claim) = OUTPUT.claim_any(path)? else { return Ok(None) };
        let video = Self { claim, size };
        let absent = |_| video.failure(format!("a video needs ffmpeg on the PATH; install it with {INSTALLING}"));
        Command::new("ffmpeg").arg("-version").output().map_err(absent)?;
        Ok(Some(video))
    }

    pub fn path(&self) -> &Path {
        self.claim.path()
    }

    /// Without `ticks` it shows them all. Gives what could not be loaded, and is left out.
    pub fn write(&self, replay: &Replay, ticks: Option<Range<u32>>) -> Result<Vec<Problem>, LoadError> {
        let (length, Range { start, end }) = (replay.inputs.len(), ticks.unwrap_or(0..u32::MAX));
        let ticks = start as usize..length.min(end as usize);
        if ticks.is_empty() {
            return Err(self.failure(format!("nothing to draw: the match has {length} ticks")));
        }
        let (mut renderer, tape) = (Renderer::new(&replay.setup)?, Tape::new(&replay.setup, ticks.len())?);
        let problems = [&renderer.problems, tape.problems()].concat();
        let sound = record(replay, tape, &ticks)?;
        let width = USUAL_HEIGHT as f64 * GAME_WIDTH / replay.setup.rules.screen_height;
        let [width, height] = self.size.unwrap_or([width.round() as usize, USUAL_HEIGHT]);
        let (mut canvas, mut fight) = (Canvas::new(width, height), Fight::new(replay.setup.clone()));
        let made = encode(canvas.size(), sound.path(), |frames| {
            for (tick, inputs) in replay.inputs[..ticks.end].iter().enumerate() {
                fight.step(inputs, None);
                renderer.follow(&fight);
                if tick >= ticks.start {
                    renderer.draw(&fight, &mut canvas);
                    frames.write_all(canvas.rgba())?;
                }
            }
            Ok(())
        });
        self.claim.copy(made.map_err(|error| self.failure(error))?.path()).map(|()| problems)
    }

    fn failure(&self, cause: impl std::fmt::Display) -> LoadError {
        LoadError::in_file(self.path().display(), cause)
    }
}

fn record(replay: &Replay, mut tape: Tape, ticks: &Range<usize>) -> Result<NamedTempFile, LoadError> {
    let (mut fight, mut observer) = (Fight::new(replay.setup.clone()), Observer::default());
    for (tick, inputs) in replay.inputs[..ticks.end].iter().enumerate() {
        observer.events.clear();
        fight.step(inputs, Some(&mut observer));
        tape.follow(&fight, &observer.events, tick >= ticks.start)?;
    }
    tape.finish()
}

fn encode(
    [width, height]: [usize; 2],
    sound: &Path,
    draw: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<NamedTempFile> {
    // Its complaints go to a file, since a pipe that nobody reads would stop it.
    let (made, complaints) = (NamedTempFile::new()?, NamedTempFile::new()?);
    let inputs = format!("-v error -f rawvideo -pix_fmt rgba -s {width}x{height} -framerate 60 -i - -f wav -i");
    let mut command = Command::new("ffmpeg");
    command.args(inputs.split(' ')).arg(sound).args(ENCODING.split(' ')).arg(made.path());
    let mut ffmpeg = command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(complaints.reopen()?).spawn()?;
    let drawn = ffmpeg.stdin.take().map_or(Ok(()), |mut frames| draw(&mut frames));
    if ffmpeg.wait()?.success() {
        return drawn.map(|()| made);
    }
    let complaints = io::read_to_string(complaints)?;
    Err(io::Error::other(format!("ffmpeg failed: {}", complaints.trim())))
}
