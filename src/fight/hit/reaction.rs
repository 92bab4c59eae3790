//! How a victim takes a hit: its `GetHitVar`s and its get-hit state, by its stance.

use super::defence::Override;
use super::definition::{Effects, Hit, Reaction};
use crate::fight::actor::Actor;
use crate::fight::machine::common_states::*;
use crate::fight::world::vector::{Vector, single};
use crate::script::words::{AnimType, HitType, MoveType, StateType};

/// The lift given to a victim who must fall but has no y velocity (`gethit/kinds-of-ground-hit`).
const LEAST_LIFT: f64 = -0.001_f32 as f64;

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
        // An overridden hit is taken as written even if it kills (`bundled/bram-random`).
        let is_lethal = hit_override.is_none() && self.is_doomed();
        let (state, reaction) =
            if guarded { guard_reaction(hit, stance) } else { self.hit_reaction(hit, stance, is_lethal) };
        (self.move_type, self.ctrl) = (MoveType::GetHit, false);
        (self.attack.pause, self.attack.pending_pause) = (0, 0);
        // `movement/air-jump-after-a-hit`, `movement/air-jump-*-an-air-guard`.
        self.air_jumps_left = 0;
        let taken = &mut self.get_hit;
        (taken.guarded, taken.id, taken.shake_time) = (guarded, hit.id, effects.victim_shake.max(0));
        // From behind, a high hit folds the victim as a low one does (`hit/affectteam`).
        let is_from_behind = taken.pending_facing.unwrap_or(self.facing) == new_facing
            && hit.victim_facing == 0
            && matches!(taken.anim_type, AnimType::Light | AnimType::Medium | AnimType::Hard);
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
            taken.hit_time = reaction.hit_time;
        }
        // `crowd-rules/slidetime-survives-a-launching-hit`.
        if reaction.velocity.y == 0.0 && matches!(stance, StateType::Standing | StateType::Crouching) {
            taken.slide_time = reaction.slide_time;
        }
        let (given, [keeps_x, keeps_y]) = (reaction.velocity.facing(-facing), reaction.keeps_velocity);
        taken.velocity = Vector {
            x: if keeps_x { self.velocity.x } else { given.x },
            y: if keeps_y { self.velocity.y } else { given.y },
        }
        .single();
        (state, reaction.corner_push)
    }

    /// A ReversalDef sets only some of the `GetHitVar`s (`reports/reversal-passes-gethitvars`).
    pub(super) fn be_reversed(&mut self, hit: &Hit) {
        self.defence.admissions.iter_mut().for_each(|slot| slot.ticks = 0);
        let taken = &mut self.get_hit;
        (taken.ground_type, taken.air_type, taken.id, taken.guarded) = (hit.ground_type, hit.air_type, hit.id, false);
        (taken.fall, taken.y_acceleration, taken.velocity) = (hit.fall, hit.y_acceleration, Vector::ZERO);
        taken.fall_time = 0;
        taken.anim_type = hit.anim_types[if hit.fall.falling { 2 } else { 0 }];
    }

    /// Without `kill`, a lethal sum is replaced by
    /// one that forgets the earlier damage of this tick (`reports/merciful-and-lethal-hits-on-one-tick`).
    pub(super) fn add_damage(&mut self, effects: &Effects, is_overridden: bool) {
        let (earlier, damage) = (self.get_hit.damage, self.damage_taken(effects.damage));
        // It wraps (`reports/most-negative-damage-kills`), and stops at the life that is left unless it is overridden or on a helper
        // (`hit/override-of-a-lethal-hit`).
        self.get_hit.damage = match self.life.wrapping_sub(earlier).wrapping_sub(damage) {
            1.. => earlier.wrapping_add(damage),
            _ if effects.kills && (is_overridden || self.helper.is_some()) => earlier.wrapping_add(damage),
            _ if effects.kills => self.life,
            _ => self.life.saturating_sub(earlier).saturating_sub(1).max(0),
        };
    }

    /// One that already faces that way is free to turn (`hit/p2facing-and-turn`).
    pub(super) fn turn_later(&mut self, facing: f64) {
        self.get_hit.pending_facing = (facing != self.facing).then_some(facing);
    }

    /// Whether the damage that awaits it will knock it out.
    pub(super) fn is_doomed(&self) -> bool {
        self.get_hit.damage >= self.life && self.helper.is_none()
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
        _ => (if y == 0.0 { single(x * 0.66) } else { x }, -6.0),
    };
    Vector {
        x: if x == 0.0 { x } else { single(x + 2.5_f64.copysign(x)) },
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
