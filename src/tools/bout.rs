//! A match being played, by any mix of people and the CPU.

use std::sync::Arc;

use super::verdict::{Verdict, Watchdog};
use crate::cpu::Cpu;
use crate::fight::event::Observer;
use crate::fight::setup::Setup;
use crate::fight::{Fight, Inputs};

#[derive(Clone, Debug)]
pub struct Bout {
    pub fight: Fight,
    cpu: Cpu,
}

impl Bout {
    pub fn new(setup: impl Into<Arc<Setup>>) -> Self {
        let fight = Fight::new(setup);
        Self { cpu: Cpu::new(&fight.setup), fight }
    }

    /// Plays one tick. The CPU's players ignore their `inputs`; the result is what was played, for a replay.
    pub fn step(&mut self, mut inputs: Inputs, observer: Option<&mut Observer>) -> Inputs {
        self.cpu.choose(&self.fight.world, &mut inputs);
        self.fight.step(&inputs, observer);
        inputs
    }

    /// Plays to the end with nobody at the keys, and calls `after_tick` with what each tick played.
    pub fn play_out(&mut self, mut after_tick: impl FnMut(&mut Fight, &Inputs)) -> Verdict {
        let mut watchdog = Watchdog::default();
        while !self.fight.is_over() {
            let inputs = self.step(Inputs::default(), None);
            after_tick(&mut self.fight, &inputs);
            if let Some(stall) = watchdog.check(&self.fight) {
                return Verdict::forfeited(&self.fight, stall);
            }
        }
        Verdict::of(&self.fight)
    }
}
