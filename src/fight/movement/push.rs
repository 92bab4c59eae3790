//! Keeps actors from standing in one another.

use crate::fight::actor::Actor;
use crate::fight::hit::boxes::{Boxes, Kind};
use crate::fight::tick::Tick;
use crate::fight::world::slot::Slot;
use crate::fight::world::vector::single;
use crate::script::constants::Constant;
use crate::script::words::{MoveType, StateType};

/// Closer actors are first set this far apart, and then pushed by all of their overlap too (`movement/push-precision`).
const LEAST_DISTANCE: f64 = 10.0;

impl Tick<'_> {
    /// It runs before hits are resolved and again after, which shows when an edge holds one of a pair
    /// (`movement/push-into-the-corner`, `order/hit-between-two-pushes`).
    pub fn push_actors(&mut self) {
        // `rounds/push-after-a-knock-out`.
        let count = if matches!(self.world.round.state(), 1..=3) { self.world.present.len() } else { 0 };
        for first in 0..count {
            // No pause stops it (`movement/push-in-a-pause-in-the-corner`).
            if self.world.actors[self.world.present[first]].this_tick.pushes {
                (first + 1..count)
                    .for_each(|second| self.push_pair(self.world.present[first], self.world.present[second]));
            }
        }
    }

    fn push_pair(&mut self, first: Slot, second: Slot) {
        let [one, other] = [first, second].map(|slot| &self.world.actors[slot]);
        // Nobody trips over a fallen partner while the round goes on (`triggers/simul`).
        let is_out = self.world.has_left_partner(first) || self.world.has_left_partner(second);
        if one.side == other.side || is_out || !other.this_tick.pushes || !heights_meet(one, other) {
            return;
        }
        // M.U.G.E.N takes the distance and the overlap in 32 bits, which decides whether boxes meet later
        // (`movement/random-walk-1`).
        let distance = single(other.position.x - one.position.x);

        let ([one_left, one_right], [other_left, other_right]) = (reach(one), reach(other));
        let overlaps = [one_right + other_left - distance, other_right + one_left + distance];
        // `reports/pushing-with-negative-width`.
        if overlaps[usize::from(distance < 0.0)] <= 0.0 && distance.abs() >= LEAST_DISTANCE {
            return;
        }
        if !Boxes::of_actor(self.setup, one, Kind::Hurt).meet(&Boxes::of_actor(self.setup, other, Kind::Hurt)) {
            return;
        }
        let is_first_left = if distance == 0.0 { goes_left(one, other) } else { distance > 0.0 };
        let (left, right, overlap) =
            if is_first_left { (first, second, overlaps[0]) } else { (second, first, overlaps[1]) };
        if distance.abs() < LEAST_DISTANCE {
            let middle = single((one.position.x + other.position.x) / 2.0);
            self.world.actors[left].position.x = middle - LEAST_DISTANCE / 2.0;
            self.world.actors[right].position.x = middle + LEAST_DISTANCE / 2.0;
        }
        let overlap = single(overlap.max(0.0));
        self.world.actors[left].position.x -= overlap / 2.0;
        self.world.actors[right].position.x += overlap / 2.0;
        for slot in [left, right] {
            self.as_actor(slot, Self::hold_on_screen);
        }
    }
}

/// From the same x, each backs away. If they face the same way the first goes left, unless the one who would then go
/// forward is attacking or in the air (`movement/push-from-the-same-place*`).
fn goes_left(one: &Actor, other: &Actor) -> bool {
    if one.facing != other.facing {
        return one.facing > 0.0;
    }
    let forward = if one.facing > 0.0 { other } else { one };
    forward.move_type != MoveType::Attack && forward.state_type != StateType::Airborne
}

/// Only a standing actor has a top (`movement/push-heights-by-state-type`).
fn heights_meet(one: &Actor, other: &Actor) -> bool {
    let (lower, upper) = if one.position.y >= other.position.y { (one, other) } else { (other, one) };
    lower.state_type != StateType::Standing || lower.position.y - upper.position.y <= lower.length(Constant::Height)
}

/// How far its width bar reaches to the left and to the right, in whole game units.
fn reach(actor: &Actor) -> [f64; 2] {
    let ([front, back], [extra_front, extra_back]) = (actor.widths(), actor.this_tick.push_width);
    actor.left_and_right([front + extra_front, back + extra_back]).map(f64::round)
}

#[cfg(test)]
mod tests {
    use crate::fight::Fight;

    #[test]
    fn two_who_overlap_each_give_way_by_half() {
        let text = "
            [Size]
            ground.front = 15
            [Statedef 200]
            [State 200]
            type = PosSet
            trigger1 = Time = 0
            x = 50";
        assert_eq!(Fight::sample(text).values("Pos X * 100 + Enemy, Pos X"), [4575]);
    }
}
