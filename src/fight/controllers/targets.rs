//! Controllers that act on targets.

use crate::fight::actor::Slot;
use crate::fight::bind::Bind;
use crate::fight::tick::Tick;
use crate::fight::vector::Vector;
use crate::script::constants::Constant;
use crate::script::controllers::*;
use crate::script::parameter::Int;
use crate::script::words::BodyPart;

impl Tick<'_> {
    fn for_each_target(&mut self, id: i32, mut each: impl FnMut(&mut Self, Slot)) {
        let targets = self.actor().attack.targets;
        targets.with_id(id).for_each(|target| each(self, target));
    }

    pub(super) fn target_bind(&mut self, bind: &TargetBind) {
        let (id, ticks, offset) = (self.get(&bind.id), self.get(&bind.time), self.vector(&bind.pos));
        let bind = Bind { to: self.handle(), offset, ticks, facing: 0, is_target: true };
        self.for_each_target(id, |tick, target| tick.world.actors[target].bind = Some(bind));
    }

    /// Without a `pos` it does nothing (`controllers/bindtotarget`).
    pub(super) fn bind_to_target(&mut self, bind: &BindToTarget) {
        let Some((x, (y, part))) = &bind.pos else { return };
        let (id, ticks) = (self.get(&bind.id), self.get(&bind.time));
        let offset = Vector { x: self.get(x), y: self.get(y).unwrap_or(0.0) };
        let Some(slot) = self.actor().attack.targets.with_id(id).next() else { return };
        let target = &self.world.actors[slot];
        let point = match part.unwrap_or(BodyPart::Foot) {
            BodyPart::Foot => [0.0; 2],
            BodyPart::Mid => [Constant::MidX, Constant::MidY].map(|constant| target.length(constant)),
            BodyPart::Head => [Constant::HeadX, Constant::HeadY].map(|constant| target.length(constant)),
        };
        let (position, target_position) = (target.at_offset(offset + point.into()), target.position);
        // The actor goes there once, and from then on it holds the target (`controllers/targetbind-against-posset`).
        self.actor_mut().position = position;
        let offset = self.actor().offset_of(target_position);
        self.world.actors[slot].bind = Some(Bind { to: self.handle(), offset, ticks, facing: 0, is_target: true });
    }

    pub(super) fn target_drop(&mut self, drop: &TargetDrop) {
        let (excluded, keeps_one) = (self.get(&drop.excludeid), self.get(&drop.keepone));
        let targets = self.actor().attack.targets;
        let most = if keeps_one { 1 } else { usize::MAX };
        let kept = || targets.with_id(excluded).filter(|_| excluded >= 0).take(most);
        for target in targets.with_id(-1).filter(|&target| kept().all(|other| other != target)) {
            self.drop_target(self.me, target);
        }
    }

    /// It ignores the id (`controllers/targetfacing-targetvel`).
    pub(super) fn target_facing(&mut self, facing: &TargetFacing) {
        let (direction, _) = (self.get(&facing.value), self.get(&facing.id));
        let facing = self.actor().facing * direction.signum() as f64;
        if direction != 0 {
            self.for_each_target(-1, |tick, target| tick.world.actors[target].facing = facing);
        }
    }

    pub(super) fn target_life_add(&mut self, parameters: &TargetLifeAdd) {
        let (life, id) = (&parameters.life, self.get(&parameters.id));
        let (amount, may_kill, is_absolute) = (self.get(&life.value), self.get(&life.kill), self.get(&life.absolute));
        self.for_each_target(id, |tick, target| tick.add_scaled_life(target, amount, may_kill, is_absolute));
    }

    pub(super) fn target_power_add(&mut self, power: &TargetPowerAdd) {
        let (amount, id) = (self.get(&power.value), self.get(&power.id));
        self.for_each_target(id, |tick, target| tick.world.add_power(target, amount));
    }

    pub(super) fn target_state(&mut self, state: &TargetState) {
        let (number, id, owner) = (self.get(&state.value), self.get(&state.id), self.actor().state.owner);
        self.for_each_target(id, |tick, target| {
            tick.world.actors[target].ctrl = false;
            tick.enter_state_of(target, owner, number);
        });
    }

    pub(super) fn target_velocity(
        &mut self,
        id: &Int,
        velocity: &Components,
        apply: fn(&mut Self, Slot, [Option<f64>; 2]),
    ) {
        let (velocity, id) = (self.get(velocity), self.get(id));
        self.for_each_target(id, |tick, target| apply(tick, target, velocity));
    }
}
