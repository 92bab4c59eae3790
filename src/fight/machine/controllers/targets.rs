//! Controllers that act on targets.

use crate::fight::hit::Target;
use crate::fight::tick::Tick;
use crate::fight::world::slot::Slot;
use crate::fight::world::vector::Vector;
use crate::script::constants::Constant;
use crate::script::controllers::*;
use crate::script::parameter::Int;
use crate::script::words::{BodyPart, MoveType};

impl Tick<'_> {
    /// All but those that would guard now (`controllers/target-that-guards`). The parameters are evaluated anew for each.
    pub(super) fn for_each_target(&mut self, mut each: impl FnMut(&mut Self, Target)) {
        let targets = self.actor().attack.targets;
        for &target in targets.iter() {
            if !self.world.actors[target.slot].defence.may_guard {
                each(self, target);
            }
        }
    }

    fn for_targets_with(&mut self, id: &Int, mut each: impl FnMut(&mut Self, Slot)) {
        self.for_each_target(|tick, target| {
            if target.has_id(tick.get(id)) {
                each(tick, target.slot);
            }
        });
    }

    /// Only one that is reeling (`reports/targetbind-waits-for-movetype-h`), and at whole game units
    /// (`crowd-rules/targetbind-offset-*`).
    pub(super) fn target_bind(&mut self, bind: &TargetBind) {
        self.for_targets_with(&bind.id, |tick, target| {
            let (ticks, offset) = (tick.get(&bind.time), tick.get(&bind.pos).map(f64::trunc).into());
            if tick.world.actors[target].move_type == MoveType::GetHit {
                tick.bind_target(tick.me(), target, offset, ticks);
            }
        });
    }

    /// Without a `pos` it does nothing (`controllers/bindtotarget`).
    pub(super) fn bind_to_target(&mut self, bind: &BindToTarget) {
        let Some((x, (y, part))) = &bind.pos else { return };
        let id = self.get(&bind.id);
        let Some(slot) = self.actor().attack.targets.with_id(id).next() else { return };
        let (ticks, offset) = (self.get(&bind.time), Vector { x: self.get(x), y: self.get(y).unwrap_or(0.0) });
        let target = &self.world.actors[slot];
        let point = match part.unwrap_or(BodyPart::Foot) {
            BodyPart::Foot => [0.0; 2],
            BodyPart::Mid => [Constant::MidX, Constant::MidY].map(|constant| target.length(constant)),
            BodyPart::Head => [Constant::HeadX, Constant::HeadY].map(|constant| target.length(constant)),
        };
        let (position, target_position) = (target.at_offset(offset + point.map(f64::trunc).into()), target.position);
        // The actor goes there once, and from then on it holds the target (`controllers/targetbind-against-posset`).
        self.actor_mut().position = position;
        let Vector { x, y } = self.actor().offset_of(target_position);
        let offset = [x, y].map(f64::trunc).into();
        self.bind_target(self.me(), slot, offset, ticks);
    }

    pub(super) fn target_drop(&mut self, drop: &TargetDrop) {
        let (targets, mut has_kept_one) = (self.actor().attack.targets, false);
        for target in targets.iter() {
            let (excluded, keeps_one) = (self.get(&drop.excludeid), self.get(&drop.keepone));
            if target.hit_id == excluded && !(keeps_one && has_kept_one) {
                has_kept_one = true;
            } else {
                self.drop_target(self.me(), target.slot);
            }
        }
    }

    /// It ignores the id (`controllers/targetfacing-targetvel`).
    pub(super) fn target_facing(&mut self, facing: &TargetFacing) {
        let targets = self.actor().attack.targets;
        for target in targets.with_id(-1) {
            match self.get(&facing.value) {
                0 => {}
                direction => self.world.actors[target].facing = self.actor().facing * direction.signum() as f64,
            }
        }
    }

    pub(super) fn target_life_add(&mut self, parameters: &TargetLifeAdd) {
        self.for_targets_with(&parameters.id, |tick, target| tick.life_add(target, &parameters.life));
    }

    pub(super) fn target_power_add(&mut self, power: &TargetPowerAdd) {
        self.for_each_target(|tick, target| {
            let amount = tick.get(&power.value);
            if target.has_id(tick.get(&power.id)) {
                tick.world.give_power(target.slot, amount);
            }
        });
    }

    pub(super) fn target_state(&mut self, state: &TargetState) {
        self.for_targets_with(&state.id, |tick, target| {
            let number = tick.get(&state.value);
            tick.world.actors[target].ctrl = false;
            tick.enter_state_of(target, tick.actor().state.owner, number);
        });
    }

    pub(super) fn target_velocity(
        &mut self,
        id: &Int,
        velocity: &Components,
        apply: fn(&mut Self, Slot, [Option<f64>; 2]),
    ) {
        self.for_targets_with(id, |tick, target| {
            tick.each_axis(velocity, |tick, velocity| apply(tick, target, velocity));
        });
    }
}
