//! Keeps actors from standing in one another.

use crate::fight::actor::Actor;
use crate::fight::hit::boxes::{Boxes, Kind};
use crate::fight::tick::Tick;
use crate::fight::world::slot::Slot;
use crate::fight::world::vector::{greater, nearest, single};
use crate::script::constants::Constant;
use crate::script::words::{MoveType, StateType};

/// Closer actors are first set this far apart, and then pushed by all of their overlap too (`movement/push-precision`).
const LEAST_DISTANCE: f64 = 10.0;

impl Tick<'_> {
    /// It runs before hits are resolved and again after, which shows when an edge holds one of a pair
    /// (`movement/push-into-the-corner`, `order/hit-between-two-pushes`).
    pub fn push_actors(&mut self) {
        // `rounds/push-after-a-knock-out`.
        if self.are_apart || !matches!(self.world.round.state(), 1..=3) {
            return;
        }
        self.are_apart = true;
        // No pause stops it (`movement/push-in-a-pause-in-the-corner`).
        let pushers = &mut self.scratch.pushers;
        pushers.clear();
        self.world
            .each()
            .filter(|(_, actor)| actor.this_tick.pushes)
            .for_each(|(slot, actor)| pushers.push((slot, actor.side)));
        for second in 1..pushers.len() {
            let (first, side) = self.scratch.pushers[second - 1];
            for index in second..self.scratch.pushers.len() {
                let (other, other_side) = self.scratch.pushers[index];
                if side != other_side && may_overlap(&self.world.actors[first], &self.world.actors[other]) {
                    self.push_pair(first, other);
                }
            }
        }
    }

    /// Someone may have moved or turned since the last turn, so the next push and the camera must look again.
    pub fn note_movement(&mut self) {
        self.are_apart = false;
        self.watch.look_again();
    }

    #[inline(never)]
    fn push_pair(&mut self, first: Slot, second: Slot) {
        let [one, other] = [first, second].map(|slot| &self.world.actors[slot]);
        // Nobody trips over a fallen partner while the round goes on (`triggers/simul`).
        let is_out = self.world.has_left_partner(first) || self.world.has_left_partner(second);
        if is_out || !heights_meet(one, other) {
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
        self.note_movement();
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

/// A quick test, whose margin covers any rounding.
fn may_overlap(one: &Actor, other: &Actor) -> bool {
    let (left, right) = if one.position.x <= other.position.x { (one, other) } else { (other, one) };
    let reach = left.reach(left.facing < 0.0) + right.reach(right.facing > 0.0);
    let is_clear = (right.position.x - left.position.x) * 0.999 > greater(reach, LEAST_DISTANCE) + 2.0;
    !is_clear
}

/// How far its width bar reaches to the left and to the right, in whole game units.
fn reach(actor: &Actor) -> [f64; 2] {
    actor.left_and_right([false, true].map(|is_behind| nearest(actor.reach(is_behind))))
}

impl Actor {
    fn reach(&self, is_behind: bool) -> f64 {
        self.width(is_behind) + self.this_tick.push_width[usize::from(is_behind)]
    }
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
