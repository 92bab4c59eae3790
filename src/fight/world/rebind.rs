//! Carries a running match over to content that was loaded again.

use std::sync::Arc;

use super::setup::Setup;
use crate::fight::Fight;
use crate::fight::actor::animation::Animation;
use crate::fight::machine::common_states::STAND;

impl Fight {
    /// The setup must have the same entrants on the same sides. States and actions are found again by number; an
    /// actor whose state is gone stands up.
    pub fn rebind(&mut self, setup: Arc<Setup>) {
        let (old, world) = (std::mem::replace(&mut self.setup, setup.clone()), &mut self.world);
        let mut stranded = Vec::new();
        for &slot in &world.present {
            let actor = &mut world.actors[slot];
            let had_state = old.character(actor.state.owner).state_index(actor.state.number).is_some();
            actor.state.index = setup.character(actor.state.owner).state_index(actor.state.number);
            actor.state.unit = setup.character(actor.state.owner).unit;
            stranded.extend((had_state && actor.state.index.is_none()).then_some(slot));
            (actor.commands, actor.unit) = (Default::default(), setup.character(actor.entrant).unit);
            if actor.helper.is_none() {
                actor.constants = setup.character(actor.entrant).constants;
            }
            find_again(&mut actor.animation, &setup);
        }
        world.readers.0.iter_mut().for_each(|reader| reader.clear());
        world.projectiles.iter_mut().for_each(|projectile| find_again(&mut projectile.animation, &setup));
        world.explods.iter_mut().chain(&mut world.sparks).for_each(|explod| find_again(&mut explod.animation, &setup));
        world.fault = None;
        for slot in stranded {
            self.world.actors[slot].ctrl = true;
            self.tick(None).enter_own_state(slot, STAND);
        }
    }
}

fn find_again(animation: &mut Animation, setup: &Setup) {
    let time = animation.time;
    *animation = Animation::start(setup, animation.source, animation.number, 1).unwrap_or_default();
    // Advancing from just before the old time looks the element up anew.
    if time > 0 {
        animation.time = time - 1;
        animation.advance(setup);
    }
}
