//! What projectiles meet: one another, attacks that strike them down, and victims.

use super::{Boxes, Kind, Landing, Passing, Spared, Weapon};

use crate::fight::event::Event;
use crate::fight::objects::projectile::{Projectile, ProjectileContact, ProjectileOutcome, Removal};
use crate::fight::tick::Tick;
use crate::script::words::HitFlags;

impl Tick<'_> {
    /// The stronger loses a point of priority and the weaker a hit. At a tie each loses both (`hit/projectile-clash*`).
    pub(super) fn clash_projectiles(&mut self) {
        let mut clashers = std::mem::take(&mut self.scratch.clashers);
        self.list_clashers(&mut clashers);
        for first in 0..self.world.projectiles.len() {
            let side = self.world.projectiles[first].owner.side();
            let Ok(own) = clashers[side].binary_search_by_key(&first, |(index, _)| *index) else { continue };
            let ([left, right], rivals) = (clashers[side][own].1, &clashers[side.other()]);
            let later = &rivals[rivals.partition_point(|(index, _)| *index < first)..];
            for &(second, _) in later.iter().filter(|(_, reach)| reach[0] <= right && left <= reach[1]) {
                let [one, other] = [first, second].map(|index| &self.world.projectiles[index]);
                let boxes = |projectile| Boxes::of_projectile(self.setup, projectile, Kind::Hurt);
                if !one.can_clash() || !other.can_clash() || !boxes(one).meet(&boxes(other)) {
                    continue;
                }
                let (owners, sources) = ([one.owner, other.owner], [one.hit.source, other.hit.source]);
                let priorities = [one.priority, other.priority];
                for (index, against) in [(first, other.priority), (second, one.priority)] {
                    let projectile = &mut self.world.projectiles[index];
                    let wins = projectile.priority > against && projectile.hits_left > 0;
                    projectile.priority = projectile.priority.saturating_sub((projectile.priority >= against).into());
                    if wins {
                        projectile.begin_hit_pause();
                    } else {
                        projectile.use_hit(Removal::Cancelled);
                        if projectile.removal.is_none() {
                            continue;
                        }
                        // `reports/projcanceltime-keeps-the-id-of-the-last-hit`.
                        let contact = &mut self.world.projectile_contacts[projectile.owner];
                        let id = contact.map_or(0, |last| last.id);
                        *contact = Some(ProjectileContact { id, outcome: ProjectileOutcome::Cancelled, age: 0 });
                    }
                }
                self.report(|world| Event::ProjectilesClashed {
                    owners: owners.map(|slot| world.handle(slot)),
                    sources,
                    priorities,
                });
                // One rival a tick (`hit/projectile-clash-sweep`).
                break;
            }
        }
        self.scratch.clashers = clashers;
    }

    /// Most pairs are far apart, which their reach shows without a look at their boxes.
    fn list_clashers(&self, clashers: &mut [Vec<(usize, [f32; 2])>; 2]) {
        clashers.iter_mut().for_each(Vec::clear);
        for (index, projectile) in self.world.projectiles.iter().enumerate().filter(|(_, own)| own.can_clash()) {
            let boxes = Boxes::of_projectile(self.setup, projectile, Kind::Hurt);
            let reach = boxes.placed().fold([f32::MAX, f32::MIN], |[left, right], own| {
                [left.min(own.left.min(own.right) - 1.0), right.max(own.right.max(own.left) + 1.0)]
            });
            clashers[projectile.owner.side()].push((index, reach));
        }
    }

    /// A P in a `hitflag` takes one hit from a projectile and spends the attack, though no trigger sees a contact
    /// (`hit/hitflag-p`). A ReversalDef's `reversal.attr` plays no part (`hit/hitflag-p-of-a-reversal`).
    pub(super) fn strike_projectile(&mut self) {
        for index in 0..self.world.projectiles.len() {
            let (actor, projectile) = (self.actor(), &self.world.projectiles[index]);
            let Some(hit) = actor.armed_hit() else { return };
            let (has_flag, source, state) =
                (hit.hit_flags.contains(HitFlags::PROJECTILE), hit.source, hit.attacker_state);
            if !has_flag && !self.is_explaining() {
                return;
            }
            if !projectile.can_hit() || !hit.affects(actor, &self.world.actors[projectile.owner]) {
                continue;
            }
            let boxes = Boxes::of_actor(self.setup, actor, Kind::Attack);
            match (Passing::check(&boxes, &Boxes::of_projectile(self.setup, projectile, Kind::Hurt)), has_flag) {
                (Ok(()), true) => {
                    self.world.projectiles[index].use_hit(Removal::Expired);
                    self.actor_mut().attack.hit = None;
                    return state.into_iter().for_each(|state| self.enter_state(state));
                }
                (Ok(()), false) => self.let_pass(self.me(), projectile.owner, source, Passing::NoProjectileFlag),
                (Err(reason), true) => self.let_pass(self.me(), projectile.owner, source, reason),
                (Err(_), false) => {}
            }
        }
    }

    pub(super) fn resolve_projectiles(&mut self) {
        for index in 0..self.world.projectiles.len() {
            let projectile @ &Projectile { owner, .. } = &self.world.projectiles[index];
            if !projectile.can_hit() || self.was_thrown(owner) {
                continue;
            }
            for position in 0..self.world.present.len() {
                let victim = self.world.present[position];
                let landing = Landing { attacker: owner, victim, weapon: Weapon::Projectile(index), landed: false };
                if self.passes_checks(landing) {
                    self.land_hit(landing, &self.world.projectiles[index].hit.clone());
                    // A guard takes any number (`hit/projectiles-against-a-guard`).
                    let victim = &mut self.world.actors[victim];
                    if !victim.get_hit.guarded {
                        victim.defence.spare(Spared::Shot);
                    }
                }
            }
            self.world.projectiles[index].pay_for_landing();
        }
    }
}
