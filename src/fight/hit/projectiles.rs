//! What projectiles meet: one another, attacks that strike them down, and victims.

use super::{Boxes, Kind, Landing, Weapon};
use crate::fight::actor::PLAYER_SLOTS;
use crate::fight::event::Event;
use crate::fight::projectile::{Projectile, ProjectileContact, ProjectileOutcome, Removal};
use crate::fight::tick::Tick;
use crate::script::words::HitFlags;

impl Tick<'_> {
    /// The weaker one is cancelled, and the stronger loses a point (`hit/projectile-clash`).
    pub(super) fn clash_projectiles(&mut self) {
        for first in 0..self.world.projectiles.len() {
            for second in first + 1..self.world.projectiles.len() {
                let [one, other] = [first, second].map(|index| &self.world.projectiles[index]);
                let boxes = |projectile| Boxes::of_projectile(self.setup, projectile, Kind::Hurt);
                if one.owner % 2 == other.owner % 2
                    || !one.can_hit()
                    || !other.can_hit()
                    || !boxes(one).meet(&boxes(other))
                {
                    continue;
                }
                let (owners, sources) = ([one.owner, other.owner], [one.hit.source, other.hit.source]);
                let priorities = [one.priority, other.priority];
                for (index, against) in [(first, other.priority), (second, one.priority)] {
                    let projectile = &mut self.world.projectiles[index];
                    if projectile.priority > against {
                        projectile.priority -= 1;
                    } else {
                        projectile.use_hit(self.setup, Removal::Cancelled);
                        if projectile.is_live() {
                            continue;
                        }
                        let contact =
                            ProjectileContact { id: projectile.id, outcome: ProjectileOutcome::Cancelled, age: 0 };
                        self.world.projectile_contacts[projectile.owner] = Some(contact);
                    }
                }
                self.report(|world| Event::ProjectilesClashed {
                    owners: owners.map(|slot| world.handle(slot)),
                    sources,
                    priorities,
                });
            }
        }
    }

    /// A P in a `hitflag` takes one hit from a projectile and spends the attack, though no trigger sees a contact
    /// (`hit/hitflag-p`). A ReversalDef's `reversal.attr` plays no part (`hit/hitflag-p-of-a-reversal`).
    pub(super) fn strike_projectile(&mut self) {
        let actor = self.actor();
        let Some(hit) = actor.armed_hit().filter(|hit| hit.hit_flags.contains(HitFlags::PROJECTILE)) else { return };
        let (boxes, state) = (Boxes::of_actor(self.setup, actor, Kind::Attack), hit.attacker_state);
        let is_struck = |projectile: &Projectile| {
            projectile.can_hit()
                && hit.affects(actor, &self.world.actors[projectile.owner])
                && boxes.meet(&Boxes::of_projectile(self.setup, projectile, Kind::Hurt))
        };
        let Some(index) = self.world.projectiles.iter().position(is_struck) else { return };
        self.world.projectiles[index].use_hit(self.setup, Removal::Expired);
        self.actor_mut().attack.hit = None;
        if let Some(state) = state {
            self.enter_state(state);
        }
    }

    /// Only one of a player's projectiles hits a victim on a tick (`hit/two-attackers-one-victim`).
    pub(super) fn resolve_projectiles(&mut self) {
        for position in 0..self.world.present.len() {
            let victim = self.nth_victim(position);
            let mut has_hit = [false; PLAYER_SLOTS];
            for index in 0..self.world.projectiles.len() {
                let projectile = &self.world.projectiles[index];
                let landing =
                    Landing { attacker: projectile.owner, victim, weapon: Weapon::Projectile(index), landed: false };
                if projectile.can_hit() && !has_hit[landing.attacker] && self.passes_checks(landing) {
                    has_hit[landing.attacker] = true;
                    self.land_hit(landing, &self.world.projectiles[index].hit.clone());
                }
            }
        }
    }
}
