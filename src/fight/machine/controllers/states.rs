//! Controllers of an actor's state, animation and life.

use crate::fight::machine::states::Flow;
use crate::fight::tick::Tick;
use crate::fight::world::slot::Slot;
use crate::script::controllers::*;
use crate::script::parameter::Changed;
use crate::script::words::{MoveType, Physics, StateType};

impl Tick<'_> {
    pub(super) fn change_state(&mut self, owner: usize, change: &ChangeState) -> Flow {
        let number = self.get(&change.value);
        // Not to one that lies defeated (`rounds/changestate-behind-the-defeated`).
        let may_turn = self.actor().ctrl && self.world.opponent(self.me()).is_some();
        if may_turn && matches!(self.actor().state_type, StateType::Standing | StateType::Crouching) {
            self.turn_to_opponent();
        }
        // The rest already sees the new state (`crowd-rules/changestate-evaluates-ctrl-after-the-change`).
        self.enter_state_of(self.me(), owner, number);
        if let Some(ctrl) = self.get(&change.ctrl) {
            self.actor_mut().ctrl = ctrl;
        }
        if let Some(action) = self.get(&change.anim).filter(|&action| action != -1) {
            self.play_own_action(action);
        }
        Flow::Stop
    }

    pub(super) fn destroy_self(&mut self, destroy: &DestroySelf) -> Flow {
        let (with_descendants, with_explods) = (self.get(&destroy.recursive), self.get(&destroy.removeexplods));
        if self.actor().helper.is_none() {
            return Flow::Continue;
        }
        self.destroy_helper(self.me(), with_descendants, with_explods);
        Flow::Stop
    }

    pub(super) fn state_type_set(&mut self, types: &StateTypeSet) {
        self.set_types(types.statetype, types.movetype, types.physics);
    }

    pub fn set_types(&mut self, state: Changed<StateType>, movement: Changed<MoveType>, physics: Changed<Physics>) {
        let actor = self.actor_mut();
        actor.state_type = state.0.unwrap_or(actor.state_type);
        actor.move_type = movement.0.unwrap_or(actor.move_type);
        actor.physics = physics.0.unwrap_or(actor.physics);
    }

    pub(super) fn change_anim(&mut self, entrant: usize, change: &ChangeAnim) {
        let (element, number) = (self.get(&change.elem), self.get(&change.value));
        self.play_action(entrant, number, element);
    }

    pub(super) fn assert_special(&mut self, flags: &AssertSpecial) {
        for flag in [Some(flags.flag), flags.flag2, flags.flag3].into_iter().flatten() {
            self.actor_mut().this_tick.assertions.insert(flag);
            self.world.assertions.insert(flag);
        }
    }

    /// Defence scales damage, but not healing (`controllers/targetlifeadd-targetpoweradd`).
    pub(super) fn life_add(&mut self, slot: Slot, life: &LifeAdd) {
        let (is_absolute, may_kill, amount) = (self.get(&life.absolute), self.get(&life.kill), self.get(&life.value));
        let scaled = || -self.world.actors[slot].damage_taken(amount.saturating_neg());
        self.add_life(slot, if is_absolute || amount >= 0 { amount } else { scaled() }, may_kill);
    }

    pub(super) fn life_set(&mut self, life: &LifeSet) {
        let life = self.get(&life.value);

        self.add_life(self.me(), life.saturating_sub(self.actor().life), true);
    }
}
