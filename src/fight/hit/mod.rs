//! Hit resolution: who is tried against whom, and in which order. `docs/frame-order.md` tells authors the same.
//!
//! There are five passes: reversals, HitDefs, strikes on projectiles, projectiles, and their clashes. In each, an
//! attack on one victim is a [`Landing`], which goes through these files:
//!
//! 1. `checks` says whether it lands, and changes nothing.
//! 2. `steps` applies it, in M.U.G.E.N's order. `partial` does so for a reversal or a hit of type None.
//! 3. The longer steps have files of their own: the victim's `reaction`, its `placement` and the attacker's `credit`.
//!
//! The rest is data: `definition` is an evaluated HitDef, and `attack` and `defence` are an actor's two sides.

mod attack;
pub mod boxes;
mod checks;
mod credit;
mod defence;
mod definition;
mod partial;
mod placement;
mod projectiles;
mod reaction;
mod steps;

pub use self::attack::{Attack, Contact, Target};
pub use self::boxes::{Boxes, Kind};
pub use self::checks::{Passing, Refusal, Unguarded};
pub use self::defence::{Admission, Defence, GetHit, Override, Protector, SPARED_LYING_TIME, Spared, Unhittable};
pub use self::definition::Hit;
use super::actor::Actor;
use super::event::{ControllerRef, Detail, Event};
use super::objects::projectile::Projectile;
use super::tick::Tick;
use super::world::slot::Slot;
use crate::script::words::MoveType;

/// An attack on one victim.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Landing {
    /// For a projectile, its owner.
    pub attacker: Slot,
    pub victim: Slot,
    pub weapon: Weapon,
    /// False until it has been applied.
    pub landed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weapon {
    HitDef,
    ReversalDef,
    /// An index into the match's projectiles.
    Projectile(usize),
}

impl Actor {
    fn armed_hit(&self) -> Option<&Hit> {
        // `hit/hitdef-with-movetype-*`.
        self.attack.hit.as_ref().filter(|_| self.move_type != MoveType::Idle)
    }
}

