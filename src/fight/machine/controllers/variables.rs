//! Controllers of variables.

use crate::fight::actor::variables::Variables;
use crate::fight::event::Warning;
use crate::fight::tick::Tick;
use crate::fight::world::slot::Slot;
use crate::script::controllers::{Assignment, VarRandom, VarRangeSet};
use crate::script::trigger::{Bank, Redirect};
use crate::script::value::Value;

impl Tick<'_> {
    /// Nothing once the parent has gone (`controllers/parentvarset-parentvaradd`).
    pub(super) fn parent(&self) -> Option<Slot> {
        self.world.find(self.actor().helper?.parent)
    }

    #[inline(never)]
    pub(super) fn store(
        &mut self,
        slot: Option<Slot>,
        assignment: &Assignment,
        store: impl Fn(&mut Variables, Bank, i32, Value),
    ) {
        let Some(slot) = slot else { return self.warn(Warning::NoSuch(Redirect::Parent)) };
        let index = self.get(&assignment.index);
        // Otherwise the value is not evaluated (`crowd-rules/varset-out-of-range-draws-nothing`).
        if (index as usize) < assignment.bank.size() {
            let value = self.get(&assignment.value);
            if matches!(assignment.bank, Bank::Var | Bank::SysVar) {
                self.whole(value);
            }
            store(&mut self.world.actors[slot].variables, assignment.bank, index, value);
        }
    }

    pub(super) fn var_random(&mut self, random: &VarRandom) {
        let index = self.get(&random.v);
        if index as usize >= Bank::Var.size() {
            return;
        }
        let (first, second) = match self.get(&random.range) {
            [Some(first), Some(second)] => (first, second),
            [only, _] => (0, only.unwrap_or(1000)),
        };
        let count = (first.abs_diff(second) as i32).wrapping_add(1).unsigned_abs();
        let drawn = self.world.random.below(count.max(1));
        self.actor_mut().variables.set(Bank::Var, index, first.min(second).wrapping_add(drawn).into());
    }

    /// The value is evaluated last, and only for a range that exists (`controllers/variables-evaluation-order`).
    pub(super) fn var_range_set(&mut self, range: &VarRangeSet) {
        let (bank, value) = match (&range.value, &range.fvalue) {
            (Some(value), _) => (Bank::Var, &value.0),
            (None, Some(value)) => (Bank::FVar, &value.0),
            (None, None) => return,
        };
        let size = bank.size() as i32;
        let (first, last) = (self.get(&range.first), self.get(&range.last).unwrap_or(size - 1));
        if 0 <= first && first <= last && last < size {
            let value = self.get(value);
            (first..=last).for_each(|index| self.actor_mut().variables.set(bank, index, value));
        }
    }
}
