//! A match's result with who played it and where, as `match` prints it.

use std::fmt;

use serde::Serialize;

use super::verdict::{Verdict, team_names};
use crate::content::claim::OutputKind;
use crate::fight::world::setup::Setup;

pub const LOG: OutputKind = OutputKind { name: "a log of results", mark: b"\n{\"winner\":" };

#[derive(Serialize)]
pub struct Summary<'a> {
    #[serde(flatten)]
    verdict: &'a Verdict,
    seed: u32,
    players: [String; 2],
    stage: String,
}

impl<'a> Summary<'a> {
    pub fn new(setup: &Setup, verdict: &'a Verdict) -> Self {
        Self { verdict, seed: setup.seed, players: team_names(setup), stage: setup.stage.name() }
    }

    pub fn json_line(&self) -> String {
        serde_json::to_string(self).unwrap_or_default() + "\n"
    }
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { verdict, seed, players: players @ [left, right], stage } = self;
        write!(formatter, "{left} vs {right} at {stage}, seed {seed}\n{}", verdict.report(players))
    }
}
