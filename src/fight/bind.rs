//! Holds one actor at an offset from another.

use super::actor::Handle;
use super::tick::Tick;
use super::vector::Vector;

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
}

impl Tick<'_> {
    pub fn apply_binds(&mut self) {
        self.for_each_actor(|tick| {
            // `order/binds-in-a-pause`.
            if tick.actor().bind.is_none() || tick.actor().paused {
                return;
            }
            tick.follow_binder();
            // A helper bound to its parent or root costs the camera a step (`camera/steps-in-a-tick`).
            let actor = tick.actor();
            if actor.bind.is_some_and(|bind| tick.world.actors[bind.to.slot].side == actor.side) {
                tick.follow_with_camera();
            }
        });
    }

    /// A bind outlasts the hits of its last tick (`reports/binder-is-hit`).
    pub fn count_down_binds(&mut self) {
        for &slot in &self.world.present {
            let actor = &mut self.world.actors[slot];
            if let Some(bind) = actor.bind.filter(|_| !actor.paused) {
                actor.bind = (bind.ticks != 1).then_some(Bind { ticks: bind.ticks.max(0) - 1, ..bind });
            }
        }
    }

    /// A target is put in place by its binder, and so can move itself if it runs later
    /// (`controllers/targetbind-against-posset`, `controllers/bind-before-the-binder-moves`).
    pub fn place_bound_targets(&mut self) {
        if self.actor().attack.targets.is_empty() {
            return;
        }
        let (binder, targets) = (self.handle(), self.actor().attack.targets);
        for target in targets.with_id(-1) {
            if self.world.actors[target].bind.is_some_and(|bind| bind.is_target && bind.to == binder) {
                self.me = target;
                self.apply_bind();
            }
        }
        self.me = binder.slot;
    }

    /// Applies a bind to a parent or root.
    pub fn follow_binder(&mut self) {
        if self.actor().bind.is_some_and(|bind| !bind.is_target) {
            self.apply_bind();
        }
    }

    /// A bound target takes its binder's velocity before its states run, so that they can replace it.
    pub fn take_binder_velocity(&mut self) {
        if let Some(binder) = self.actor().bind.filter(|bind| bind.is_target).and_then(|bind| self.world.find(bind.to))
        {
            self.actor_mut().velocity = self.world.actors[binder].velocity;
        }
    }

    /// Puts the actor where its bind says, or frees it if its binder has gone.
    #[inline]
    pub fn apply_bind(&mut self) {
        let Some(bind) = self.actor().bind else { return };
        let Some(binder) = self.world.find(bind.to).filter(|_| bind.ticks != 0) else {
            self.actor_mut().bind = None;
            return;
        };
        let binder = &self.world.actors[binder];
        let (position, facing) = (binder.at_offset(bind.offset), binder.facing);
        let actor = self.actor_mut();
        // `movement/precision-in-other-units`.
        actor.position = position.single();
        if bind.facing != 0 {
            actor.facing = facing * bind.facing.signum() as f64;
        }
    }
}
