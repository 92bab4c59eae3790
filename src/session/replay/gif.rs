//! Draws a stretch of a replay as an animated GIF.

use std::ops::Range;

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use rayon::prelude::*;

use super::Replay;
use crate::content::claim::{Claim, OutputKind};
use crate::fight::Fight;
use crate::format::problem::LoadError;
use crate::render::{Canvas, Renderer};
use crate::session::verdict::Verdict;

pub const OUTPUT: OutputKind = OutputKind { name: "a GIF", mark: b"GIF89a" };

const WIDTH: u16 = 320;
/// Twenty frames a second is the most that GIF's hundredths of a second give exactly.
const TICKS_PER_FRAME: u32 = 3;
const HUNDREDTHS_PER_FRAME: u16 = 5;
/// The ticks shown before the deciding blow, and after it.
const LEAD_IN: u32 = 420;
const LEAD_OUT: u32 = 180;
/// From 1 for the best colours to 30 for the quickest.
const QUANTISING_SPEED: i32 = 20;
/// Frames wait in memory to have their colours chosen together, on all cores.
const BATCH: usize = 64;

/// Without `ticks` it shows the ten seconds around the end of the last round.
pub fn write(replay: &Replay, verdict: &Verdict, ticks: Option<Range<u32>>, claim: &Claim) -> Result<(), LoadError> {
    let failure = |error: &dyn std::fmt::Display| LoadError::in_file(claim.path().display(), error);
    let climax = verdict.rounds.last().filter(|_| verdict.forfeit.is_none()).map_or(verdict.ticks, |round| round.tick);
    let ticks = ticks.unwrap_or(climax.saturating_sub(LEAD_IN)..climax.saturating_add(LEAD_OUT));
    if ticks.is_empty() || ticks.start as usize >= replay.inputs.len() {
        return Err(failure(&format!("nothing to draw: the match has {} ticks", replay.inputs.len())));
    }
    let height = replay.setup.rules.screen_height.clamp(1.0, 1000.0).round() as u16;
    let mut canvas = Canvas::new(WIDTH.into(), height.into());
    let (mut fight, mut renderer) = (Fight::new(replay.setup.clone()), Renderer::new(&replay.setup)?);
    let mut film = Film::new(height).map_err(|error| failure(&error))?;
    for (tick, inputs) in (0..ticks.end).zip(&replay.inputs) {
        fight.step(inputs, None);
        renderer.follow(&fight);
        if tick.checked_sub(ticks.start).is_some_and(|shown| shown % TICKS_PER_FRAME == 0) {
            renderer.draw(&fight, &mut canvas);
            film.add(canvas.rgba()).map_err(|error| failure(&error))?;
        }
    }
    claim.write(&film.finish().map_err(|error| failure(&error))?)
}

struct Film {
    encoder: Encoder<Vec<u8>>,
    height: u16,
    shown: Vec<u8>,
    waiting: Vec<Vec<u8>>,
}

impl Film {
    fn new(height: u16) -> Result<Self, gif::EncodingError> {
        let mut encoder = Encoder::new(Vec::new(), WIDTH, height, &[])?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(Self { encoder, height, shown: Vec::new(), waiting: Vec::new() })
    }

    /// Pixels that have not changed become transparent, which takes next to no room.
    fn add(&mut self, rgba: &[u8]) -> Result<(), gif::EncodingError> {
        let mut changed = rgba.to_vec();
        let pairs = changed.chunks_exact_mut(4).zip(self.shown.chunks_exact(4));
        pairs.filter(|(new, old)| new == old).for_each(|(new, _)| new.fill(0));
        rgba.clone_into(&mut self.shown);
        self.waiting.push(changed);
        if self.waiting.len() < BATCH { Ok(()) } else { self.flush() }
    }

    fn flush(&mut self) -> Result<(), gif::EncodingError> {
        let frames = self.waiting.par_drain(..).map(|mut rgba| {
            let mut frame = Frame::from_rgba_speed(WIDTH, self.height, &mut rgba, QUANTISING_SPEED);
            (frame.delay, frame.dispose) = (HUNDREDTHS_PER_FRAME, DisposalMethod::Keep);
            frame
        });
        frames.collect::<Vec<_>>().iter().try_for_each(|frame| self.encoder.write_frame(frame))
    }

    fn finish(mut self) -> Result<Vec<u8>, gif::EncodingError> {
        self.flush()?;
        self.encoder.into_inner()
    }
}
