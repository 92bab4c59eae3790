//! The landings that leave out most of `steps`: hits of type None, and reversals.

use super::attack::{Contact, Target};
use super::definition::{Effects, Hit};
use super::{Landing, Override, Unhittable};
use crate::fight::event::ContactKind;
use crate::fight::tick::Tick;
use crate::script::words::MoveType;

impl Tick<'_> {
    /// A hit of type None does nothing to its victim but set off a HitOverride
    /// (`reports/type-none-hit-against-an-override`).
    pub(super) fn land_harmlessly(&mut self, landing: Landing, hit: &Hit, hit_override: Option<Override>) {
        let Some(taken) = hit_override else { return self.land_silently(landing, hit) };
        if taken.state >= 0 {
            self.enter_own_state(landing.victim, taken.state);
        }
        self.credit_attacker(landing, hit, false, 0.0);
        self.pay_and_show(landing, hit, &Effects { victim_power: 0, ..hit.on_hit });
        self.report_contact(landing, hit, ContactKind::Overridden, 0);
    }

    /// Without one it only changes states. No trigger sees a contact (`hit/type-none-with-*`).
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
        self.note_movement();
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
}