impl Tick<'_> {
    pub fn resolve_hits(&mut self) {
        self.for_actors_that(
            |actor| actor.defence.unhittable_ticks > 0,
            |tick| tick.actor_mut().defence.unhittable_ticks -= i32::from(tick.may_collide(tick.me())),
        );
        self.scratch.landings.clear();
        self.scratch.thrown.clear();
        if self.world.each().any(|(_, actor)| actor.attack.hit.is_some()) {
            self.for_actors_that(|actor| actor.attack.reverses.is_some(), Self::resolve_reversal);
            self.resolve_hit_defs();
        }
        if !self.world.projectiles.is_empty() {
            self.for_actors_that(|actor| actor.armed_hit().is_some(), Self::strike_projectile);
            self.resolve_projectiles();
            self.clash_projectiles();
            self.world.projectiles.iter_mut().for_each(Projectile::end_hits);
        }
        self.waive_juggle_costs();
    }

    /// An attack costs juggle points on one tick only, for all its victims (`reports/juggle-cost-waits-for-a-fall`,
    /// `crowd-rules/juggle-points-of-projectiles`, `hit/juggle-cost-with-two-victims`).
    fn waive_juggle_costs(&mut self) {
        while let Some(landing) = self.scratch.jugglers.pop() {
            match landing.weapon {
                Weapon::Projectile(index) => self.world.projectiles[index].hit.juggle = 0,
                _ => self.world.actors[landing.attacker].attack.juggle = 0,
            }
        }
    }

    /// M.U.G.E.N passes over the rest (`hit/unhittable-without-boxes*`).
    fn may_collide(&self, slot: Slot) -> bool {
        let has_boxes = |kind| Boxes::has_any(self.setup, &self.world.actors[slot], kind);
        has_boxes(Kind::Hurt) || has_boxes(Kind::Attack) || self.world.projectiles_of(slot).next().is_some()
    }

    /// Victims are tried from the first slot on odd ticks, and from the last on even ones (`hit/target-limit`).
    fn nth_victim(&self, index: usize) -> Slot {
        let present = &self.world.present;
        present[if self.world.time % 2 == 0 { present.len() - 1 - index } else { index }]
    }

    #[inline(never)]
    fn resolve_reversal(&mut self) {
        let attacker = self.me();
        for index in 0..self.world.present.len() {
            let victim = self.world.present[index];
            let [reverser, caught] = [attacker, victim].map(|slot| &self.world.actors[slot]);
            let (Some(hit), Some(reverses)) = (&reverser.attack.hit, reverser.attack.reverses) else { break };
            if attacker == victim
                || !hit.affects(reverser, caught)
                || caught.armed_hit().is_none() && (caught.attack.reverses.is_none() || caught.attack.hit.is_none())
                || caught.attack.has_struck(attacker)
                || reverser.attack.has_struck(victim)
            {
                continue;
            }
            let [own, others] = [reverser, caught].map(|actor| Boxes::of_actor(self.setup, actor, Kind::Attack));
            let outcome = if caught.attack.attributes.meets(reverses) {
                Passing::check(&own, &others)
            } else {
                Err(Passing::Attributes)
            };
            match outcome {
                Ok(()) => self.land_reversal(
                    Landing { attacker, victim, weapon: Weapon::ReversalDef, landed: false },
                    &hit.clone(),
                ),
                Err(reason) => self.let_pass(attacker, victim, hit.source, reason),
            }
        }
    }

    /// Every attack is checked before any is applied, so that two can trade.
    fn resolve_hit_defs(&mut self) {
        self.find_landings();
        if self.scratch.landings.is_empty() {
            return;
        }
        self.settle_priorities();
        for index in 0..self.scratch.landings.len() {
            let landing = self.scratch.landings[index];
            let Some(hit) = self.world.actors[landing.attacker].attack.hit else { continue };
            match self.recheck(landing, &hit) {
                Ok(()) => {
                    self.land_hit(landing, &hit);
                    self.scratch.landings[index].landed = true;
                }
                Err(reason) => self.refuse(landing, hit.source, reason),
            }
        }
        for landing in self.scratch.landings.iter().filter(|landing| landing.landed) {
            self.world.actors[landing.attacker].attack.spend_on(landing.victim);
        }
    }

    fn find_landings(&mut self) {
        // Without a box it can only be refused, which matters only if someone is told.
        let matters =
            |actor: &Actor| self.detail >= Detail::Controllers || Boxes::has_any(self.setup, actor, Kind::Attack);
        let is_attacking =
            |actor: &Actor| actor.armed_hit().is_some() && actor.attack.reverses.is_none() && matters(actor);
        self.scratch.attackers.clear();
        self.world
            .each()
            .filter(|(_, actor)| is_attacking(actor))
            .for_each(|(slot, _)| self.scratch.attackers.push(slot));
        if self.scratch.attackers.is_empty() {
            return;
        }
        for index in 0..self.world.present.len() {
            for position in 0..self.scratch.attackers.len() {
                let (attacker, victim) = (self.scratch.attackers[position], self.nth_victim(index));
                let landing = Landing { attacker, victim, weapon: Weapon::HitDef, landed: false };
                if attacker != victim && self.passes_checks(landing) {
                    self.scratch.landings.push(landing);
                }
            }
        }
    }

    fn hit_of(&self, landing: Landing) -> Option<&Hit> {
        match landing.weapon {
            Weapon::Projectile(index) => Some(&self.world.projectiles[index].hit),
            _ => self.world.actors[landing.attacker].attack.hit.as_ref(),
        }
    }

    fn passes_checks(&mut self, landing: Landing) -> bool {
        let [attacker, victim] = [landing.attacker, landing.victim].map(|slot| &self.world.actors[slot]);
        let is_eligible = |hit: &&Hit| {
            landing.attacker != landing.victim
                && (landing.weapon != Weapon::HitDef || !attacker.attack.has_struck(landing.victim))
                && hit.attributes.has_attack_type()
                // A HitDef has none while its owner lies (`hit/attack-without-a-stance`).
                && self.attributes_of(landing, hit).has_stance()
                && hit.affects(attacker, victim)
        };
        let Some(hit) = self.hit_of(landing).filter(is_eligible) else { return false };
        let (source, air_type, sound) = (hit.source, hit.air_type, hit.on_hit.sound);
        let outcome = self.check(landing, hit);
        if landing.weapon == Weapon::HitDef && outcome.err().is_none_or(Refusal::is_past_hit_flags) {
            // `triggers/hitdefattr-after-a-hit`.
            let attacker = &mut self.world.actors[landing.attacker];
            attacker.attack.attributes = attacker.attack.attributes.with_stance(attacker.state_type);
        }
        let Err(reason) = outcome else { return true };
        if reason == Refusal::TypeNone {
            // The miss still leaves its mark (`gethit/type-none`).
            self.world.actors[landing.victim].get_hit.air_type = air_type;
            // `sound/other-hits`.
            self.play_plain_sound(landing.victim, sound, 1.0);
        }
        self.refuse(landing, source, reason);
        false
    }

    /// Priority counts only between two HitDefs that would both land (`hit/priority-needs-both-to-connect`).
    fn settle_priorities(&mut self) {
        let count = self.scratch.landings.len();
        for index in 0..count {
            let landing = self.scratch.landings[index];
            let answer = self.scratch.landings[..count].iter().find(|other| other.answers(landing));
            match self.hit_of(landing).zip(answer.and_then(|&answer| self.hit_of(answer))) {
                Some((own, other)) if own.yields_to(other) => {
                    let reason = Refusal::Priority { rival: other.source, priorities: [own.priority, other.priority] };
                    self.refuse(landing, own.source, reason)
                }
                _ => self.scratch.landings.push(landing),
            }
        }
        self.scratch.landings.drain(..count);
    }

    /// What the hits applied earlier on this tick can still change.
    fn recheck(&self, landing: Landing, hit: &Hit) -> Result<(), Refusal> {
        let earlier = || self.scratch.landings.iter().filter(|other| other.landed);
        let is_spent = hit.hits_once && earlier().any(|other| other.attacker == landing.attacker);
        if is_spent
            || self.world.actors[landing.victim].defence.unhittable_ticks > 0
            || self.was_thrown(landing.attacker)
        {
            Err(Refusal::Interrupted)
        } else if !self.world.actors[landing.attacker].attack.targets.has_room_for(landing.victim) {
            Err(Refusal::TargetLimit)
        } else {
            Ok(())
        }
    }

    /// On this tick (`hit/throw-against-throw`, `hit/projectile-of-an-owner-that-is-hit`).
    fn was_thrown(&self, slot: Slot) -> bool {
        self.scratch.thrown.contains(&slot)
    }

    fn let_pass(&mut self, defender: Slot, attacker: Slot, source: ControllerRef, reason: Passing) {
        let [defender, attacker] = [defender, attacker].map(|slot| self.world.handle(slot));
        self.explain(Event::Passed { defender, attacker, source, reason });
    }

    fn refuse(&mut self, landing: Landing, source: ControllerRef, reason: Refusal) {
        if self.detail >= Detail::Controllers {
            let [attacker, victim] = [landing.attacker, landing.victim].map(|slot| self.world.handle(slot));
            self.report(|_| Event::Refused { attacker, victim, source, reason });
        }
    }
}

impl Landing {
    /// Whether this is the other's victim attacking back.
    fn answers(&self, other: Self) -> bool {
        (self.attacker, self.victim) == (other.victim, other.attacker)
    }
}

#[cfg(test)]
mod tests {
    use crate::fight::Fight;

    #[test]
    fn a_hit_lands_once_and_takes_life_on_the_next_tick() {
        let text = "
            [Statedef 200]
            movetype = A
            anim = 200
            [State 200]
            type = HitDef
            trigger1 = Time = 0
            attr = S, NA
            damage = 30";
        assert_eq!(Fight::sample(text).values("P2Life"), [1000, 970, 970, 970]);
    }

    #[test]
    fn an_old_characters_pause_is_a_tick_shorter() {
        let text = "
            [Statedef 200]
            movetype = A
            anim = 200
            [State 200]
            type = HitDef
            trigger1 = Time = 0
            attr = S, NA
            pausetime = 3, 3";
        assert_eq!(Fight::sample(text).values("HitPauseTime"), [0, 1, 0]);
        assert_eq!(Fight::sample(&format!("[Info]\nmugenversion = 1.0{text}")).values("HitPauseTime"), [0, 2, 1]);
    }
}
