//! Holds one actor at an offset from another.

use crate::fight::actor::{Actor, Handle};
use crate::fight::tick::Tick;
use crate::fight::world::slot::Slot;
use crate::fight::world::vector::Vector;
use crate::script::words::MoveType;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bind {
    pub to: Handle,
    /// With x along the binder's facing.
    pub offset: Vector,
    /// Negative for ever.
    pub ticks: i32,
    /// 1 to face as the binder does, -1 the other way, 0 to leave it.
    pub facing: i32,
    /// Made by TargetBind: the bound actor takes the binder's velocity, and is freed when it stops being a target.
    pub is_target: bool,
    /// Whether it, or one that it renews, has put its target in place.
    pub has_held: bool,
}

impl Bind {
    /// A helper starts from 32 bits of each (`movement/precision-in-other-units`).
    fn place(&self, binder: &Actor) -> Vector {
        let origin = if self.is_target { binder.position } else { binder.position.single() };
        origin + self.offset.single().facing(binder.facing)
    }
}

impl Tick<'_> {
    pub fn bind_target(&mut self, binder: Slot, target: Slot, offset: Vector, ticks: i32) {
        let (to, bind) = (self.world.handle(binder), &mut self.world.actors[target].bind);
        let has_held = bind.is_some_and(|earlier| earlier.has_held);
        *bind = Some(Bind { to, offset, ticks, facing: 0, is_target: true, has_held });
    }

    pub fn apply_binds(&mut self) {
        // `order/binds-in-a-pause`.
        let is_bound = |actor: &Actor| actor.bind.is_some() && !actor.paused;
        self.for_actors_that(is_bound, |tick| {
            tick.follow_binder();
            // A helper bound to its parent or root costs the camera a step (`camera/steps-in-a-tick`).
            let actor = tick.actor();
            if actor.bind.is_some_and(|bind| tick.world.actors[bind.to.slot].side == actor.side) {
                tick.follow_with_camera();
            }
        });
    }

    /// Those to a parent or root. A target's is counted down by its binder.
    pub fn count_down_binds(&mut self) {
        self.world.each_mut(|actor| {
            if let Some(bind) = actor.bind.as_mut().filter(|bind| !bind.is_target && !actor.paused) {
                let was_last = bind.ticks == 1;
                bind.ticks = bind.ticks.max(0) - 1;
                actor.bind.take_if(|_| was_last);
            }
        });
    }

    /// At the end of its turn a binder gives its targets their place and its velocity, unless their time is up or
    /// they have recovered.
    /// One that runs later can change both (`controllers/velocity-of-a-target-bound-*`).
    pub fn place_bound_targets(&mut self) {
        if self.actor().attack.targets.is_empty() {
            return;
        }
        let (binder, targets) = (self.handle(), self.actor().attack.targets);
        for slot in targets.with_id(-1) {
            let Some(bind) = self.world.actors[slot].bind.filter(|bind| bind.is_target && bind.to == binder) else {
                continue;
            };
            let (position, velocity) = (bind.place(self.actor()), self.actor().velocity);
            let target = &mut self.world.actors[slot];
            let holds = bind.ticks != 0 && target.move_type == MoveType::GetHit;
            target.bind =
                holds.then_some(Bind { ticks: bind.ticks - i32::from(bind.ticks > 0), has_held: true, ..bind });
            if holds {
                (target.position, target.velocity, target.was_placed) = (position, velocity, true);
                target.get_hit.bound_on = Some(self.world.time);
            }
        }
    }

    /// Puts the actor where its bind says, or frees it if its binder has gone.
    fn follow_binder(&mut self) {
        let Some(bind) = self.actor().bind.filter(|bind| !bind.is_target) else { return };
        let Some(binder) = self.world.find(bind.to).filter(|_| bind.ticks != 0) else {
            self.actor_mut().bind = None;
            return;
        };
        let binder = &self.world.actors[binder];
        let (position, facing) = (bind.place(binder), binder.facing);
        let actor = self.actor_mut();
        actor.position = position;
        if bind.facing != 0 {
            actor.facing = facing * bind.facing.signum() as f64;
        }
    }
}
