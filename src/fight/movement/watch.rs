//! When the camera takes a step, and when it must look at everyone again first.

use super::camera::Subjects;
use crate::fight::tick::Tick;
use crate::fight::world::slot::Slot;

/// What the camera has found out on this tick, so that a step for a helper that it ignores is nearly free.
#[derive(Default)]
pub struct Watch {
    /// As the last step left them, until something may have moved one.
    subjects: Option<Subjects>,
    /// The count of actors and the next ID at that step, and a bit for each slot that it followed.
    census: (usize, i32),
    followed: u64,
    /// Those for whom the last step changed nothing.
    rests_for: Option<Subjects>,
}

impl Watch {
    pub fn look_again(&mut self) {
        self.subjects = None;
    }
}

impl Tick<'_> {
    /// It takes a step after each actor's turn. Its edges drag actors along, and the stage's hold this one.
    pub fn follow_with_camera(&mut self) {
        let (me, census, actor) = (self.me(), self.census(), self.actor());
        // A turn moves no other actor, but for its targets.
        let has_targets = !actor.attack.targets.is_empty();
        let is_followed = actor.this_tick.moves_camera != [false; 2] || self.watch.followed & bit(me) != 0;
        let is_unchanged = !is_followed && !has_targets && self.watch.census == census;
        if !is_unchanged {
            self.watch.look_again();
        }
        if (self.watch.subjects.is_some() || !self.actor().this_tick.screen_bound) && self.actor().exists {
            self.walls().hold(self.actor_mut());
        }
        self.settle_camera();
        if has_targets {
            self.watch.look_again();
        }
    }

    /// One more step, as after everyone's turn.
    #[inline(always)]
    pub fn settle_camera(&mut self) {
        match self.watch.subjects {
            Some(_) if self.watch.rests_for.is_some() => {}
            Some(subjects) => self.step_camera(subjects),
            None => self.gather_subjects(),
        }
    }

    #[inline(never)]
    fn gather_subjects(&mut self) {
        let (walls, mut subjects, mut followed) = (self.walls(), Subjects::NOBODY, 0);
        self.world.each_mut(|actor| {
            if actor.this_tick.screen_bound {
                walls.hold(actor);
            }
            if actor.this_tick.moves_camera != [false; 2] {
                subjects.include(actor);
                followed |= bit(actor.slot);
            }
        });
        (self.watch.subjects, self.watch.census, self.watch.followed) = (Some(subjects), self.census(), followed);
        if self.watch.rests_for != Some(subjects) {
            self.step_camera(subjects);
        }
    }

    fn census(&self) -> (usize, i32) {
        (self.world.present.len(), self.world.next_id)
    }

    fn step_camera(&mut self, subjects: Subjects) {
        let world = &mut *self.world;
        if world.round.is_starting() {
            return;
        }
        let before = world.camera;
        world.camera.follow(self.setup, subjects, [world.round.has_just_started(), world.round.state() == 0]);
        self.watch.rests_for = (world.camera == before).then_some(subjects);
        if world.camera.heading != before.heading {
            let walls = self.walls();
            self.world.each_mut(|actor| {
                if actor.this_tick.screen_bound {
                    walls.hold(actor);
                }
            });
            self.watch.look_again();
        }
    }
}

/// Slots share bits, which only costs a needless look.
fn bit(slot: Slot) -> u64 {
    1 << (slot.index() % u64::BITS as usize)
}
