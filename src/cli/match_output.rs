//! What is printed and written of one match.

use std::path::PathBuf;
use std::process::ExitCode;

use super::Outcome;
use super::video::{VideoFlags, film};
use crate::content::claim::{Claim, keep_apart};
use crate::fight::event::{Detail, Observer};
use crate::fight::world::setup::Setup;
use crate::format::problem::LoadError;
use crate::report::terminal;
use crate::session::bout::Bout;
use crate::session::replay::video::Video;
use crate::session::replay::{self, Recorder, gif};
use crate::session::summary::{LOG, Summary};
use crate::session::warnings::Warnings;

#[derive(clap::Args)]
pub struct Output {
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    /// Write a replay of the match
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// Write the match's last seconds as an animated picture
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,
    #[command(flatten)]
    video: VideoFlags,
    /// Append the result to this file, as a line of JSON
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
}

pub struct Claimed {
    json: bool,
    pub replay: Option<Claim>,
    gif: Option<Claim>,
    video: Option<Video>,
    pub log: Option<Claim>,
}

impl Output {
    pub fn claim(&self, setup: &Setup) -> Result<Claimed, LoadError> {
        keep_apart(&[&self.replay, &self.gif, &self.video.video, &self.log])?;
        self.replay
            .iter()
            .chain(&self.gif)
            .chain(&self.video.video)
            .try_for_each(|path| replay::check_rules(&setup.rules, path))?;
        let (replay, gif, log) =
            (replay::OUTPUT.claim_any(&self.replay)?, gif::OUTPUT.claim_any(&self.gif)?, LOG.claim_any(&self.log)?);
        Ok(Claimed { json: self.json, replay, gif, video: self.video.claim()?, log })
    }
}

impl Claimed {
    /// Whether nothing is asked for that only a match without a window gives.
    pub fn suits_a_window(&self) -> bool {
        !self.json && self.gif.is_none() && self.video.is_none()
    }

    /// Plays the match unseen.
    pub fn play(&self, setup: Setup) -> Outcome {
        let (mut bout, mut recorder) = (Bout::new(setup), Recorder::default());
        let (mut observer, mut warnings) = (Observer::new(Detail::Warnings), Warnings::default());
        let recorded =
            self.replay.as_ref().or(self.gif.as_ref()).map(Claim::path).or(self.video.as_ref().map(Video::path));
        while !bout.is_over() {
            observer.events.clear();
            let inputs = bout.step(Default::default(), Some(&mut observer));
            warnings.follow(bout.fight.world.time as u32 - 1, &bout.fight, &observer.events);
            bout.watch();
            if let Some(path) = recorded {
                replay::check_length(bout.fight.world.time as usize, path)?;
                recorder.record(&bout.fight, &inputs);
            }
        }
        warnings.summary().for_each(terminal::warn);
        let (verdict, setup) = (bout.verdict(), bout.fight.setup);
        let summary = Summary::new(&setup, &verdict);
        // The result is printed even if a file cannot be written, and the files even if the result cannot.
        let printed = terminal::print(if self.json { summary.json_line() } else { summary.to_string() });
        self.log.iter().try_for_each(|log| log.append(&summary.json_line()))?;
        self.replay.iter().try_for_each(|claim| recorder.save(&setup, claim))?;
        let replay = recorder.into_replay(setup);
        self.gif.iter().try_for_each(|claim| gif::write(&replay, &verdict, None, claim))?;
        self.video.iter().try_for_each(|video| film(video, &replay, None))?;
        printed?;
        Ok(ExitCode::SUCCESS)
    }
}
