//! Keeps actors from standing in one another.

use super::actor::{Actor, Slot};
use super::hit::boxes::{Boxes, Kind};
use super::tick::Tick;
use crate::script::constants::Constant;
use crate::script::words::{MoveType, StateType};

/// Actors closer than this are pushed too far, by the difference (`movement/push-by-distance-and-facing`).
const OVERSHOOT_DISTANCE: f64 = 10.0;

impl Tick<'_> {
    pub fn push_actors(&mut self) {
        let count = if self.world.round.state() == 0 { 0 } else { self.world.present.len() };
        for first in 0..count {
            if !self.world.actors[self.world.present[first]].this_tick.pushes {
                continue;
            }
            // Each pair is pushed twice, which shows when an edge holds one (`movement/push-into-the-corner`).
            for second in (0..count).filter(|&second| second != first) {
                self.push_pair(self.world.present[first], self.world.present[second]);
            }
        }
    }

    fn push_pair(&mut self, first: Slot, second: Slot) {
        let [one, other] = [first, second].map(|slot| &self.world.actors[slot]);
        if one.side == other.side || !other.this_tick.pushes || !heights_meet(one, other) {
            return;
        }
        let ([one_left, one_right], [other_left, other_right]) = (extent(one), extent(other));
        if one_right <= other_left || other_right <= one_left {
            return;
        }
        if !Boxes::of_actor(self.setup, one, Kind::Hurt).meet(&Boxes::of_actor(self.setup, other, Kind::Hurt)) {
            return;
        }
        let distance = other.position.x - one.position.x;
        let is_first_left = match [one, other].map(|actor| actor.move_type == MoveType::GetHit) {
            _ if distance != 0.0 => distance > 0.0,
            [false, true] => one.facing > 0.0,
            [true, false] => other.facing < 0.0,
            _ => one.facing >= other.facing,
        };
        let (left, right, overlap) = if is_first_left {
            (first, second, one_right - other_left)
        } else {
            (second, first, other_right - one_left)
        };
        let overlap = f64::from((overlap + (OVERSHOOT_DISTANCE - distance.abs()).max(0.0)) as f32);
        self.world.actors[left].position.x -= overlap / 2.0;
        self.world.actors[right].position.x += overlap / 2.0;
        for slot in [left, right] {
            self.me = slot;
            self.hold_on_screen();
        }
    }
}

/// An actor in the air has no top (`movement/push-heights-and-fractions`).
fn heights_meet(one: &Actor, other: &Actor) -> bool {
    let (lower, upper) = if one.position.y >= other.position.y { (one, other) } else { (other, one) };
    lower.state_type == StateType::Airborne || (lower.position.y - upper.position.y).trunc() <= lower.length(Constant::Height)
}

/// The left and right end of its width bar.
fn extent(actor: &Actor) -> [f64; 2] {
    let ([front, back], [extra_front, extra_back]) = (actor.widths(), actor.this_tick.push_width);
    let [left, right] = actor.left_and_right([front + extra_front, back + extra_back]);
    [actor.position.x - left, actor.position.x + right]
}
