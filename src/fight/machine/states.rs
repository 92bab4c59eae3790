//! Runs an actor's states, and moves it between them.

use super::fault::{Fault, FaultKind, MAX_STATE_CHANGES};
use crate::fight::actor::Actor;
use crate::fight::actor::animation::{Animation, Source};
use crate::fight::event::{ControllerRef, Detail, Event, Line, Warning};
use crate::fight::tick::Tick;
use crate::fight::world::slot::Slot;
use crate::script::commands::CommandSet;
use crate::script::controllers::Statedef;
use crate::script::program::Occasion;
use crate::script::state::{COUNTED_CONTROLLERS, Controller, State};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StateMachine {
    pub number: i32,
    pub previous: i32,
    pub time: i32,
    /// The entrant whose states these are.
    pub owner: usize,
    /// The size of one of the owner's units, in game units.
    pub unit: f64,
    /// Among the owner's states, unless it has none with this number.
    pub index: Option<usize>,
    /// A Statedef applies when its state first runs, not when the number changes (`order/state-entered-by-a-hit`).
    pub statedef_pending: bool,
    /// The ticks that each controller, by position, must still sit out.
    waits: [i8; COUNTED_CONTROLLERS],
}

impl Default for StateMachine {
    fn default() -> Self {
        Self {
            number: 0,
            previous: 0,
            time: 0,
            owner: 0,
            unit: 1.0,
            index: None,
            statedef_pending: false,
            waits: [0; _],
        }
    }
}

impl StateMachine {
    #[inline(never)]
    fn has_waits(&self, state: &State) -> bool {
        self.waits.iter().take(state.controllers.len()).fold(0, |any, wait| any | wait) != 0
    }
}

/// The wait of a controller with `persistent = 0` that has run.
const SPENT: i8 = i8::MIN;

/// Whether a list of controllers goes on after one of them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    Continue,
    /// The state changed, or the actor is gone.
    Stop,
}

