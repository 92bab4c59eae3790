//! The checks that an attack must pass to land, in M.U.G.E.N's order.

use super::boxes::{Boxes, Kind};
use super::defence::{Protector, Spared, Unhittable};
use super::definition::Hit;
use super::{Landing, Weapon};
use crate::fight::actor::Actor;
use crate::fight::event::ControllerRef;
use crate::fight::tick::Tick;
use crate::fight::world::vector::Vector;
use crate::script::constants::Constant;
use crate::script::words::{AffectTeam, Assertion, Attributes, HitFlags, HitType, MoveType, PriorityType, StateType};

/// Why an armed attack did not land.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Refusal {
    NoAttackBox,
    NoHurtBox,
    /// The nearest boxes are this far apart, in game units.
    NoOverlap(Vector),
    /// The `hitflag` lacks this flag, or has it if it is `+` or `-`.
    HitFlag(HitFlags),
    /// Its `ground.type` or `air.type` is None.
    TypeNone,
    /// This HitBy or NotHitBy keeps it off.
    Invincible(ControllerRef),
    Spared(Spared),
    Unhittable(Unhittable),
    ChainId,
    Juggle {
        cost: i32,
        left: i32,
    },
    /// It would change states, and this HitOverride matches it.
    Override(ControllerRef),
    TargetLimit,
    /// The victim's own attack, from this HitDef, won or tied.
    Priority {
        rival: ControllerRef,
        /// This attack's and the rival's.
        priorities: [(i32, PriorityType); 2],
    },
    /// A hit applied earlier on this tick threw the victim, or changed the attacker's state.
    Interrupted,
}

impl Refusal {
    pub(super) fn is_past_hit_flags(self) -> bool {
        !matches!(self, Self::NoAttackBox | Self::NoHurtBox | Self::NoOverlap(_) | Self::HitFlag(_))
    }
}

/// Why an attack or a projectile went past what might have stopped it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Passing {
    /// The `reversal.attr` lacks the attack's `attr`.
    Attributes,
    /// The `hitflag` lacks P, though the boxes met.
    NoProjectileFlag,
    NoOwnBox,
    NoOtherBox,
    Apart(Vector),
}

impl Passing {
    pub(super) fn check(own: &Boxes, others: &Boxes) -> Result<(), Self> {
        match own.distance(others) {
            Some(Vector::ZERO) => Ok(()),
            Some(gap) => Err(Self::Apart(gap)),
            None if own.is_empty() => Err(Self::NoOwnBox),
            None => Err(Self::NoOtherBox),
        }
    }
}

/// Why an attack that landed was not guarded.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unguarded {
    /// This HitOverride took it first.
    Override(ControllerRef),
    NotGuarding,
    Attacking,
    /// The `guardflag` lacks this flag.
    GuardFlag(HitFlags),
    /// The attacker asserts `Unguardable`.
    Unguardable,
}

impl Hit {
    pub(super) fn affects(&self, attacker: &Actor, victim: &Actor) -> bool {
        match self.affects {
            AffectTeam::Enemy => attacker.side != victim.side,
            AffectTeam::Friend => attacker.side == victim.side,
            AffectTeam::Both => true,
        }
    }

    /// Whether it loses to another HitDef that would land at the same time (`hit/priority-ties`).
    pub(super) fn yields_to(&self, other: &Hit) -> bool {
        let ((own, own_type), (others, other_type)) = (self.priority, other.priority);
        let wins_tie = own_type == PriorityType::Hit && other_type != PriorityType::Dodge;
        own < others || own == others && !wins_tie
    }

    fn check_hit_flags(&self, victim: &Actor) -> Result<(), Refusal> {
        let is_reeling = victim.move_type == MoveType::GetHit;
        // Lying too (`hit/hitflag-f-and-a-lying-victim`).
        let is_falling = is_reeling && victim.get_hit.fall.falling;
        let needed = HitFlags::of(victim.state_type) | if is_falling { HitFlags::FALLING } else { HitFlags::empty() };
        // `reports/hitflag-plus-against-a-guard`.
        let barred = if is_reeling && victim.get_hit.guarded {
            HitFlags::NOT_REELING | HitFlags::ONLY_REELING
        } else if is_reeling {
            HitFlags::NOT_REELING
        } else {
            HitFlags::ONLY_REELING
        };
        match needed.difference(self.hit_flags) | self.hit_flags & barred {
            wrong if wrong.is_empty() => Ok(()),
            wrong => Err(Refusal::HitFlag(wrong)),
        }
    }

