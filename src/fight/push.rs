//! Keeps actors from standing in one another.

use super::actor::{Actor, Slot};
use super::hit::boxes::{Boxes, Kind};
use super::tick::Tick;
use crate::script::constants::Constant;

impl Tick<'_> {
    pub fn push_actors(&mut self) {
        let count = self.world.present.len();
        for first in 0..count {
            if !self.world.actors[self.world.present[first]].this_tick.pushes {
                continue;
            }
            for second in first + 1..count {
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
        let (left, right, overlap) = if one.position.x <= other.position.x {
            (first, second, one_right - other_left)
        } else {
            (second, first, other_right - one_left)
        };
        self.world.actors[left].position.x -= overlap / 2.0;
        self.world.actors[right].position.x += overlap / 2.0;
        for slot in [left, right] {
            self.me = slot;
            self.hold_on_screen();
        }
    }
}

fn heights_meet(one: &Actor, other: &Actor) -> bool {
    let top = |actor: &Actor| actor.position.y - actor.length(Constant::Height);
    top(one) <= other.position.y && top(other) <= one.position.y
}

/// The left and right end of its width bar.
fn extent(actor: &Actor) -> [f32; 2] {
    let ([front, back], [extra_front, extra_back]) = (actor.widths(), actor.this_tick.push_width);
    let [left, right] = actor.left_and_right([front + extra_front, back + extra_back]);
    [actor.position.x - left, actor.position.x + right]
}
