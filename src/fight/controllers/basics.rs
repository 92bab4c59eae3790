//! Controllers of an actor's own state, variables, life and motion.

use super::Store;
use crate::fight::actor::Slot;
use crate::fight::bind::Bind;

use crate::fight::pause::{Pause, PauseKind};
use crate::fight::states::Flow;
use crate::fight::tick::Tick;
use crate::fight::vector::Vector;
use crate::script::controllers::*;
use crate::script::parameter::{Changed, Origin};
use crate::script::trigger::Bank;
use crate::script::words::{MoveType, Physics, StateType};

impl Tick<'_> {
    pub(super) fn change_state(&mut self, owner: usize, change: &ChangeState) -> Flow {
        let (number, ctrl, action) = (self.get(&change.value), self.get(&change.ctrl), self.get(&change.anim));
        if matches!(self.actor().state_type, StateType::Standing | StateType::Crouching) {
            self.turn_to_opponent();
        }
        let actor = self.actor_mut();
        actor.ctrl = ctrl.unwrap_or(actor.ctrl);
        if actor.state.owner != owner {
            actor.bind = actor.bind.filter(|bind| !bind.is_target);
        }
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

    pub(super) fn pause(&mut self, kind: PauseKind, time: i32, timing: &PauseTiming, darkens: bool) {
        let (move_time, command_buffer) = (self.get(&timing.movetime), self.get(&timing.endcmdbuftime));
        let stops_background = self.get(&timing.pausebg);
        let pause = Pause { ticks_left: time, owner: self.handle(), command_buffer, stops_background, darkens };
        self.world.pauses.request(kind, pause);
        // Too long a movetime acts as none (`controllers/pause-zero-one-and-overlong-movetime`).
        let move_time = if (0..=time).contains(&move_time) { move_time } else { 0 };
        // This tick is paid for from the new movetime (`controllers/pause-renewed`).
        let spent = i32::from(self.world.pauses.current == Some(kind) && move_time > 0);
        self.actor_mut().move_time.0[kind as usize] = move_time - spent;
    }

    pub(super) fn super_pause(&mut self, pause: &SuperPause) {
        let (time, darkens) = (self.get(&pause.time), self.get(&pause.darken));
        self.pause(PauseKind::SuperPause, time, &pause.timing, darkens);
        let (action, offset) = (self.action(&pause.anim, Origin::Common), self.vector(&pause.pos));
        let (position, facing) = (self.actor().at_offset(offset), self.actor().facing);
        self.show_spark(action, position, facing);
        let sound = pause.sound.as_ref().and_then(|sound| self.sound(sound, Origin::Common));
        self.play_plain_sound(self.me, sound);
        let defence = Some(self.get(&pause.p2defmul)).filter(|&factor| factor > 0.0);
        let targets = self.actor().attack.targets;
        for target in targets.with_id(-1) {
            self.world.actors[target].defence.super_multiplier /=
                defence.map_or(self.setup.rules.super_target_defence, f64::from);
        }
        self.with(&pause.poweradd, |tick, power| tick.world.add_power(tick.me, power));
        if self.get(&pause.unhittable) {
            self.actor_mut().defence.unhittable_ticks = time;
        }
    }

    /// Nothing once the parent has gone (`controllers/parentvarset-parentvaradd`).
    pub(super) fn parent(&self) -> Option<Slot> {
        self.world.find(self.actor().helper?.parent)
    }

    pub(super) fn store(&mut self, slot: Option<Slot>, assignment: &Assignment, store: Store) {
        let Some(slot) = slot else { return };
        let (index, value) = (self.get(&assignment.index), self.get(&assignment.value));
        store(&mut self.world.actors[slot].variables, assignment.bank, index, value);
    }

    pub(super) fn var_random(&mut self, random: &VarRandom) {
        let index = self.get(&random.v);
        let (first, second) = match self.get(&random.range) {
            [Some(first), Some(second)] => (first, second),
            [only, _] => (0, only.unwrap_or(1000)),
        };
        if (index as usize) < Bank::Var.size() {
            let drawn = self.world.random.below(first.abs_diff(second).saturating_add(1));
            self.actor_mut().variables.set(Bank::Var, index, first.min(second).wrapping_add(drawn).into());
        }
    }

    pub(super) fn var_range_set(&mut self, range: &VarRangeSet) {
        let (bank, value) = match (&range.value, &range.fvalue) {
            (Some(value), _) => (Bank::Var, self.get(&value.0)),
            (None, Some(value)) => (Bank::FVar, self.get(&value.0)),
            (None, None) => return,
        };
        let size = bank.size() as i32;
        let (first, last) = (self.get(&range.first), self.get(&range.last).unwrap_or(size - 1));
        if first >= 0 && last < size {
            (first..=last).for_each(|index| self.actor_mut().variables.set(bank, index, value));
        }
    }

    pub(super) fn pos_set(&mut self, position: &PosSet) {
        let [x, y] = self.get(&position.to);
        let (centre, ground) = (self.world.camera.position.x, self.actor().footing.ground);
        let position = &mut self.actor_mut().position;
        *position = Vector { x: x.map_or(position.x, |x| x + centre), y: y.map_or(position.y, |y| y + ground) };
    }

    pub(super) fn pos_add(&mut self, position: &PosAdd) {
        let offset = self.get(&position.by).map(Option::unwrap_or_default);
        self.actor_mut().position = self.actor().at_offset(offset.into());
    }

    pub(super) fn vel_mul(&mut self, factors: &VelMul) {
        self.actor_mut().velocity.x *= self.get(&factors.x).map_or(1.0, f64::from);
        self.actor_mut().velocity.y *= self.get(&factors.y).map_or(1.0, f64::from);
    }

    pub(super) fn screen_bound(&mut self, bound: &ScreenBound) {
        self.actor_mut().this_tick.screen_bound = self.get(&bound.value);
        self.actor_mut().this_tick.moves_camera = self.get(&bound.movecamera);
    }

    pub(super) fn width(&mut self, width: &Width) {
        let both = width.value.as_ref().map(|(front, back)| [self.get(front), self.get(back).unwrap_or(0.0)]);
        self.actor_mut().this_tick.edge_width = both.unwrap_or_else(|| self.get(&width.edge)).map(f64::round);
        self.actor_mut().this_tick.push_width = both.unwrap_or_else(|| self.get(&width.player)).map(f64::round);
    }

    pub(super) fn bind_to(&mut self, binder: Option<Slot>, bind: &BindToParent) {
        let Some(binder) = binder else { return };
        let (ticks, facing, offset) = (self.get(&bind.time), self.get(&bind.facing), self.vector(&bind.pos));
        self.actor_mut().bind = Some(Bind { to: self.world.handle(binder), offset, ticks, facing, is_target: false });
    }
}