    pub(super) fn is_harmless_to(&self, victim: &Actor) -> bool {
        HitType::None == if victim.state_type == StateType::Airborne { self.air_type } else { self.ground_type }
    }

    pub(super) fn takes_victim(&self) -> bool {
        self.victim_state.is_some() || self.victim_state_owner.is_some()
    }

    fn fits_chain(&self, attacker: &Actor, victim: &Actor) -> bool {
        let reeling_from = (victim.get_hit.attacker == Some(attacker.id)).then_some(victim.get_hit.id);
        (self.chain_id < 0 || reeling_from == Some(self.chain_id))
            && reeling_from.is_none_or(|id| !self.no_chain_ids.contains(&id))
    }
}

impl Tick<'_> {
    pub(super) fn check(&self, landing: Landing, hit: &Hit) -> Result<(), Refusal> {
        let (attacker, victim) = (&self.world.actors[landing.attacker], &self.world.actors[landing.victim]);
        self.check_boxes(landing)?;
        hit.check_hit_flags(victim)?;
        let (attributes, is_projectile) = (self.attributes_of(landing, hit), landing.weapon != Weapon::HitDef);
        if let Some(admission) = victim.defence.refusing(attributes) {
            return Err(match admission.source {
                Protector::Controller(source) => Refusal::Invincible(source),
                Protector::Engine(reason) => Refusal::Spared(reason),
            });
        }
        if victim.defence.unhittable_ticks > 0 {
            return Err(Refusal::Unhittable(victim.defence.unhittable_by));
        }
        // `hit/chains-of-projectiles`.
        if !is_projectile && !hit.fits_chain(attacker, victim) {
            return Err(Refusal::ChainId);
        }
        let (cost, left) = self.juggle_points(landing, hit);
        let is_juggled = attacker.attack.targets.get(landing.victim).is_some() || victim.get_hit.fall.falling;
        if is_juggled && cost > left && !attacker.this_tick.assertions.has(Assertion::NoJuggleCheck) {
            return Err(Refusal::Juggle { cost, left });
        }
        // `reports/override-against-state-changing-hits`.
        let takes_states = !is_projectile && (hit.attacker_state.is_some() || hit.victim_state_owner.is_some());
        let hit_override = victim.defence.overriding(attributes);
        if let Some(hit_override) = hit_override.filter(|_| takes_states) {
            return Err(Refusal::Override(hit_override.source));
        }
        if !attacker.attack.targets.has_room_for(landing.victim) {
            return Err(Refusal::TargetLimit);
        }
        let changes_states = hit.attacker_state.is_some() || hit.takes_victim();
        if hit.is_harmless_to(victim) && hit_override.is_none() && !changes_states {
            Err(Refusal::TypeNone)
        } else {
            Ok(())
        }
    }

    /// A HitDef has its attacker's stance (`reports/nothitby-and-the-attackers-stance`, `hit/hitoverride-by-stance`).
    pub(super) fn attributes_of(&self, landing: Landing, hit: &Hit) -> Attributes {
        match landing.weapon {
            Weapon::Projectile(_) => hit.attributes,
            _ => hit.attributes.with_stance(self.world.actors[landing.attacker].state_type),
        }
    }

    fn check_boxes(&self, landing: Landing) -> Result<(), Refusal> {
        let attack_boxes = match landing.weapon {
            Weapon::Projectile(index) => Boxes::of_projectile(self.setup, &self.world.projectiles[index], Kind::Attack),
            _ => Boxes::of_actor(self.setup, &self.world.actors[landing.attacker], Kind::Attack),
        };
        if attack_boxes.is_empty() {
            return Err(Refusal::NoAttackBox);
        }
        let hurt_boxes = Boxes::of_actor(self.setup, &self.world.actors[landing.victim], Kind::Hurt);
        match attack_boxes.distance(&hurt_boxes) {
            Some(Vector::ZERO) => Ok(()),
            Some(distance) => Err(Refusal::NoOverlap(distance)),
            None => Err(Refusal::NoHurtBox),
        }
    }

    /// What this attack costs, and what the victim has left for this attacker.
    pub(super) fn juggle_points(&self, landing: Landing, hit: &Hit) -> (i32, i32) {
        let attack = &self.world.actors[landing.attacker].attack;
        // `hit/juggle-points-are-the-attackers`.
        let full = self.world.actors[landing.attacker].constants.whole(Constant::AirJuggle);
        // Only a projectile pays `air.juggle` (`hit/juggle-check-and-payment`).
        (
            if landing.weapon == Weapon::HitDef { attack.juggle } else { hit.juggle },
            attack.targets.get(landing.victim).map_or(full, |target| target.juggle_points),
        )
    }
}
