//! A match being played, by any mix of people and the CPU.

use std::sync::Arc;

use super::verdict::{Verdict, Watchdog};
use crate::cpu::Cpu;
use crate::fight::event::Observer;
use crate::fight::setup::Setup;
use crate::fight::{Fight, Inputs};

/// A copy of it is a snapshot.
#[derive(Clone, Debug)]
pub struct Bout {
    pub fight: Fight,
    cpu: Cpu,
    watchdog: Watchdog,
}

impl Bout {
    pub fn new(setup: impl Into<Arc<Setup>>) -> Self {
        let fight = Fight::new(setup);
        Self { cpu: Cpu::new(&fight.setup), fight, watchdog: Watchdog::default() }
    }

    /// Plays one tick. The CPU's players ignore their `inputs`; the result is what was played, for a replay.
    pub fn step(&mut self, mut inputs: Inputs, observer: Option<&mut Observer>) -> Inputs {
        self.cpu.choose(&self.fight.world, &mut inputs);
        self.fight.step(&inputs, observer);
        inputs
    }

    /// Where nobody is there to give up on a round that never ends, call this after every tick.
    pub fn watch(&mut self) {
        self.watchdog.follow(&self.fight);
    }

    pub fn is_over(&self) -> bool {
        self.fight.is_over() || self.watchdog.has_given_up()
    }

    /// Of a match that is over.
    pub fn verdict(&self) -> Verdict {
        self.watchdog.verdict(&self.fight)
    }

    /// Plays to the end with nobody at the keys, and calls `after_tick` with what each tick played.
    pub fn play_out(&mut self, mut after_tick: impl FnMut(&mut Fight, &Inputs)) -> Verdict {
        while !self.is_over() {
            let inputs = self.step(Inputs::default(), None);
            after_tick(&mut self.fight, &inputs);
            self.watch();
        }
        self.verdict()
    }

    /// Saves or restores a snapshot, without allocating once the buffers have grown.
    pub fn copy_from(&mut self, source: &Self) {
        if !Arc::ptr_eq(&self.fight.setup, &source.fight.setup) {
            self.fight.setup = source.fight.setup.clone();
        }
        self.fight.world.clone_from(&source.fight.world);
        self.cpu.copy_from(&source.cpu);
        self.watchdog = source.watchdog;
    }
}
