//! One playing of a case.

use super::case::Case;
use super::direction::skip_intro;
use super::runs::KeyRuns;
use crate::fight::event::Observer;
use crate::fight::world::slot::Slot;
use crate::fight::{Fight, Inputs};
use crate::format::problem::Location;
use crate::script::expression::Expression;

/// An action of a case, resolved.
pub struct Cue {
    pub slot: Slot,
    /// With a condition, the first tick on which that is tested.
    pub tick: u32,
    pub condition: Option<Condition>,
    pub deed: Deed,
}

pub struct Condition {
    pub expression: Expression,
    pub delay: u32,
    pub location: Location,
}

pub enum Deed {
    Command(u16),
    State(i32),
    Keys(KeyRuns),
}

pub struct Take<'a> {
    case: &'a Case,
    pub fight: Fight,
    /// The number of the next one.
    tick: u32,
    /// The cues that come on a fixed tick, and by player those that wait their turn. The next is last.
    timed: Vec<&'a Cue>,
    waiting: [Vec<&'a Cue>; 4],
    /// By player, the tick of the waiting cue whose condition has come true.
    due: [Option<u32>; 4],
    /// By player, the keys of its last cue that had any, and when they began.
    keys: [Option<(&'a KeyRuns, u32)>; 4],
}

impl<'a> Take<'a> {
    /// The match stands as it does before tick 0.
    pub fn new(case: &'a Case) -> Self {
        let mut fight = Fight::new(case.setup.clone());
        if case.file.skip_intro {
            skip_intro(&mut fight);
        }
        case.file.camera.into_iter().for_each(|x| place_camera(&mut fight, x));
        case.file.players().for_each(|(slot, player)| place(&mut fight, slot, [player.x, player.y]));
        let (waiting, mut timed): (Vec<_>, Vec<_>) = case.cues.iter().rev().partition(|cue| cue.condition.is_some());
        timed.sort_by_key(|cue| std::cmp::Reverse(cue.tick));
        let waiting = Slot::PLAYERS.map(|slot| waiting.iter().copied().filter(|cue| cue.slot == slot).collect());
        Self { case, fight, tick: 0, timed, waiting, due: [None; 4], keys: [None; 4] }
    }

    /// Plays one tick, with the keys, the dummies and the actions, and gives its inputs.
    pub fn step(&mut self, mut observer: Option<&mut Observer>) -> Inputs {
        let mut inputs = self.case.inputs(self.tick);
        for (slot, player) in self.case.file.players() {
            inputs[slot].keys |= player.dummy.keys(&self.fight.world, slot);
        }
        let ripe = Slot::PLAYERS.map(|slot| self.ripe_cue(slot));
        for cue in
            std::iter::from_fn(|| self.timed.pop_if(|cue| cue.tick == self.tick)).chain(ripe.into_iter().flatten())
        {
            match &cue.deed {
                Deed::Command(name) => inputs[cue.slot].commands.insert(*name),
                Deed::State(number) => self.fight.force_state(cue.slot, *number, observer.as_deref_mut()),
                Deed::Keys(runs) => self.keys[cue.slot] = Some((runs, self.tick)),
            }
        }
        for (input, keys) in inputs.iter_mut().zip(self.keys) {
            input.keys.extend(keys.map(|(runs, start)| runs.at(self.tick - start)));
        }
        self.fight.step(&inputs, observer);
        self.tick += 1;
        inputs
    }

    fn ripe_cue(&mut self, slot: Slot) -> Option<&'a Cue> {
        let cue = self.waiting[slot].last().filter(|cue| cue.tick <= self.tick)?;
        let condition = cue.condition.as_ref()?;
        if self.due[slot].is_none() && self.fight.evaluate(slot, &condition.expression).is_true() {
            self.due[slot] = Some(self.tick.saturating_add(condition.delay));
        }
        self.due[slot].take_if(|due| *due == self.tick).and_then(|_| self.waiting[slot].pop())
    }

    /// The first action of each player that is still waiting.
    pub fn unmet(&self) -> impl Iterator<Item = &'a Condition> {
        self.waiting.iter().filter_map(|cues| cues.last()?.condition.as_ref())
    }
}

/// In the player's own units.
pub fn place(fight: &mut Fight, slot: Slot, [x, y]: [Option<f64>; 2]) {
    let actor = &mut fight.world.actors[slot];
    let place = |wanted: Option<f64>, now| wanted.filter(|at| at.is_finite()).map_or(now, |at| at * actor.unit);
    (actor.position.x, actor.position.y) = (place(x, actor.position.x), place(y, actor.position.y));
}

/// In the stage's units.
pub fn place_camera(fight: &mut Fight, x: f64) {
    let stage = &fight.setup.stage;
    let x = x.max(stage.settings.camera.bound_left).min(stage.settings.camera.bound_right);
    fight.world.camera.jump_to(x * stage.unit);
}
