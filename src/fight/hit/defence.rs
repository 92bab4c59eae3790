//! An actor as a victim: what protects it, and what the last hit did to it.

use super::definition::Fall;
use crate::fight::actor::Actor;
use crate::fight::event::ControllerRef;
use crate::fight::world::vector::Vector;
use crate::script::constants::{Constant, Constants};
use crate::script::words::{AnimType, Attributes, HitType};

/// A victim that hits the ground with no more is spared further hits (`gethit/lying-time-*`).
pub const SPARED_LYING_TIME: i32 = 10;
const OVERRIDE_SLOTS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Defence {
    /// The two slots of HitBy and NotHitBy.
    pub admissions: [Admission; 2],
    overrides: [Override; OVERRIDE_SLOTS],
    /// What is left of each; negative for ever.
    pub override_ticks: [i32; OVERRIDE_SLOTS],
    /// Counting this tick.
    pub unhittable_ticks: i32,
    pub unhittable_by: Unhittable,
    /// Whether it guards on this tick: by holding back at its start, or by being in a guard state after its turn.
    pub may_guard: bool,
    /// What its `defence` does to damage. SuperPauses and landings lower it until the actor recovers, and
    /// DefenceMulSet replaces it all (`crowd-rules/defencemulset-*`).
    pub multiplier: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Admission {
    pub admitted: Attributes,
    pub ticks: i32,
    pub source: Protector,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Protector {
    Controller(ControllerRef),
    Engine(Spared),
}

/// Why the engine keeps attacks off. It uses the slots of HitBy and NotHitBy, so each can undo the other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spared {
    /// A helper's first tick (`crowd-rules/hitby-on-a-new-helpers-first-tick`).
    New,
    /// Knocked down with so little lying time left that nothing hits it until it gets up (`gethit/lying-time-runs-low-and-hitby`).
    KnockedDown,
    /// A projectile has hit it, which keeps off attacks with only Ps until its next turn (`hit/two-attackers-one-victim`,
    /// `hit/projectiles-without-a-p`, `controllers/projectile-through-a-pause`, `hit/projectile-ends-nothitby`).
    Shot,
}

/// Why nothing can hit an actor for a while.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unhittable {
    /// Its own.
    SuperPause,
    /// Its own or another's (`hit/thrown-victim-*`, `hit/thrower-under-attack`).
    Throw,
    /// Of its attack (`hit/reversed-victim*`).
    Reversal,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Override {
    pub attributes: Attributes,
    pub state: i32,
    pub force_air: bool,
    pub source: ControllerRef,
}

impl Defence {
    pub fn new(constants: &Constants) -> Self {
        Self {
            admissions: [Admission {
                admitted: Attributes::default(),
                ticks: 0,
                source: Protector::Engine(Spared::New),
            }; 2],
            overrides: Default::default(),
            override_ticks: [0; _],
            unhittable_ticks: 0,
            unhittable_by: Unhittable::SuperPause,
            may_guard: false,
            multiplier: defence_multiplier(constants, 1.0),
        }
    }

    /// For this tick, and so many more.
    pub fn make_unhittable(&mut self, by: Unhittable, ticks: i32) {
        (self.unhittable_by, self.unhittable_ticks) = (by, ticks.max(0).saturating_add(1));
    }

    pub fn spare(&mut self, reason: Spared) {
        let (slot, admitted, ticks) = match reason {
            // Its first turn, which counts one tick down, is still to come.
            Spared::New => (0, Attributes::default(), 2),
            Spared::KnockedDown => (0, Attributes::default(), -1),
            Spared::Shot => (1, Attributes::ALL_BUT_PROJECTILES, 1),
        };
        self.admissions[slot] = Admission { admitted, ticks, source: Protector::Engine(reason) };
    }

    /// The HitBy or NotHitBy that keeps this attack off.
    pub fn refusing(&self, attack: Attributes) -> Option<&Admission> {
        self.admissions.iter().find(|slot| slot.ticks != 0 && !slot.admitted.meets(attack))
    }

    pub fn set_override(&mut self, slot: i32, hit_override: Override, ticks: i32) {
        let slot = slot.clamp(0, OVERRIDE_SLOTS as i32 - 1) as usize;
        (self.overrides[slot], self.override_ticks[slot]) = (hit_override, ticks);
    }

    /// The lowest matching slot wins (`hit/hitoverride-slots-and-time`).
    pub fn overriding(&self, attack: Attributes) -> Option<Override> {
        let mut slots = self.overrides.iter().zip(self.override_ticks);
        slots.find(|(slot, ticks)| *ticks != 0 && slot.attributes.meets(attack)).map(|(slot, _)| *slot)
    }

    /// A hit pause prolongs HitBy and NotHitBy, but not HitOverride (`bundled/mira-random`).
    pub fn count_down(&mut self, in_hit_pause: bool) {
        for slot in self.admissions.iter_mut().filter(|slot| slot.ticks > 0) {
            slot.ticks -= i32::from(!in_hit_pause);
        }
        self.override_ticks = self.override_ticks.map(|ticks| ticks - i32::from(ticks > 0));
    }
}

fn defence_multiplier(constants: &Constants, factor: f32) -> f32 {
    (100.0 / constants[Constant::Defence].max(1.0) * f64::from(factor)) as f32
}

impl Actor {
    /// DefenceMulSet.
    pub fn set_defence(&mut self, factor: f32) {
        self.defence.multiplier = defence_multiplier(&self.constants, factor);
    }

    /// What its defence leaves of some damage: always a point at least.
    pub fn damage_taken(&self, damage: i32) -> i32 {
        let scaled = (f64::from(damage) * f64::from(self.defence.multiplier) + 0.5) as i32;
        if damage > 0 { scaled.max(1) } else { scaled }
    }
}

/// The `GetHitVar`s.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GetHit {
    /// Comes off life at the end of the victim's next turn.
    pub damage: i32,
    pub guarded: bool,
    pub id: i32,
    /// The ID of the actor that landed it, until the victim recovers.
    pub attacker: Option<i32>,
    /// The hits of this combo.
    pub count: i32,
    /// At the start of the tick. A hit on the tick of recovery goes on with the combo (`gethit/hit-on-the-tick-of-recovery`).
    pub was_reeling: bool,
    pub anim_type: AnimType,
    pub ground_type: HitType,
    pub air_type: HitType,
    /// Along the stage.
    pub velocity: Vector,
    pub y_acceleration: f64,
    pub shake_time: i32,
    pub hit_time: i32,
    pub slide_time: i32,
    pub ctrl_time: i32,
    pub fall: Fall,
    pub fall_time: i32,
    pub fall_count: i32,
    /// Ticks left of lying down.
    pub recover_time: i32,
    /// The tick on which a binder placed it, until its turn on a later one (`triggers/isbound-*`).
    pub bound_on: Option<i32>,
    /// What `snap`, `mindist` and `maxdist` moved it by.
    pub shift: Vector,
    /// These take effect on its next turn (`hit/facing`, `hit/snap-and-distance-limits`).
    pub pending_shift: Option<Vector>,
    pub pending_facing: Option<f64>,
}

