//! The match. A tick is a pure function of the match and the inputs; `tick.rs` is the place to start reading.

pub mod actor;
mod commands;
pub mod event;
pub mod hit;
pub mod machine;
pub mod movement;
pub mod objects;
pub mod platforms;
pub mod round;
#[cfg(test)]
mod sample;
pub mod show;
mod tick;
pub mod world;

use std::sync::Arc;

use self::event::Observer;
use self::tick::{Scratch, Tick};
use self::world::World;
use self::world::setup::Setup;
use self::world::slot::{PLAYER_SLOTS, Side, Slot};
use crate::format::cmd::Keys;
use crate::script::commands::CommandSet;
use crate::script::expression::Expression;
use crate::script::value::Value;

/// What one player does on one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Input {
    pub(crate) keys: Keys,
    /// Commands made true without their keys, as M.U.G.E.N's CPU does.
    pub(crate) commands: CommandSet,
}

impl From<Keys> for Input {
    fn from(keys: Keys) -> Self {
        Self { keys, commands: CommandSet::default() }
    }
}

/// For p1, p2, p3 and p4.
pub type Inputs = [Input; PLAYER_SLOTS];

#[derive(Clone, Debug)]
pub struct Fight {
    pub setup: Arc<Setup>,
    pub world: World,
    scratch: Scratch,
}

impl Fight {
    pub fn new(setup: impl Into<Arc<Setup>>) -> Self {
        let setup = setup.into();
        let mut fight = Self { world: World::new(&setup), setup, scratch: Scratch::default() };
        fight.tick(None).start_round();
        fight
    }

    /// Plays one tick, and adds what happened to the observer's events.
    pub fn step(&mut self, inputs: &Inputs, observer: Option<&mut Observer>) {
        self.tick(observer).run(inputs);
    }

    /// Whether the match has a result, or cannot go on.
    pub fn is_over(&self) -> bool {
        self.world.round.is_match_finished() || self.world.fault.is_some()
    }

    /// Evaluates an expression as an actor would. `Random` and `:=` do change the match.
    pub fn evaluate(&mut self, slot: Slot, expression: &Expression) -> Value {
        self.look_as(slot, |tick| tick.evaluate(expression))
    }

    /// Takes control from a player and puts it into one of its own states, which starts on the next tick.
    pub fn force_state(&mut self, slot: Slot, number: i32, observer: Option<&mut Observer>) {
        self.tick(observer).as_actor(slot, |tick| {
            tick.actor_mut().ctrl = false;
            tick.enter_own_state(slot, number);
        });
    }

    /// Leaves one team alone on the stage and in this state, as new as before the match. Only `GameTime` goes on.
    pub fn take_a_bow(&mut self, side: Side, state: i32) {
        let time = self.world.time;
        *self = Self::new(self.setup.clone());
        self.world.time = time;
        self.tick(None).take_a_bow(side, state);
    }

    /// Like `evaluate`, with the value of each of the expression's `parts` too.
    pub fn evaluate_parts(&mut self, slot: Slot, expression: &Expression) -> (Value, Vec<Value>) {
        let mut parts = Vec::new();
        (self.look_as(slot, |tick| tick.evaluate_parts(expression, &mut parts)), parts)
    }

    fn look_as(&mut self, slot: Slot, ask: impl FnOnce(&mut Tick) -> Value) -> Value {
        let mut tick = self.tick(None);
        tick.only_looks = true;
        tick.as_actor(slot, ask)
    }

    fn tick<'a>(&'a mut self, observer: Option<&'a mut Observer>) -> Tick<'a> {
        Tick::new(&self.setup, &mut self.world, &mut self.scratch, observer)
    }
}
