//! An online match as one side has it: the fight, and the record of it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::content::claim::Claim;
use crate::fight::event::{Event, Observer};
use crate::fight::world::setup::Setup;
use crate::fight::{Fight, Input, Inputs};
use crate::format::cmd::Keys;
use crate::format::problem::LoadError;
use crate::script::commands::CommandSet;
use crate::session::bout::Bout;
use crate::session::replay::{MAX_TICKS, Recorder};
use crate::session::verdict::Verdict;

/// An `Input` as it is sent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Press {
    pub keys: u16,
    pub commands: [u64; 4],
}

impl From<Input> for Press {
    fn from(input: Input) -> Self {
        Self { keys: input.keys.bits(), commands: input.commands.words() }
    }
}

/// What whoever shows the match is told.
pub enum Moment<'a> {
    /// The ticks after this state were played with a wrong guess. They are played again at once.
    WentBack(&'a Fight),
    Played(&'a Fight, &'a [Event]),
}

pub struct Contest {
    pub(super) bout: Bout,
    pub(super) recorder: Recorder,
    observer: Observer,
    /// The ticks that were played with both sides' real inputs.
    pub confirmed: usize,
    pub rollbacks: u32,
}

impl Contest {
    pub(super) fn new(setup: Setup) -> Self {
        let (recorder, observer) = (Recorder::default(), Observer::default());
        Self { bout: Bout::new(setup), recorder, observer, confirmed: 0, rollbacks: 0 }
    }

    pub fn fight(&self) -> &Fight {
        &self.bout.fight
    }

    pub fn setup(&self) -> &Arc<Setup> {
        &self.bout.fight.setup
    }

    pub(super) fn step(&mut self, presses: [Press; 2], audience: &mut dyn FnMut(Moment)) {
        if self.is_over() {
            return;
        }
        let (mut inputs, entrants) = (Inputs::default(), &self.bout.fight.setup.entrants);
        for ((input, press), entrant) in inputs.iter_mut().zip(presses).zip(entrants) {
            input.keys = Keys::from_bits_truncate(press.keys);
            // A person has only keys.
            if entrant.ai_level > 0 {
                input.commands = CommandSet::of_words(press.commands);
            }
        }
        let is_unattended = entrants.iter().all(|entrant| entrant.ai_level > 0);
        self.observer.events.clear();
        self.bout.fight.step(&inputs, Some(&mut self.observer));
        if is_unattended {
            self.bout.watch();
        }
        self.recorder.record(&self.bout.fight, &inputs);
        audience(Moment::Played(&self.bout.fight, &self.observer.events));
    }

    fn is_over(&self) -> bool {
        self.bout.is_over() || self.played() >= MAX_TICKS
    }

    pub(super) fn played(&self) -> usize {
        self.bout.fight.world.time as usize
    }

    /// Whether it is over, and no rollback can change that.
    pub fn is_decided(&self) -> bool {
        self.is_over() && self.confirmed == self.played()
    }

    pub fn verdict(&self) -> Verdict {
        self.bout.verdict()
    }

    /// After the last confirmed tick. It runs on from the first.
    pub fn checksum(&self) -> u32 {
        self.confirmed.checked_sub(1).map_or(0, |last| self.recorder.tick(last).1)
    }

    /// Of the confirmed ticks.
    pub fn save_replay(&self, claim: &Claim) -> Result<(), LoadError> {
        let mut recorder = self.recorder.clone();
        recorder.truncate(self.confirmed);
        recorder.save(self.setup(), claim)
    }
}
