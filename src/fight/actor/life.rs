//! The start and end of an actor's turn: what hits left for it, damage, K.O. and its timers.

use super::Actor;
use crate::fight::event::{Event, SoundId};
use crate::fight::hit::{SPARED_LYING_TIME, Spared};
use crate::fight::machine::common_states::{DEFEATED, GROUND_RECOVERY, HIT_GROUND, KNOCKED_AWAY, LYING, TRIPPED};
use crate::fight::tick::Tick;
use crate::fight::world::pause::MoveTime;
use crate::fight::world::slot::Slot;
use crate::fight::world::vector::Vector;
use crate::script::constants::Constant;
use crate::script::parameter::Origin;
use crate::script::words::{Assertion, MoveType};

/// The group of the cry in a character's own sounds.
const KNOCK_OUT_SOUND: i32 = 11;
/// When it and its echoes are heard, and how loud.
const CRIES: [(i32, f32); 3] = [(0, 1.0), (19, 0.5), (49, 0.25)];

/// What `GetHitVar` gives for a K.O. that no hit caused (`gethit/knock-out-without-a-hit`).
const UNHIT_KNOCK_OUT_VELOCITY: Vector = Vector { x: -2.8, y: -3.5 };

/// The camera then lets go of one who has a partner (`reports/camera-leaves-a-fallen-partner`).
const WATCHED_DEFEAT_TICKS: i32 = 10;

