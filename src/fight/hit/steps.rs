//! What a hit does once it lands, step by step.

use super::attack::Target;
use super::definition::{Effects, Hit};
use super::{Landing, Override, Unguarded, Unhittable, Weapon};
use crate::fight::event::{ContactKind, Event};
use crate::fight::tick::Tick;
use crate::fight::world::slot::Slot;
use crate::script::words::{Assertion, HitFlags, MoveType};

/// The channel of a character's voice, which a hit cuts short.
const VOICE_CHANNEL: i32 = 0;

/// How a victim takes a hit.
#[derive(Clone, Copy)]
enum Outcome {
    Hit,
    Guarded,
    Overridden(Override),
}

impl Outcome {
    fn is_guard(self) -> bool {
        matches!(self, Self::Guarded)
    }

    fn hit_override(self) -> Option<Override> {
        if let Self::Overridden(taken) = self { Some(taken) } else { None }
    }

    fn effects(self, hit: &Hit) -> &Effects {
        if self.is_guard() { &hit.on_guard } else { &hit.on_hit }
    }
}

impl Tick<'_> {
    pub(super) fn land_hit(&mut self, landing: Landing, hit: &Hit) {
        self.note_movement();
        let victim = &self.world.actors[landing.victim];
        let hit_override = victim.defence.overriding(self.attributes_of(landing, hit));
        if hit.is_harmless_to(victim) {
            return self.land_harmlessly(landing, hit, hit_override);
        }
        let unguarded = hit_override.map(|taken| Unguarded::Override(taken.source)).or(self.unguarded(landing, hit));
        let (was_falling, damage_before) = (victim.get_hit.fall.falling, victim.get_hit.damage);
        let (juggle, (position, facing)) = (self.juggle_points(landing, hit), self.weapon_place(landing));

        let outcome = self.take_blow(landing.victim, hit, unguarded.is_none(), hit_override);
        if !outcome.is_guard() {
            self.break_holds(landing);
        }
        self.rename_target(landing.victim, hit.id);
        let (state, corner_push) = self.make_victim_react(landing, hit, outcome, facing);
        self.enter_get_hit_state(landing, hit, outcome, state);
        if !outcome.is_guard() {
            self.turn_and_shift(landing, hit, position, facing);
            self.show_hit(landing.victim, hit);
        }
        if matches!(outcome, Outcome::Hit) {
            // Not if it is overridden (`lifebar/overridden-hits`).
            self.count_towards_combo(landing.attacker, hit.count);
        }

        if outcome.hit_override().is_none() {
            self.take_target(landing, hit, juggle, was_falling);
        }
        if matches!(outcome, Outcome::Hit) && landing.weapon == Weapon::HitDef {
            self.single_out_victim(landing, hit);
        }
        self.credit_attacker(landing, hit, outcome.is_guard(), corner_push);
        self.pay_and_show(landing, hit, outcome.effects(hit));

        unguarded.into_iter().for_each(|reason| self.explain(Event::Unguarded(reason)));
        let damage = self.world.actors[landing.victim].get_hit.damage.wrapping_sub(damage_before);
        self.report_contact(landing, hit, self.contact_kind(landing, outcome), damage);
    }

    /// Adds the damage. A guard that kills is a hit in all else (`reports/lethal-guard-pays-as-a-hit`).
    fn take_blow(&mut self, victim: Slot, hit: &Hit, guards: bool, hit_override: Option<Override>) -> Outcome {
        let victim = &mut self.world.actors[victim];
        victim.add_damage(if guards { &hit.on_guard } else { &hit.on_hit }, hit_override.is_some());
        match hit_override {
            Some(taken) => Outcome::Overridden(taken),
            None if guards && !victim.is_doomed() => Outcome::Guarded,
            None => Outcome::Hit,
        }
    }

    /// The victim lets go of its targets (`hit/guard-keeps-targets`), and the attacker's bind lets go of the victim
    /// (`reports/hit-releases-a-bind`).
    fn break_holds(&mut self, landing: Landing) {
        self.lose_targets(landing.victim);
        let bind = self.world.actors[landing.victim].bind.as_mut();
        if let Some(bind) = bind.filter(|bind| bind.is_target && bind.to.slot == landing.attacker) {
            bind.ticks = 0;
        }
    }

    /// Gives the usual state for the victim's stance, and the attacker's corner push.
    fn make_victim_react(&mut self, landing: Landing, hit: &Hit, outcome: Outcome, facing: f64) -> (i32, f64) {
        let guarded = outcome.is_guard();
        let new_facing = self.turn_attacker(landing, hit, facing).filter(|_| !guarded).unwrap_or(facing);
        let attacker_id = self.world.actors[landing.attacker].id;
        let victim = &mut self.world.actors[landing.victim];
        victim.get_hit.attacker = Some(attacker_id);
        if let Some(pause) = self.world.pauses.current.filter(|_| !guarded) {
            // It shakes even in a pause (`hit/movetime-of-a-victim`).
            let move_time = &mut victim.move_time.0[pause as usize];
            if (0..hit.on_hit.victim_shake).contains(move_time) {
                *move_time = hit.on_hit.victim_shake;
            }
        }
        victim.react(hit, guarded, [facing, new_facing], outcome.hit_override())
    }

    fn enter_get_hit_state(&mut self, landing: Landing, hit: &Hit, outcome: Outcome, usual: i32) {
        match outcome {
            Outcome::Hit => self.change_states(landing, hit, Some(usual)),
            Outcome::Guarded => {
                // A guard leaves `PrevStateNo` alone (`hit/guardflag-standing`).
                let previous = self.world.actors[landing.victim].state.previous;
                self.enter_own_state(landing.victim, usual);
                self.world.actors[landing.victim].state.previous = previous;
            }
            Outcome::Overridden(taken) => {
                self.enter_own_state(landing.victim, usual);
                // `hit/hitoverride-without-a-state`.
                if taken.state >= 0 {
                    self.enter_own_state(landing.victim, taken.state);
                }
            }
        }
    }

    /// Only a victim that falls costs juggle points.
    fn take_target(&mut self, landing: Landing, hit: &Hit, (cost, left): (i32, i32), was_falling: bool) {
        let is_falling = was_falling || self.world.actors[landing.victim].get_hit.fall.falling;
        let juggle_points = left.saturating_sub(if is_falling { cost } else { 0 });
        let targets = &mut self.world.actors[landing.attacker].attack.targets;
        targets.insert(Target { slot: landing.victim, hit_id: hit.id, juggle_points });
        self.scratch.jugglers.extend(is_falling.then_some(landing));
    }

    /// `hitonce` drops every other target, and a throw keeps everyone off the two.
    fn single_out_victim(&mut self, landing: Landing, hit: &Hit) {
        if hit.hits_once {
            let targets = self.world.actors[landing.attacker].attack.targets;
            for other in targets.with_id(-1).filter(|&other| other != landing.victim) {
                self.drop_target(landing.attacker, other);
            }
        }
        if hit.attributes.is_throw() {
            for slot in [landing.attacker, landing.victim] {
                self.world.actors[slot].defence.make_unhittable(Unhittable::Throw, hit.on_hit.attacker_pause);
            }
            self.scratch.thrown.push(landing.victim);
        }
    }

    fn contact_kind(&self, landing: Landing, outcome: Outcome) -> ContactKind {
        let is_trade =
            landing.weapon == Weapon::HitDef && self.scratch.landings.iter().any(|other| other.answers(landing));
        match outcome {
            Outcome::Overridden(_) => ContactKind::Overridden,
            Outcome::Guarded => ContactKind::Guarded,
            Outcome::Hit if is_trade => ContactKind::Trade,
            Outcome::Hit => ContactKind::Hit,
        }
    }

    fn unguarded(&self, landing: Landing, hit: &Hit) -> Option<Unguarded> {
        let (attacker, victim) = (&self.world.actors[landing.attacker], &self.world.actors[landing.victim]);
        let stance = HitFlags::of(victim.state_type);
        if !victim.defence.may_guard {
            Some(if victim.move_type == MoveType::Attack { Unguarded::Attacking } else { Unguarded::NotGuarding })
        } else if !hit.guard_flags.contains(stance) {
            Some(Unguarded::GuardFlag(stance))
        } else {
            attacker.this_tick.assertions.has(Assertion::Unguardable).then_some(Unguarded::Unguardable)
        }
    }

    /// The victim passes through its `usual` state even if the hit names another, as `PrevStateNo` shows.
    pub(super) fn change_states(&mut self, landing: Landing, hit: &Hit, usual: Option<i32>) {
        let owner = hit.victim_state_owner.unwrap_or(self.world.actors[landing.victim].entrant);
        if let Some(state) = usual {
            // `crowd-rules/p2getp1state-without-p2stateno`.
            let own = self.world.actors[landing.victim].entrant;
            self.enter_state_of(landing.victim, if hit.victim_state.is_some() { own } else { owner }, state);
        }
        if let Some(state) = hit.victim_state {
            self.enter_state_of(landing.victim, owner, state);
        }
        if let Some(state) = hit.attacker_state {
            self.enter_state_of(landing.attacker, self.world.actors[landing.attacker].state.owner, state);
        }
    }

    fn show_hit(&mut self, victim: Slot, hit: &Hit) {
        let owner = self.world.handle(victim);
        self.remove_explods_on_get_hit(victim);
        self.report(|_| Event::StopSound { actor: owner, channel: VOICE_CHANNEL });
        if hit.palette_effect.timer.is_running() {
            let coloured = self.world.palette_owner(victim);
            self.world.actors[coloured].look.palette_effect = hit.palette_effect;
        }
        if hit.shake.timer.is_running() {
            self.world.screen.pending_shake = Some(hit.shake);
        }
    }
}
