//! Moves an actor by its velocity, and applies its physics.

use crate::fight::machine::common_states::{HOP_BACK, LAND};
use crate::fight::tick::Tick;
use crate::fight::world::pause::PauseKind;
use crate::fight::world::slot::Slot;
use crate::fight::world::vector::Vector;
use crate::script::constants::Constant;
use crate::script::words::{MoveType, Physics};

/// What is left of a corner push after each tick (`hit/corner-push`).
const CORNER_PUSH_DECAY: f64 = 0.7_f32 as f64;
/// A victim nearer than this to the edge is cornered (`hit/corner-push-by-distance`).
const CORNER_REACH: f64 = 5.0;
/// Standing friction stops a speed below this (`order/velocity-then-physics`).
const SLOWEST_SLIDE: f64 = 1.0;

impl Tick<'_> {
    /// Sets the components that are given, with x forward.
    pub fn set_velocity(&mut self, slot: Slot, [x, y]: [Option<f64>; 2]) {
        let actor = &mut self.world.actors[slot];
        actor.velocity.x = x.map_or(actor.velocity.x, |x| x * actor.facing);
        actor.velocity.y = y.unwrap_or(actor.velocity.y);
    }

    pub fn add_velocity(&mut self, slot: Slot, change: [Option<f64>; 2]) {
        let actor = &mut self.world.actors[slot];
        actor.velocity += Vector::from(change.map(Option::unwrap_or_default)).facing(actor.facing);
    }

    #[inline(always)]
    pub fn move_by_velocity(&mut self) {
        let mut actor = self.actor_mut();
        let mut way = actor.velocity;
        if actor.physics == Physics::Platformer {
            way = self.steer_as_platformer();
            actor = self.actor_mut();
        }
        if let Some(facing) = actor.get_hit.pending_facing.take() {
            actor.facing = facing;
        }
        if actor.move_type == MoveType::GetHit
            && let Some(shift) = actor.get_hit.pending_shift.take().filter(|_| !actor.was_placed)
        {
            actor.position += shift;
        }
        if !actor.this_tick.position_frozen && !actor.was_placed {
            actor.position += way;
        }

        self.meet_terrain();
    }

    /// The attacker slides back in place of a victim that the screen's edge holds.
    pub fn push_out_of_corner(&mut self) {
        // `hit/corner-push-in-a-superpause`.
        let (is_stopped, actor) = (self.world.pauses.current == Some(PauseKind::SuperPause), self.actor_mut());
        if actor.attack.corner_push == 0.0 || is_stopped {
            return;
        }
        actor.position.x += actor.attack.corner_push;
        let next = actor.attack.corner_push * CORNER_PUSH_DECAY;
        actor.attack.corner_push = if next.abs() < SLOWEST_SLIDE { 0.0 } else { next };
    }

    /// Even by corners that are out of date (`hit/corner-push-at-the-centre`, `hit/corner-push-where-the-edge-was`).
    pub fn is_cornered(&self, slot: Slot) -> bool {
        let actor = &self.world.actors[slot];
        actor.corners.iter().any(|corner| (actor.position.x - corner).abs() < CORNER_REACH)
    }

    pub fn apply_physics(&mut self) {
        let actor = self.actor_mut();
        match actor.physics {
            Physics::Standing => {
                actor.velocity.x *= actor.constants[Constant::StandFriction];
                if actor.velocity.x.abs() < SLOWEST_SLIDE {
                    actor.velocity.x = 0.0;
                }
            }
            Physics::Crouching => actor.velocity.x *= actor.constants[Constant::CrouchFriction],
            Physics::Air => actor.velocity.y += actor.length(Constant::YAcceleration),
            Physics::Platformer => actor.stand_on_ground(),
            Physics::None => {}
        }
    }

    pub fn land(&mut self) {
        let actor = self.actor();
        let touches = || actor.y_from_ground() >= 0.0 && actor.velocity.y > 0.0;
        if actor.physics == Physics::Air && touches() && actor.state.number != HOP_BACK {
            // The corner push is repeated with the rest (`hit/corner-push-on-landing`).
            self.push_out_of_corner();
            self.enter_state(LAND);
            self.run_current_state();
            self.move_by_velocity();
            self.apply_physics();
        }
    }
}
