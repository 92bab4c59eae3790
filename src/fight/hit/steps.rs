//! What a hit does once it lands, step by step.

use super::attack::{Contact, Target};
use super::definition::{Effects, Hit};
use super::{Landing, Override, Unguarded, Unhittable, Weapon};
use crate::fight::actor::Slot;

use crate::fight::event::{ContactKind, Event};
use crate::fight::projectile::{ProjectileContact, ProjectileOutcome};
use crate::fight::tick::Tick;
use crate::fight::vector::Vector;
use crate::script::words::{Assertion, HitFlags, MoveType, StateType};

/// The channel of a character's voice, which a hit cuts short.
const VOICE_CHANNEL: i32 = 0;

/// A victim lifted from lying starts this far below the ground (`gethit/hits-on-a-lying-opponent`).
const LIFT_DEPTH: f64 = 15.0;

impl Tick<'_> {
    pub(super) fn land_hit(&mut self, landing: Landing, hit: &Hit) {
        let (position, facing) = self.weapon_place(landing);
        let victim = &self.world.actors[landing.victim];
        let hit_override = victim.defence.overriding(self.attributes_of(landing, hit));
        let unguarded = hit_override.map(|taken| Unguarded::Override(taken.source)).or(self.unguarded(landing, hit));
        let (juggle_cost, juggle_left) = self.juggle_points(landing, hit);
        let (was_falling, damage_before) = (victim.get_hit.fall.falling, victim.get_hit.damage);
        if hit.is_harmless_to(victim) {
            return match hit_override {
                Some(taken) => self.land_harmlessly(landing, hit, taken),
                None => self.land_silently(landing, hit),
            };
        }
        let victim = &mut self.world.actors[landing.victim];
        victim.add_damage(if unguarded.is_none() { &hit.on_guard } else { &hit.on_hit }, hit_override.is_some());
        // A guard that kills is a hit in all but its damage (`reports/lethal-guard-pays-as-a-hit`).
        let guarded = unguarded.is_none() && !victim.is_doomed();
        let effects = if guarded { &hit.on_guard } else { &hit.on_hit };

        let new_facing = self.turn_attacker(landing, hit, facing).filter(|_| !guarded);
        let attacker_id = self.world.actors[landing.attacker].id;
        if !guarded {
            // `hit/guard-keeps-targets`.
            self.lose_targets(landing.victim);
            // `reports/hit-releases-a-bind`.
            let bind = self.world.actors[landing.victim].bind.as_mut();
            if let Some(bind) = bind.filter(|bind| bind.is_target && bind.to.slot == landing.attacker) {
                bind.ticks = 0;
            }
        }
        self.rename_target(landing.victim, hit.id);
        if hit.attributes.is_throw() && landing.weapon == Weapon::HitDef && !guarded && hit_override.is_none() {
            for slot in [landing.attacker, landing.victim] {
                self.world.actors[slot].defence.make_unhittable(Unhittable::Throw, effects.attacker_pause);
            }
            self.scratch.thrown.push(landing.victim);
        }
        let victim = &mut self.world.actors[landing.victim];
        let (state, corner_push) = victim.react(hit, guarded, [facing, new_facing.unwrap_or(facing)], hit_override);
        victim.get_hit.attacker = Some(attacker_id);
        if let Some(pause) = self.world.pauses.current.filter(|_| !guarded) {
            // It shakes even in a pause (`hit/movetime-of-a-victim`).
            let move_time = &mut victim.move_time.0[pause as usize];
            if (0..effects.victim_shake).contains(move_time) {
                *move_time = effects.victim_shake;
            }
        }
        let (is_falling, damage) =
            (was_falling || victim.get_hit.fall.falling, victim.get_hit.damage.wrapping_sub(damage_before));
        match hit_override {
            // `hit/hitoverride-without-a-state`.
            Some(taken) if taken.state < 0 => self.enter_own_state(landing.victim, state),
            Some(taken) => {
                [state, taken.state].into_iter().for_each(|state| self.enter_own_state(landing.victim, state))
            }
            None if guarded => {
                // A guard leaves `PrevStateNo` alone (`hit/guardflag-standing`).
                let previous = self.world.actors[landing.victim].state.previous;
                self.enter_own_state(landing.victim, state);
                self.world.actors[landing.victim].state.previous = previous;
            }
            None => self.change_states(landing, hit, Some(state)),
        }
        if !guarded {
            self.turn_and_shift(landing, hit, position, facing);
            self.show_hit(landing.victim, hit);
        }
        if hit_override.is_none() {
            let juggle_points = juggle_left.saturating_sub(if is_falling { juggle_cost } else { 0 });
            let attack = &mut self.world.actors[landing.attacker].attack;
            attack.targets.insert(Target { slot: landing.victim, hit_id: hit.id, juggle_points });
            self.scratch.jugglers.extend(is_falling.then_some(landing));
        }
        if hit.hits_once && landing.weapon == Weapon::HitDef && !guarded && hit_override.is_none() {
            let targets = self.world.actors[landing.attacker].attack.targets;
            targets
                .with_id(-1)
                .filter(|&other| other != landing.victim)
                .for_each(|other| self.drop_target(landing.attacker, other));
        }
        self.credit_attacker(landing, hit, guarded, corner_push);
        self.pay_and_show(landing, hit, effects);

        let is_trade =
            landing.weapon == Weapon::HitDef && self.scratch.landings.iter().any(|other| other.answers(landing));
        let kind = match hit_override {
            Some(_) => ContactKind::Overridden,
            None if guarded => ContactKind::Guarded,
            None if is_trade => ContactKind::Trade,
            None => ContactKind::Hit,
        };
        unguarded.into_iter().for_each(|reason| self.explain(Event::Unguarded(reason)));
        self.report_contact(landing, hit, kind, damage);
    }

    /// A hit of type None does nothing to its victim but set off a HitOverride
    /// (`reports/type-none-hit-against-an-override`).
    fn land_harmlessly(&mut self, landing: Landing, hit: &Hit, taken: Override) {
        if taken.state >= 0 {
            self.enter_own_state(landing.victim, taken.state);
        }
        self.credit_attacker(landing, hit, false, 0.0);
        self.pay_and_show(landing, hit, &Effects { victim_power: 0, ..hit.on_hit });
        self.report_contact(landing, hit, ContactKind::Overridden, 0);
    }

    /// A hit of type None that changes states. No trigger sees a contact (`hit/type-none-with-*`).
    fn land_silently(&mut self, landing: Landing, hit: &Hit) {
        let (position, facing) = self.weapon_place(landing);
        if hit.takes_victim() {
            let (_, juggle_points) = self.juggle_points(landing, hit);
            let targets = &mut self.world.actors[landing.attacker].attack.targets;
            targets.insert(Target { slot: landing.victim, hit_id: hit.id, juggle_points });
            let victim = &mut self.world.actors[landing.victim];
            (victim.move_type, victim.get_hit.id, victim.get_hit.fall) = (MoveType::GetHit, hit.id, hit.fall);
            victim.ctrl &= hit.victim_state.is_none();
        }
        self.change_states(landing, hit, None);
        self.turn_and_shift(landing, &Hit { distances: Default::default(), ..*hit }, position, facing);
        self.report_contact(landing, hit, ContactKind::Hit, 0);
    }

    /// The caught attack is spent, and its owner changes state only by `p2stateno` (`hit/reversal`).
    pub(super) fn land_reversal(&mut self, landing: Landing, hit: &Hit) {
        let (position, facing) = self.weapon_place(landing);
        let attacker_id = self.world.actors[landing.attacker].id;
        let caught = &mut self.world.actors[landing.victim];
        (caught.attack.hit, caught.attack.contact) = (None, Some((Contact::Reversed, 1)));
        caught.attack.pending_pause = hit.on_hit.victim_shake;
        caught.defence.make_unhittable(Unhittable::Reversal, hit.on_hit.attacker_pause);
        caught.be_reversed(hit);
        if hit.victim_state.is_some() {
            (caught.move_type, caught.ctrl, caught.get_hit.attacker) = (MoveType::GetHit, false, Some(attacker_id));
            self.lose_targets(landing.victim);
            // `hit/reversal-removes-explods`.
            self.remove_explods_on_get_hit(landing.victim);
        }
        let (_, juggle_points) = self.juggle_points(landing, hit);
        let attack = &mut self.world.actors[landing.attacker].attack;
        // `hit/reversal-outlasts-its-first-catch`.
        attack.spend_on(landing.victim);
        attack.targets.insert(Target { slot: landing.victim, hit_id: hit.id, juggle_points });
        self.change_states(landing, hit, None);
        self.turn_and_shift(landing, hit, position, facing);
        self.credit_attacker(landing, hit, false, 0.0);
        // `reports/reversal-gives-no-power-to-the-attacker`.
        self.pay_and_show(landing, hit, &Effects { victim_power: 0, ..hit.on_hit });
        self.report_contact(landing, hit, ContactKind::Reversal, 0);
    }

    fn weapon_place(&self, landing: Landing) -> (Vector, f64) {
        match landing.weapon {
            Weapon::Projectile(index) => (self.world.projectiles[index].position, self.world.projectiles[index].facing),
            _ => (self.world.actors[landing.attacker].position, self.world.actors[landing.attacker].facing),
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
    fn change_states(&mut self, landing: Landing, hit: &Hit, usual: Option<i32>) {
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

    fn turn_and_shift(&mut self, landing: Landing, hit: &Hit, position: Vector, facing: f64) {
        let victim = &mut self.world.actors[landing.victim];
        // `hit/snap-precision`.
        let offset = (victim.position - position.single()).facing(facing);
        // Both limits measure from where it was (`crowd-rules/mindist-beyond-maxdist`).
        let shift = |value: f64, [least, most]: [Option<f64>; 2]| {
            least.map_or(0.0, |least| (least - value).max(0.0)) + most.map_or(0.0, |most| (most - value).min(0.0))
        };
        victim.get_hit.shift = Vector { x: shift(offset.x, hit.distances[0]), y: shift(offset.y, hit.distances[1]) }
            .facing(facing)
            .single();
        let is_lifted =
            victim.state_type == StateType::Lying && victim.y_from_ground() == 0.0 && victim.get_hit.velocity.y != 0.0;
        let shift = victim.get_hit.shift + Vector { x: 0.0, y: if is_lifted { LIFT_DEPTH } else { 0.0 } };
        if shift != Vector::ZERO {
            // `hit/two-snaps-on-one-tick`.
            *victim.get_hit.pending_shift.get_or_insert_default() += shift;
        }
        if hit.bind_time != 0 {
            // `hit/snap-with-a-time`.
            let offset = hit.distances.map(|[least, _]| least.unwrap_or(0.0)).into();
            self.bind_target(landing.attacker, landing.victim, offset, hit.bind_time);
        }
        let turned = self.turn_attacker(landing, hit, facing);
        if hit.victim_facing != 0 {
            // By the attacker's new facing (`hit/p2facing-with-p1facing`).
            let facing = -turned.unwrap_or(facing) * hit.victim_facing.signum() as f64;
            self.world.actors[landing.victim].turn_later(facing);
        }
        if let Some(turned) = turned {
            self.world.actors[landing.attacker].turn_later(turned);
        }
    }

    /// The facing that `p1facing` or `p1getp2facing` gives the attacker.
    fn turn_attacker(&self, landing: Landing, hit: &Hit, facing: f64) -> Option<f64> {
        match hit.attacker_takes_facing {
            _ if matches!(landing.weapon, Weapon::Projectile(_)) => None,
            0 => (hit.attacker_facing < 0).then_some(-facing),
            direction => Some(self.world.actors[landing.victim].facing * direction.signum() as f64),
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

    /// A HitDef sets MoveContact and pauses its owner; a projectile uses up one of its hits instead.
    fn credit_attacker(&mut self, landing: Landing, hit: &Hit, guarded: bool, corner_push: f64) {
        self.show_blow(landing.attacker, landing.victim, hit, guarded);
        let pause = if guarded { hit.on_guard.attacker_pause } else { hit.on_hit.attacker_pause };
        if let Weapon::Projectile(index) = landing.weapon {
            let projectile = &mut self.world.projectiles[index];
            projectile.has_landed = true;
            let outcome = if guarded { ProjectileOutcome::Guarded } else { ProjectileOutcome::Hit };
            self.world.projectile_contacts[landing.attacker] =
                Some(ProjectileContact { id: projectile.id, outcome, age: 0 });
            return;
        }

        // Only now does it count (`hit/corner-push-on-an-override`, `hit/corner-push-and-a-moving-victim`).
        let is_cornered = self.is_cornered(landing.victim);
        let is_first = !self.scratch.landings.iter().any(|other| other.landed && other.attacker == landing.attacker);
        let was_hit = self.scratch.landings.iter().any(|other| other.landed && other.victim == landing.attacker);
        let attacker = &mut self.world.actors[landing.attacker];

        attacker.attack.contact = Some((if guarded { Contact::Guarded } else { Contact::Hit }, 1));
        attacker.attack.pending_pause = if was_hit { 0 } else { pause };
        attacker.look.sprite_priority = hit.sprite_priorities[0];
        if !guarded {
            attacker.attack.count_hits(hit.count, is_first);
        }
        if is_cornered {
            attacker.attack.corner_push = corner_push * attacker.facing;
        }
    }

    fn pay_and_show(&mut self, landing: Landing, hit: &Hit, effects: &Effects) {
        self.world.earn_power(landing.attacker, effects.attacker_power);
        self.world.give_power(landing.victim, effects.victim_power);
        let (position, facing) = self.weapon_place(landing);
        let victim = &mut self.world.actors[landing.victim];
        victim.look.sprite_priority = hit.sprite_priorities[1];
        let front = match landing.weapon {
            Weapon::Projectile(_) => position.x,
            _ => victim.position.x - victim.widths()[usize::from(victim.facing == facing)] * facing,
        };
        self.me = landing.attacker;
        self.show_spark(effects.spark, Vector { x: front, y: position.y } + hit.spark_offset.facing(-facing), facing);
        self.play_plain_sound(landing.attacker, effects.sound);
    }

    fn report_contact(&mut self, landing: Landing, hit: &Hit, kind: ContactKind, damage: i32) {
        let [attacker, victim] = [landing.attacker, landing.victim].map(|slot| self.world.handle(slot));
        self.report(|_| Event::Contact { attacker, victim, source: hit.source, kind, damage });
    }
}