impl GetHit {
    pub fn new(constants: &Constants) -> Self {
        Self {
            damage: 0,
            guarded: false,
            id: 0,
            attacker: None,
            count: 0,
            was_reeling: false,
            anim_type: AnimType::Light,
            ground_type: HitType::None,
            air_type: HitType::None,
            velocity: Vector::ZERO,
            y_acceleration: 0.35,
            shake_time: 0,
            hit_time: 0,
            slide_time: 0,
            ctrl_time: 0,
            fall: Fall { y_velocity: -4.5, ..Fall::default() },
            fall_time: 0,
            fall_count: 0,
            recover_time: constants.whole(Constant::LieDownTime),
            bound_on: None,
            shift: Vector::ZERO,
            pending_shift: None,
            pending_facing: None,
        }
    }

    pub fn can_recover(&self) -> bool {
        self.fall.may_recover && self.fall_time >= self.fall.recover_time
    }

    pub fn advance(&mut self, is_reeling: bool) {
        // `reports/hit-timers-outside-movetype-h`.
        self.shake_time = if is_reeling { (self.shake_time - 1).max(0) } else { 0 };
        self.hit_time -= i32::from(self.shake_time <= 0 && self.hit_time >= 0);
        self.fall_time = self.fall_time.saturating_add((self.fall.falling && is_reeling).into());
    }

    /// Each landing after the first halves the time spent lying (`gethit/fall-defence-up`).
    /// A trip counts as a landing, but halves nothing (`gethit/trip-counts-as-a-landing`).
    pub fn hit_ground(&mut self, is_trip: bool) {
        if self.fall_count > 0 && !is_trip {
            self.recover_time /= 2;
        }
        self.fall_count = self.fall_count.saturating_add(1);
    }

    /// A key event shortens the time spent lying, from the first bounce on (`gethit/mashing-shortens-lying-down`).
    /// In the air it helps less, and only after a landing or a trip (`hit/random-exchanges-1`).
    pub fn mash(&mut self, is_lying: bool) {
        let percent = if is_lying {
            75
        } else if self.fall_count > 0 {
            90
        } else {
            100
        };
        self.recover_time = (i64::from(self.recover_time) * percent / 100) as i32;
    }

    /// Ends the combo.
    pub fn recover(&mut self, constants: &Constants) {
        (self.fall.falling, self.fall_count, self.recover_time) = (false, 0, constants.whole(Constant::LieDownTime));
        (self.id, self.attacker, self.fall.shake.timer.duration, self.fall.kills) = (0, None, 0, true);
    }
}
