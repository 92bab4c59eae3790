//! Controllers of an actor's state, animation and life.

use crate::fight::actor::Slot;
use crate::fight::states::Flow;
use crate::fight::tick::Tick;
use crate::script::controllers::*;
use crate::script::parameter::Changed;
use crate::script::words::{MoveType, Physics, StateType};

impl Tick<'_> {
    pub(super) fn change_state(&mut self, owner: usize, change: &ChangeState) -> Flow {
        let (number, ctrl, action) = (self.get(&change.value), self.get(&change.ctrl), self.get(&change.anim));
        if matches!(self.actor().state_type, StateType::Standing | StateType::Crouching) {
            self.turn_to_opponent();
        }
        let actor = self.actor_mut();
        actor.ctrl = ctrl.unwrap_or(actor.ctrl);

        if let Some(action) = action {
            self.play_own_action(action);
        }
        self.enter_state_of(self.me, owner, number);
        Flow::Stop
    }

    pub(super) fn destroy_self(&mut self, destroy: &DestroySelf) -> Flow {
        if self.actor().helper.is_none() {
            return Flow::Continue;
        }
        let (with_descendants, with_explods) = (self.get(&destroy.recursive), self.get(&destroy.removeexplods));
        self.destroy_helper(self.me, with_descendants, with_explods);
        Flow::Stop
    }

    pub(super) fn state_type_set(&mut self, types: &StateTypeSet) {
        self.set_types(Changed(types.statetype.0.or(types.value.0)), types.movetype, types.physics);
    }

    pub fn set_types(&mut self, state: Changed<StateType>, movement: Changed<MoveType>, physics: Changed<Physics>) {
        let actor = self.actor_mut();
        actor.state_type = state.0.unwrap_or(actor.state_type);
        actor.move_type = movement.0.unwrap_or(actor.move_type);
        actor.physics = physics.0.unwrap_or(actor.physics);
    }

    pub(super) fn change_anim(&mut self, entrant: usize, change: &ChangeAnim) {
        let (number, element) = (self.get(&change.value), self.get(&change.elem));
        self.play_action(entrant, number, element);
    }

    pub(super) fn assert_special(&mut self, flags: &AssertSpecial) {
        for flag in [Some(flags.flag), flags.flag2, flags.flag3].into_iter().flatten() {
            self.actor_mut().this_tick.assertions.insert(flag);
            self.world.assertions.insert(flag);
        }
    }

    pub(super) fn life_add(&mut self, slot: Slot, life: &LifeAdd) {
        let (amount, may_kill, is_absolute) = (self.get(&life.value), self.get(&life.kill), self.get(&life.absolute));
        self.add_scaled_life(slot, amount, may_kill, is_absolute);
    }

    /// Defence scales damage, but not healing (`controllers/targetlifeadd-targetpoweradd`).
    pub(super) fn add_scaled_life(&mut self, slot: Slot, amount: i32, may_kill: bool, is_absolute: bool) {
        let scaled = || -self.world.actors[slot].damage_taken(amount.saturating_neg());
        self.add_life(slot, if is_absolute || amount >= 0 { amount } else { scaled() }, may_kill);
    }

    pub(super) fn life_set(&mut self, life: &LifeSet) {
        let life = self.get(&life.value);
        self.add_life(self.me, life.saturating_sub(self.actor().life), true);
    }
}
