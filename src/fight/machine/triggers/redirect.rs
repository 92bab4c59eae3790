//! Finds the actor that a redirect means.

use crate::fight::actor::Actor;
use crate::fight::world::World;
use crate::fight::world::slot::{PLAYER_SLOTS, Slot};
use crate::script::trigger::Redirect;

impl World {
    #[inline(always)]
    pub fn redirect(&self, from: &Actor, redirect: Redirect, argument: Option<i32>) -> Option<Slot> {
        match redirect {
            Redirect::Enemy | Redirect::EnemyNear => {
                self.enemy(from, argument.unwrap_or(0), redirect == Redirect::EnemyNear)
            }
            // The slot is read even after the parent has gone (`controllers/destroyself-orphans-children`).
            Redirect::Parent => from.helper.map(|link| link.parent.slot),
            Redirect::Root => from.helper.map(|_| from.root),
            Redirect::Helper => self.helpers.of(from.root, argument.unwrap_or(0)).next(),
            Redirect::Partner => self.partner(from.slot),
            Redirect::PlayerId => self.find_id(argument?),
            Redirect::Target => from.attack.targets.with_id(argument.unwrap_or(-1)).next(),
        }
    }

    /// Counting from 0, by slot or from the nearest.
    #[inline(always)]
    pub fn enemy(&self, of: &Actor, index: i32, is_by_distance: bool) -> Option<Slot> {
        let leader = of.side.other().leader();
        let [first, second] = [leader, leader.partner()].map(|slot| &self.actors[..PLAYER_SLOTS][slot]);
        // A team that is on the stage has its leader.
        if !second.exists {
            return (index <= 0 && first.exists).then_some(leader);
        }
        let distance = |other: &Actor| (other.position.x - of.position.x).abs();
        let is_swapped = is_by_distance && distance(second) < distance(first);
        (index <= 1).then_some(if (index == 1) == is_swapped { leader } else { leader.partner() })
    }
}
