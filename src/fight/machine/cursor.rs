//! Whom a tick is acting for. It changes only for the length of a call, so no phase inherits another's actor.

use crate::fight::actor::{Actor, Handle};
use crate::fight::tick::Tick;
use crate::fight::world::slot::Slot;
use crate::script::character::Character;

#[derive(Clone, Copy, Debug)]
pub struct Cursor {
    slot: Slot,
    unit: f64,
}

impl Cursor {
    /// Between turns, where nothing is done for anyone.
    pub const RESTING: Self = Self { slot: Slot::P1, unit: 1.0 };
}

impl<'a> Tick<'a> {
    /// Runs `run` for this actor, in the units of the states that it is now in.
    #[inline]
    pub fn as_actor<T>(&mut self, slot: Slot, run: impl FnOnce(&mut Self) -> T) -> T {
        self.with_cursor(Cursor { slot, unit: self.world.actors[slot].state.unit }, run)
    }

    /// Likewise, but in the units of the actor that asks, as a redirected trigger is.
    pub fn redirected_to<T>(&mut self, slot: Slot, run: impl FnOnce(&mut Self) -> T) -> T {
        self.with_cursor(Cursor { slot, ..self.cursor }, run)
    }

    /// Runs `each` for every actor.
    pub fn for_each_actor(&mut self, each: impl FnMut(&mut Self)) {
        self.for_actors_that(|_| true, each);
    }

    /// Likewise for those that are wanted when their turn comes. Most phases want few, and this passes the rest quickly.
    #[inline(always)]
    pub fn for_actors_that(&mut self, is_wanted: impl Fn(&Actor) -> bool, mut each: impl FnMut(&mut Self)) {
        let mut next = 0;
        while let Some(&slot) = self.world.present.get(next) {
            next += 1;
            if is_wanted(&self.world.actors[slot]) {
                self.as_actor(slot, &mut each);
            }
        }
    }

    #[inline]
    fn with_cursor<T>(&mut self, cursor: Cursor, run: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.cursor, cursor);
        let result = run(self);
        self.cursor = outer;
        result
    }

    pub fn me(&self) -> Slot {
        self.cursor.slot
    }

    /// The size of a length in the state that is running, in game units.
    pub fn unit(&self) -> f64 {
        self.cursor.unit
    }

    pub fn actor(&self) -> &Actor {
        &self.world.actors[self.me()]
    }

    pub fn actor_mut(&mut self) -> &mut Actor {
        &mut self.world.actors[self.cursor.slot]
    }

    pub fn handle(&self) -> Handle {
        self.world.handle(self.me())
    }

    /// The character whose states the actor is in.
    pub fn state_owner(&self) -> &'a Character {
        self.setup.character(self.actor().state.owner)
    }
}

#[cfg(test)]
mod tests {
    use crate::fight::Fight;

    #[test]
    fn the_maker_of_a_helper_goes_on_as_itself() {
        let text = "
            [Statedef 200]
            [State 200]
            type = Helper
            trigger1 = !IsHelper && Time = 0
            stateno = 200
            [State 200]
            type = VarSet
            trigger1 = 1
            var(0) = 5 + IsHelper";
        assert_eq!(Fight::sample(text).values("Var(0) * 10 + Helper, Var(0)"), [56]);
    }
}
