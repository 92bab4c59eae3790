//! Finds the actor that a redirect means.

use crate::fight::tick::Tick;
use crate::fight::world::slot::Slot;
use crate::script::trigger::Redirect;

impl Tick<'_> {
    pub fn redirect(&self, from: Slot, redirect: Redirect, argument: Option<i32>) -> Option<Slot> {
        let world = &*self.world;
        let actor = &world.actors[from];
        let index = argument.unwrap_or(0).max(0) as usize;
        match redirect {
            Redirect::Enemy => world.enemies(from).nth(index),
            Redirect::EnemyNear => world.enemies_by_distance(from).nth(index),
            Redirect::Helper => world.helpers(from, argument.unwrap_or(0)).next(),
            // The slot is read even after the parent has gone (`controllers/destroyself-orphans-children`).
            Redirect::Parent => actor.helper.map(|link| link.parent.slot),
            Redirect::Partner => world.partner(from),
            Redirect::PlayerId => world.find_id(argument?),
            Redirect::Root => actor.helper.map(|_| actor.root),
            Redirect::Target => actor.attack.targets.with_id(argument.unwrap_or(-1)).next(),
        }
    }
}