impl Tick<'_> {
    pub fn begin_turn(&mut self) {
        let (setup, now, actor) = (self.setup, self.world.time, self.actor_mut());
        actor.get_hit.bound_on.take_if(|tick| *tick != now);
        actor.in_hit_pause = actor.attack.begin_turn();
        if !actor.in_hit_pause || !setup.character(actor.entrant).info.version.keeps_tick_flags_in_hit_pause() {
            actor.reset_tick_flags();
        }
        if !actor.was_placed {
            actor.bind.take_if(|bind| bind.is_target && bind.ticks == 0);
        }
        actor.look.advance(actor.in_hit_pause);
        actor.defence.count_down(actor.in_hit_pause);
        let is_forgotten = actor.state.number == DEFEATED && actor.state.time >= WATCHED_DEFEAT_TICKS;
        if is_forgotten && self.world.partner(self.me()).is_some() {
            let flags = &mut self.actor_mut().this_tick;
            (flags.screen_bound, flags.moves_camera) = (false, [false; 2]);
        }
    }

    /// Adds to life, within its limits. Unless `may_kill`, the last point stays.
    pub fn add_life(&mut self, slot: Slot, amount: i32, may_kill: bool) {
        let before = self.world.actors[slot].life;
        self.change_life(slot, amount, may_kill);
        self.report_hurt(slot, before.saturating_sub(self.world.actors[slot].life));
        // Only a hit takes a plain helper's last point (`controllers/life-after-a-knock-out`).
        let actor = &mut self.world.actors[slot];
        actor.life = actor.life.max((!actor.acts_as_player()).into());
    }

    /// What a controller takes from a target, or from a victim in its owner's states.
    fn report_hurt(&mut self, victim: Slot, damage: i32) {
        let (source, world) = (self.source, &*self.world);
        if damage > 0 && self.setup.entrants[source.entrant].side != world.actors[victim].side {
            let owner = world.each().find(|(_, actor)| actor.entrant == source.entrant).map(|(slot, _)| slot);
            let [attacker, victim] =
                [owner.filter(|_| victim == self.me()).unwrap_or(self.me()), victim].map(|slot| world.handle(slot));
            self.report(|_| Event::Hurt { attacker, victim, source, damage });
        }
    }

    fn change_life(&mut self, slot: Slot, amount: i32, may_kill: bool) {
        let is_protected = !self.world.round.allows_damage(&self.setup.rules);
        let actor = &mut self.world.actors[slot];
        if !is_protected {
            let least = i32::from(!may_kill && actor.life > 0);
            actor.life = actor.life.saturating_add(amount).min(actor.life_max).max(least);
        }
    }

    /// Damage is dropped unless the victim is still in a get-hit state (`order/damage-needs-movetype-h`).
    pub fn take_damage(&mut self) {
        let actor = self.actor_mut();
        let damage = std::mem::take(&mut actor.get_hit.damage);
        if damage != 0 && actor.move_type == MoveType::GetHit {
            self.change_life(self.me(), damage.saturating_neg(), true);
        }
    }

    #[inline(always)]
    pub fn check_knock_out(&mut self) {
        let actor = self.actor();
        if actor.life > 0 || !actor.alive || self.world.is_asserted(Assertion::NoKo) {
            return;
        }
        self.knock_out();
    }

    #[cold]
    fn knock_out(&mut self) {
        let handle = self.handle();
        let actor = self.actor_mut();
        (actor.alive, actor.ctrl) = (false, false);
        // One that is reeling goes on as it was (`controllers/*-helper-without-life`).
        if actor.move_type != MoveType::GetHit {
            actor.get_hit.fall.falling = true;
            actor.get_hit.velocity = UNHIT_KNOCK_OUT_VELOCITY;
            self.enter_own_state(self.me(), KNOCKED_AWAY);
            // `Time` passes 0 before the state runs (`gethit/knock-out-skips-the-statedef`).
            self.actor_mut().state.statedef_pending = false;
        }
        self.drop_targets(self.me());
        if self.actor().helper.is_some() {
            return;
        }
        self.report(|_| Event::KnockedOut { actor: handle });
        self.actor_mut().look.cry_age = (!self.world.is_asserted(Assertion::NoKoSound)).then_some(0);
    }

    /// `sound/ko-cry-and-echo`, `sound/ko-echo-in-a-pause`.
    #[inline(always)]
    pub fn cry_out(&mut self) {
        let actor = self.actor_mut();
        let Some(age) = actor.look.cry_age else { return };
        let echoes = actor.constants.whole(Constant::KoEcho) != 0 && age < CRIES[2].0;
        actor.look.cry_age = echoes.then_some(age + 1);
        let cry = SoundId { origin: Origin::Own, entrant: actor.entrant, group: KNOCK_OUT_SOUND, number: 0 };
        for (_, volume) in CRIES.into_iter().filter(|&(due, _)| due == age) {
            self.play_plain_sound(self.me(), Some(cry), volume);
        }
    }

    pub fn limit_power(&mut self) {
        let actor = self.actor();
        let (side, power) = (actor.side, self.world.power[actor.side]);
        if f64::from(power) > self.world.actors[side.leader()].constants[Constant::Power] {
            self.world.power[side] = power.min(self.world.power_max(side).max(0));
        }
    }

    pub fn advance_timers(&mut self) {
        let actor = self.actor_mut();
        actor.attack.age_contact();
        actor.get_hit.advance(actor.move_type == MoveType::GetHit);
        if matches!(actor.state.number, HIT_GROUND | TRIPPED) && actor.state.time == 0 {
            actor.get_hit.hit_ground(actor.state.number == TRIPPED);
            actor.defence.multiplier *= actor.constants[Constant::FallDefenceMultiplier] as f32;
        }
        if actor.state.number == HIT_GROUND && actor.get_hit.recover_time <= SPARED_LYING_TIME {
            actor.defence.spare(Spared::KnockedDown);
        }
        actor.get_hit.recover_time -= i32::from(actor.state.number == LYING && actor.get_hit.recover_time > 0);
        actor.state.time = actor.state.time.wrapping_add(1);
        if actor.state.number == GROUND_RECOVERY {
            // `gethit/fall-defence-until-recovery`.
            actor.set_defence(1.0);
        }

        let me = self.me();
        if let Some(Some(contact)) = self.world.projectile_contacts.get_mut(me.index()) {
            contact.age = contact.age.saturating_add(1);
        }
    }

    pub fn end_turn(&mut self) {
        let (is_paused, actor) = (self.world.pauses.current.is_some(), self.actor_mut());
        // Whoever ends a turn reeling, outside a pause, loses the move time that it had left (`order/movetime-left-over`),
        // even that of a pause that it has just asked for (`order/pause-by-one-that-reels`).
        if actor.move_type == MoveType::GetHit && !is_paused {
            actor.move_time = MoveTime::default();
        }
        // `picture/afterimage-before-a-push`.
        actor.look.trail_position = actor.position;
        actor.was_placed = false;
    }
}

impl Actor {
    /// Ends the combo.
    pub fn recover(&mut self) {
        if self.move_type != MoveType::GetHit {
            self.set_defence(1.0);
            self.get_hit.recover(&self.constants);
        }
    }
}
