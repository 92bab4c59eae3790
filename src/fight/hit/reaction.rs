//! How a victim takes a hit: its `GetHitVar`s and its get-hit state, by its stance.

use super::defence::Override;
use super::definition::{Effects, Hit, Reaction};
use crate::fight::actor::Actor;
use crate::fight::common_states::*;
use crate::fight::vector::Vector;
use crate::script::words::{AnimType, HitType, MoveType, StateType};

/// The lift given to a victim who must fall but has no y velocity (`gethit/kinds-of-ground-hit`).
const LEAST_LIFT: f64 = -0.001;

impl Actor {
    /// Takes a hit from something that faces `facing`, and then `new_facing`.
    /// Gives the state to enter, and the attacker's corner push.
    pub(super) fn react(
        &mut self,
        hit: &Hit,
        guarded: bool,
        [facing, new_facing]: [f64; 2],
        hit_override: Option<Override>,
    ) -> (i32, f64) {
        let is_bouncing = self.state_type == StateType::Lying && self.y_from_ground() != 0.0;
        if hit_override.is_some_and(|taken| taken.force_air) {
            self.state_type = StateType::Airborne;
        }
        let stance = if is_bouncing { StateType::Airborne } else { self.state_type };
        if !guarded && self.move_type != MoveType::GetHit && !self.get_hit.was_reeling {
            self.get_hit.count = 0;
        }
        let effects = if guarded { &hit.on_guard } else { &hit.on_hit };
        self.add_damage(effects);
        // An overridden hit is taken as written even if it kills (`bundled/bram-random`).
        let is_lethal = hit_override.is_none() && self.get_hit.damage >= self.life && self.helper.is_none();
        let guarded = guarded && !is_lethal;
        let (state, reaction) =
            if guarded { guard_reaction(hit, stance) } else { self.hit_reaction(hit, stance, is_lethal) };
        (self.move_type, self.ctrl) = (MoveType::GetHit, false);
        (self.attack.pause, self.attack.pending_pause) = (0, 0);
        if !guarded {
            // `movement/air-jump-after-a-hit`.
            self.air_jumps_left = 0;
        }
        let taken = &mut self.get_hit;
        (taken.guarded, taken.id, taken.shake_time) = (guarded, hit.id, effects.victim_shake.max(0));
        // From behind, a high hit folds the victim as a low one does (`hit/affectteam`).
        let is_from_behind = self.facing == new_facing && hit.victim_facing == 0;
        let seen = |kind| match kind {
            HitType::High if is_from_behind => HitType::Low,
            HitType::Low if is_from_behind => HitType::High,
            _ => kind,
        };
        if !guarded {
            (taken.ground_type, taken.air_type) = (seen(hit.ground_type), seen(hit.air_type));
        }
        if guarded {
            taken.ctrl_time = reaction.ctrl_time;
        }
        if state != AIR_GUARD_HIT {
            (taken.hit_time, taken.slide_time) = (reaction.hit_time, reaction.slide_time);
        }
        taken.velocity = reaction.velocity.facing(-facing);
        (state, reaction.corner_push)
    }

    /// Without `kill`, the damage is cut to leave one point (`gethit/kill-flags`).
    fn add_damage(&mut self, effects: &Effects) {
        let total = self.get_hit.damage.saturating_add(self.damage_taken(effects.damage));
        self.get_hit.damage = if effects.kills { total } else { total.min((self.life - 1).max(0)) };
    }

    fn hit_reaction(&mut self, hit: &Hit, stance: StateType, is_lethal: bool) -> (i32, Reaction) {
        let lifted = |reaction: Reaction| match reaction.velocity.y {
            0.0 => reaction,
            _ => Reaction { hit_time: hit.air.hit_time, ..reaction },
        };
        let is_airborne = stance == StateType::Airborne;
        let was_falling = self.get_hit.fall.falling && !hit.ends_fall;
        let falling = hit.fall.falling || is_airborne && hit.falls_in_air || was_falling || is_lethal;
        let (state, mut reaction) = match stance {
            StateType::Lying => (LYING_HIT, lifted(hit.down)),
            StateType::Airborne => (if hit.air_type == HitType::Trip { TRIPPED } else { AIR_HIT }, hit.air),
            _ if hit.ground_type == HitType::Trip => (TRIPPED, lifted(hit.ground)),
            StateType::Crouching if !hit.forces_stand && !is_lethal => (CROUCH_HIT, lifted(hit.ground)),
            _ => (STAND_HIT, lifted(hit.ground)),
        };
        if stance == StateType::Crouching && (hit.forces_stand || is_lethal) {
            self.state_type = StateType::Standing;
        }
        if is_lethal {
            reaction = Reaction {
                velocity: knock_out_velocity(reaction.velocity, stance),
                hit_time: hit.air.hit_time,
                ..reaction
            };
        }
        if falling && reaction.velocity.y == 0.0 && !is_airborne && stance != StateType::Lying {
            reaction.velocity.y = LEAST_LIFT;
            reaction.hit_time = hit.air.hit_time;
        }
        let taken = &mut self.get_hit;
        let [on_ground, in_air, when_falling] = hit.anim_types;
        taken.anim_type = match on_ground {
            _ if falling => when_falling,
            _ if is_airborne => in_air,
            AnimType::Back if reaction.velocity.y == 0.0 => AnimType::Hard,
            _ => on_ground,
        };
        taken.fall = hit.fall;
        (taken.fall.falling, taken.fall_time, taken.y_acceleration) = (falling, 0, hit.y_acceleration);
        if stance == StateType::Lying && !hit.bounces_when_down && reaction.velocity.y != 0.0 {
            taken.fall.y_velocity = 0.0;
        }
        taken.count = taken.count.saturating_add(1);
        (state, reaction)
    }
}

/// A lethal hit throws its victim further (`gethit/knock-out-velocity-*`).
fn knock_out_velocity(Vector { x, y }: Vector, stance: StateType) -> Vector {
    let (x, least_lift) = match stance {
        StateType::Lying => return Vector { x, y },
        StateType::Airborne => (x, -3.0),
        _ => (if y == 0.0 { x * 0.66 } else { x }, -6.0),
    };
    Vector {
        x: if x == 0.0 { x } else { x + 2.5_f64.copysign(x) },
        y: if y > 0.0 { y } else { (y - 2.0).min(least_lift) },
    }
}

fn guard_reaction(hit: &Hit, stance: StateType) -> (i32, Reaction) {
    match stance {
        StateType::Airborne => (AIR_GUARD_HIT, hit.air_guard),
        StateType::Crouching => (CROUCH_GUARD_HIT, hit.guard),
        _ => (STAND_GUARD_HIT, hit.guard),
    }
}
