//! Replays: a match's set-up and inputs, with a checksum of what each tick led to.

mod file;
pub mod gif;
pub mod video;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

pub use self::file::{OUTPUT, check_length, check_rules};
use super::checksum::Checksum;
use super::game::GameOptions;
use super::trace;
use super::verdict::Verdict;
use super::watchdog::Watchdog;
use crate::content::claim::Claim;
use crate::fight::world::setup::Setup;
use crate::fight::{Fight, Inputs};
use crate::format::problem::LoadError;

/// Nine hours of play. Each tick takes 160 bytes of memory, and little more than one in the file.
pub const MAX_TICKS: usize = 2_000_000;

/// Keeps what a match's ticks played, from its first.
#[derive(Clone, Debug, Default)]
pub struct Recorder {
    inputs: Vec<Inputs>,
    checksums: Vec<u32>,
    checksum: Checksum,
}

impl Recorder {
    /// Call it after every tick. After a rewind it forgets the ticks that were undone.
    pub fn record(&mut self, fight: &Fight, inputs: &Inputs) {
        self.truncate((fight.world.time as usize).saturating_sub(1));
        self.inputs.push(*inputs);
        self.checksums.push(self.checksum.after(self.checksums.last().copied().unwrap_or(0), &fight.world));
    }

    pub fn truncate(&mut self, ticks: usize) {
        self.inputs.truncate(ticks);
        self.checksums.truncate(ticks);
    }

    /// What was played on a recorded tick, and the checksum after it.
    pub fn tick(&self, tick: usize) -> (&Inputs, u32) {
        (&self.inputs[tick], self.checksums[tick])
    }

    pub fn save(&self, setup: &Setup, claim: &Claim) -> Result<(), LoadError> {
        file::write(setup, &self.inputs, &self.checks(), claim)
    }

    pub fn into_replay(self, setup: Arc<Setup>) -> Replay {
        Replay { setup, checks: self.checks(), inputs: self.inputs, changes: Vec::new() }
    }

    fn checks(&self) -> Checks {
        let bytes = self.checksums.iter().map(|&checksum| checksum as u8).collect();
        Checks { bytes, last: self.checksums.last().copied().unwrap_or(0), are_of_rows: false }
    }
}

/// The running checksum's low byte on every tick, and all of it on the last. As it runs on, a difference that one
/// byte misses shows on the next.
#[derive(Clone, Debug)]
struct Checks {
    bytes: Vec<u8>,
    last: u32,
    /// Version 1 has the checksum of the trace, and not of the state.
    are_of_rows: bool,
}

fn checksum_of_rows(so_far: u32, fight: &mut Fight) -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(so_far);
    hasher.update(trace::tick_rows(fight).as_bytes());
    hasher.finalize()
}

/// A replay with its content loaded.
#[derive(Clone, Debug)]
pub struct Replay {
    pub setup: Arc<Setup>,
    /// By tick.
    pub inputs: Vec<Inputs>,
    /// The content that is not what it was when this was recorded, a sentence for each file.
    pub changes: Vec<String>,
    checks: Checks,
}

/// The first tick that does not play as it was recorded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Divergence(pub usize);

impl fmt::Display for Divergence {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "the match differs from its recording from tick {} on", self.0)
    }
}

impl Replay {
    /// Content that has moved is looked for beside the replay and in the game folder.
    pub fn open(path: &Path, game: &GameOptions) -> Result<Self, LoadError> {
        file::read(path, game)
    }

    /// Plays it all. There is no verdict if the recording stops before the match does.
    pub fn verify(&self) -> Result<Option<Verdict>, Divergence> {
        let (mut fight, mut watchdog) = (Fight::new(self.setup.clone()), Watchdog::default());
        let (mut running, mut checksum) = (0, Checksum::default());
        for (tick, (inputs, &expected)) in self.inputs.iter().zip(&self.checks.bytes).enumerate() {
            fight.step(inputs, None);
            running = if self.checks.are_of_rows {
                checksum_of_rows(running, &mut fight)
            } else {
                checksum.after(running, &fight.world)
            };
            if running as u8 != expected || tick + 1 == self.inputs.len() && running != self.checks.last {
                return Err(Divergence(tick));
            }
            watchdog.follow(&fight);
        }
        Ok((fight.is_over() || watchdog.has_given_up()).then(|| watchdog.verdict(&fight)))
    }
}