impl Tick<'_> {
    /// Puts an actor into one of `owner`'s states.
    pub fn enter_state_of(&mut self, slot: Slot, owner: usize, number: i32) {
        let character = self.setup.character(owner);
        let index = character.state_index(number);
        let Actor { state, commands, .. } = &mut self.world.actors[slot];
        if state.owner != owner {
            // They are the last owner's (`commands/entering-and-leaving-a-custom-state`).
            *commands = CommandSet::default();
            self.world.readers.0[slot].forget_commands();
        }
        let from = state.number;
        (state.previous, state.number, state.time) = (from, number, 0);
        (state.owner, state.unit, state.index, state.statedef_pending) = (owner, character.unit, index, true);
        self.report(|world| Event::StateChanged { actor: world.handle(slot), from, to: number });
        if index.is_none() {
            self.as_actor(slot, |tick| tick.warn(Warning::MissingState(number)));
        }
    }

    /// Puts an actor into one of its own states.
    pub fn enter_own_state(&mut self, slot: Slot, number: i32) {
        self.enter_state_of(slot, self.world.actors[slot].entrant, number);
    }

    /// Moves the actor to another of the states that it is in.
    pub fn enter_state(&mut self, number: i32) {
        self.enter_state_of(self.me(), self.actor().state.owner, number);
    }

    /// In a custom state only -2 runs, and a helper runs only -1 (`order/special-states-of-helpers`).
    pub fn run_special_states(&mut self) {
        let actor = self.actor();
        let (entrant, acts_as_player, reads_keys) = (actor.entrant, actor.acts_as_player(), actor.reads_keys());
        if !acts_as_player && !reads_keys {
            return;
        }
        let [minus_three, minus_two, minus_one] = &self.setup.character(entrant).special_states;
        if acts_as_player && !actor.is_in_custom_state() {
            self.run_controllers(entrant, *minus_three, false);
        }
        if acts_as_player {
            self.run_controllers(entrant, *minus_two, false);
        }
        if reads_keys && !self.actor().is_in_custom_state() {
            self.run_controllers(entrant, *minus_one, false);
        }
    }

    /// Runs the current state, and at once any that it changes to.
    #[inline(always)]
    pub fn run_current_state(&mut self) {
        if self.run_one_state() == Flow::Stop {
            self.follow_changes();
        }
    }

    #[inline(always)]
    fn run_one_state(&mut self) -> Flow {
        let &Actor { state: StateMachine { owner, index, statedef_pending, .. }, in_hit_pause, .. } = self.actor();
        if statedef_pending && !in_hit_pause {
            self.begin_state(owner, index);
        }
        self.run_controllers(owner, index, true)
    }

    #[inline(never)]
    fn follow_changes(&mut self) {
        let mut entered = [0; 8];
        for change in 1..=MAX_STATE_CHANGES {
            if !self.actor().exists {
                return;
            }
            // The wait of the ChangeState is a tick longer. That shows where no Statedef clears it: in a hit pause
            // (`reports/persistent-*-through-hitpause`), and after a K.O. (`gethit/knock-out-in-a-later-round`).
            let position = self.source.controller % COUNTED_CONTROLLERS;
            let wait = &mut self.actor_mut().state.waits[position];
            *wait = wait.saturating_add((*wait != SPENT).into());
            if change < MAX_STATE_CHANGES {
                entered[change % 8] = self.actor().state.number;
                if self.run_one_state() == Flow::Continue {
                    return;
                }
            }
        }
        self.world.fault = Some(Fault { entrant: self.actor().state.owner, kind: FaultKind::StateLoop(entered) });
    }

    #[inline(never)]
    fn begin_state(&mut self, owner: usize, index: Option<usize>) {
        let character = self.setup.character(owner);
        let count = index.map_or(0, |index| character.states[index].controllers.len());
        let state = &mut self.actor_mut().state;
        state.statedef_pending = false;
        state.waits[..count.min(COUNTED_CONTROLLERS)].fill(0);

        match index {
            Some(state) => {
                self.line = Some(Line { entrant: owner, state, span: character.states[state].span });
                self.as_actor(self.me(), |tick| tick.apply_statedef(&character.states[state].header));
                self.line = None;
            }
            // `controllers/changestate-to-a-missing-state`.
            None => self.actor_mut().attack.begin_state(None, [false; 3]),
        }
    }

    /// In the order that `controllers/statedef-expressions` and `controllers/statedef-evaluation-order` show.
    fn apply_statedef(&mut self, statedef: &Statedef) {
        self.set_types(statedef.state_type, statedef.movetype, statedef.physics);
        let keeps = [&statedef.hitdefpersist, &statedef.movehitpersist, &statedef.hitcountpersist];
        let (keeps, juggle) = (keeps.map(|flag| self.get(flag)), self.get(&statedef.juggle));
        if let Some(priority) = self.get(&statedef.sprpriority) {
            self.actor_mut().look.sprite_priority = priority;
        }
        if self.get(&statedef.facep2) && self.has_opponent_behind() {
            self.turn_around();
        }
        let velocity = self.get(&statedef.velset);
        self.set_velocity(self.me(), velocity);
        if let Some(action @ 0..) = self.get(&statedef.anim) {
            self.play_own_action(action);
        }
        if let Some(ctrl) = self.get(&statedef.ctrl) {
            self.actor_mut().ctrl = ctrl;
        }
        if let Some(power) = self.get(&statedef.poweradd) {
            self.world.add_power(self.me(), power);
        }
        self.actor_mut().attack.begin_state(juggle, keeps);
    }

    pub fn play_own_action(&mut self, number: i32) {
        self.play_action(self.actor().entrant, number, 1);
    }

    /// A missing action leaves the current one playing (`controllers/changeanim-elem`).
    /// A negative number means action 0 (`reports/changeanim-to-negative-numbers`).
    pub fn play_action(&mut self, entrant: usize, number: i32, element: i32) {
        let source = Source::Entrant(entrant);
        let animation = Animation::start(self.setup, source, number.max(0), element).or_else(|| {
            self.warn(Warning::MissingAction(number));
            self.actor().animation.counterpart(self.setup, source)
        });
        self.actor_mut().animation = animation.unwrap_or(self.actor().animation);
    }

    /// Only in the current state does `persistent` count (`controllers/persistent-special-states`).
    #[inline(always)]
    fn run_controllers(&mut self, entrant: usize, state: Option<usize>, is_current: bool) -> Flow {
        match state {
            Some(state) => self.run_state(entrant, state, is_current),
            None => Flow::Continue,
        }
    }

    #[inline(never)]
    fn run_state(&mut self, entrant: usize, index: usize, is_current: bool) -> Flow {
        let character = self.setup.character(entrant);
        let (state, actor) = (&character.states[index], self.actor());
        let &Actor { exists, side, alive, in_hit_pause, .. } = actor;
        // In a hit pause, after a K.O., or as the current state, a state can meet waits that its program did not expect.
        let is_unusual = is_current && (state.number < 0 || (in_hit_pause || !alive) && actor.state.has_waits(state));
        // The actor may have changed hands since its turn began. State -2 too measures in the units of a custom state
        // (`triggers/units-in-a-custom-state`).
        self.as_actor(self.me(), |tick| {
            if !exists || !tick.charge_work(side, entrant, state) {
                return Flow::Continue;
            }
            (tick.source.entrant, tick.source.state) = (entrant, index);
            if tick.detail >= Detail::Warnings || is_unusual {
                return tick.run_plainly(is_current);
            }
            let occasion = Occasion { in_hit_pause, is_watched: tick.detail == Detail::Controllers };
            tick.run_program(state, state.program(occasion, &character.commands))
        })
    }

    #[inline(never)]
    fn run_plainly(&mut self, is_current: bool) -> Flow {
        let ControllerRef { entrant, state, .. } = self.source;
        let (character, in_hit_pause) = (self.setup.character(entrant), self.actor().in_hit_pause);
        let mut flow = Flow::Continue;
        for (position, controller) in character.states[state].controllers.iter().enumerate() {
            let source = ControllerRef { entrant, state, controller: position };
            let in_hit_pause = in_hit_pause && !controller.ignore_hit_pause;
            if in_hit_pause || is_current && self.sits_out(position, controller.persistent) {
                self.explain(Event::Skipped { actor: self.handle(), source, in_hit_pause });
                continue;
            }
            if self.counting_draws(Some(source), |tick| {
                let fires = tick.is_triggered(source, controller);
                if fires && is_current {
                    tick.start_wait(position, controller.persistent);
                }
                fires && tick.fire(position, controller) == Flow::Stop
            }) {
                flow = Flow::Stop;
                break;
            }
        }
        self.line = None;
        flow
    }

    #[inline(always)]
    pub(super) fn fire(&mut self, position: usize, controller: &Controller) -> Flow {
        self.source.controller = position;
        if self.detail >= Detail::Controllers {
            return self.execute_aloud(controller);
        }
        self.execute(&controller.operation)
    }

    pub(super) fn sits_out(&mut self, position: usize, persistent: i32) -> bool {
        let wait = &mut self.actor_mut().state.waits[position % COUNTED_CONTROLLERS];
        if *wait == SPENT && persistent > 0 {
            // Left by another state (`reports/persistent-zero-carried-through-hitpause`).
            *wait = 1;
        }
        let sits_out = *wait != 0;
        *wait -= i8::from(*wait > 0);
        sits_out
    }

    pub(super) fn start_wait(&mut self, position: usize, persistent: i32) {
        let wait = if persistent <= 0 { SPENT } else { ((persistent - 1) as i8).max(0) };
        self.actor_mut().state.waits[position % COUNTED_CONTROLLERS] = wait;
    }

    fn is_triggered(&mut self, source: ControllerRef, controller: &Controller) -> bool {
        if self.is_explaining() {
            return self.explain_triggers(source, controller);
        }
        controller.is_triggered(|line| {
            self.line = Some(source.line(line.span));
            self.evaluate(&line.expression).is_true()
        })
    }
}

#[cfg(test)]
mod tests {
    use crate::fight::Fight;

    #[test]
    fn persistent_sits_ticks_out() {
        let text = "
            [Statedef 200]
            [State 200]
            type = VarAdd
            trigger1 = 1
            persistent = 3
            var(0) = 1";
        assert_eq!(Fight::sample(text).values("Var(0)"), [1, 1, 1, 2, 2]);
    }

    #[test]
    fn a_change_of_state_skips_the_rest_and_runs_the_next_at_once() {
        let text = "
            [Statedef 200]
            [State 200]
            type = ChangeState
            trigger1 = 1
            value = 210
            [State 200]
            type = VarSet
            trigger1 = 1
            var(0) = 7
            [Statedef 210]
            [State 200]
            type = VarAdd
            trigger1 = 1
            var(0) = 1";
        assert_eq!(Fight::sample(text).values("Var(0)"), [1, 2]);
    }
}
