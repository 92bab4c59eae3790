//! An actor as an attacker: its HitDef, what became of it, and its targets.

use super::definition::Hit;
use crate::fight::actor::Actor;
use crate::fight::machine::common_states::{DEFEATED, FALLING};
use crate::fight::tick::Tick;
use crate::fight::world::places::free_place;
use crate::fight::world::slot::Slot;
use crate::script::constants::{Constant, Constants};
use crate::script::words::{Attributes, MoveType};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Attack {
    /// The HitDef or ReversalDef that can still land.
    pub hit: Option<Hit>,
    /// A bit for each slot that it has landed on.
    struck: u128,
    /// Whether it is the first that anyone armed in the match.
    pub is_first: bool,
    /// What a ReversalDef catches.
    pub reverses: Option<Attributes>,
    /// For `HitDefAttr`, which outlasts the landing.
    pub attributes: Attributes,
    pub guard_distance: Option<f64>,
    /// What its `attack` and AttackMulSet do to damage.
    pub multiplier: f32,
    /// The juggle points that this state's attack has yet to pay.
    pub juggle: i32,
    /// The last contact, and the ticks since then counted from 1.
    pub contact: Option<(Contact, i32)>,
    pub hit_count: i32,
    pub unique_hit_count: i32,
    /// `HitPauseTime`, and the pause that a hit on the last tick asked for.
    pub pause: i32,
    pub pending_pause: i32,
    /// Along the stage.
    pub corner_push: f64,
    pub targets: Targets,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contact {
    Hit,
    Guarded,
    Reversed,
}

impl Attack {
    pub fn new(constants: &Constants) -> Self {
        Self {
            hit: None,
            struck: 0,
            is_first: false,
            reverses: None,
            attributes: Attributes::default(),
            guard_distance: None,
            multiplier: attack_multiplier(constants, 1.0),
            juggle: 0,
            contact: None,
            hit_count: 0,
            unique_hit_count: 0,
            pause: 0,
            pending_pause: 0,
            corner_push: 0.0,
            targets: Targets::default(),
        }
    }

    /// A HitDef lands once on each victim (`hit/hitdef-outlasts-its-first-victim`).
    pub fn spend_on(&mut self, victim: Slot) {
        self.struck |= slot_bit(victim);
        self.hit.take_if(|hit| hit.hits_once);
    }

    /// The first HitDef of a match takes the targets of projectiles for its own (`hit/first-hitdef-of-a-match`).
    pub fn has_struck(&self, victim: Slot) -> bool {
        self.struck & slot_bit(victim) != 0 || self.is_first && self.targets.get(victim).is_some()
    }

    /// The slot has a new helper (`hit/hitdef-against-a-helper-in-a-used-slot`).
    pub fn forget(&mut self, slot: Slot) {
        self.struck &= !slot_bit(slot);
    }

    /// The flags are a Statedef's `hitdefpersist`, `movehitpersist` and `hitcountpersist`.
    pub fn begin_state(&mut self, juggle: Option<i32>, [keeps_hit, keeps_contact, keeps_counts]: [bool; 3]) {
        self.juggle = juggle.unwrap_or(self.juggle);
        if !keeps_hit {
            (self.hit, self.reverses, self.attributes, self.guard_distance) = (None, None, Attributes::default(), None);
        }
        if !keeps_contact {
            self.contact = None;
        }
        if !keeps_counts {
            (self.hit_count, self.unique_hit_count) = (0, 0);
        }
    }

    /// The ticks of hit pause still to come.
    pub fn pause_ticks(&self) -> i32 {
        self.pause.max(self.pending_pause)
    }

    /// Says whether this turn is spent in a hit pause.
    pub fn begin_turn(&mut self) -> bool {
        if self.pending_pause > 0 {
            self.pause = std::mem::take(&mut self.pending_pause);
        }
        self.pause > 0
    }

    pub fn age_contact(&mut self) {
        if let Some((_, time)) = &mut self.contact {
            *time = time.saturating_add(1);
        }
    }

    /// `MoveHit` and its kin.
    pub fn time_since(&self, kinds: &[Contact]) -> i32 {
        self.contact.filter(|(kind, _)| kinds.contains(kind)).map_or(0, |(_, time)| time)
    }

    pub fn count_hits(&mut self, hits: i32, is_first_victim: bool) {
        self.unique_hit_count = self.unique_hit_count.saturating_add(hits);
        self.hit_count = self.hit_count.saturating_add(if is_first_victim { hits } else { 0 });
    }
}

/// `gethit/damage-sweep` pins where this and `defence_multiplier` round.
fn attack_multiplier(constants: &Constants, factor: f32) -> f32 {
    (constants[Constant::Attack] / 100.0 * f64::from(factor)) as f32
}

impl Actor {
    /// AttackMulSet.
    pub fn set_attack(&mut self, factor: f32) {
        self.attack.multiplier = attack_multiplier(&self.constants, factor);
    }

    /// What its strength makes of some damage. Halves round up, and none is scaled away altogether.
    pub(super) fn damage_dealt(&self, damage: i32) -> i32 {
        let scaled = (f64::from(damage as f32 * self.attack.multiplier) + 0.5).floor() as i32;
        if damage > 0 && self.attack.multiplier > 0.0 { scaled.max(1) } else { scaled }
    }
}

fn slot_bit(slot: Slot) -> u128 {
    1 << (slot.index() % u128::BITS as usize)
}

/// An attacker with this many targets hits no one new (`hit/target-limit`).
const MAX_TARGETS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    pub slot: Slot,
    /// The id of the last HitDef to hit it.
    pub hit_id: i32,
    /// Each attacker has its own (`reports/helpers-have-their-own-juggle-points`).
    pub juggle_points: i32,
}

/// With gaps where some were dropped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Targets {
    places: [Option<Target>; MAX_TARGETS],
    /// No place from here on is taken.
    end: u8,
}

impl Target {
    /// A negative id stands for any.
    pub fn has_id(&self, id: i32) -> bool {
        id < 0 || self.hit_id == id
    }
}

impl Targets {
    pub fn iter(&self) -> impl Iterator<Item = &Target> {
        self.places[..self.end.into()].iter().flatten()
    }

    pub fn with_id(&self, id: i32) -> impl Iterator<Item = Slot> {
        self.iter().filter(move |target| target.has_id(id)).map(|target| target.slot)
    }

    pub fn is_empty(&self) -> bool {
        self.end == 0
    }

    pub fn get(&self, slot: Slot) -> Option<&Target> {
        self.iter().find(|target| target.slot == slot)
    }

    pub fn has_room_for(&self, slot: Slot) -> bool {
        self.places.contains(&None) || self.get(slot).is_some()
    }

    pub fn insert(&mut self, target: Target) {
        let existing = self.places.iter().position(|own| own.is_some_and(|own| own.slot == target.slot));
        let index =
            existing.unwrap_or_else(|| free_place((0..MAX_TARGETS).filter(|&index| self.places[index].is_some())));
        if let Some(place) = self.places.get_mut(index) {
            (*place, self.end) = (Some(target), self.end.max(index as u8 + 1));
        }
    }

    fn remove(&mut self, slot: Slot) {
        for place in &mut self.places {
            place.take_if(|target| target.slot == slot);
        }
        self.end = self.places.iter().rposition(Option::is_some).map_or(0, |last| last as u8 + 1);
    }
}

impl Tick<'_> {
    pub fn arm(&mut self, hit: Hit, reverses: Option<Attributes>) {
        let is_first = !std::mem::replace(&mut self.world.anyone_has_armed, true);
        let attack = &mut self.actor_mut().attack;
        (attack.attributes, attack.reverses) = (hit.attributes, reverses);
        attack.guard_distance = hit.guard_distance.or(attack.guard_distance);
        (attack.hit, attack.struck, attack.is_first) = (Some(hit), 0, is_first);
    }

    /// A target goes by the id of the last hit on it, whoever landed that (`hit/target-hit-by-another`).
    pub(super) fn rename_target(&mut self, victim: Slot, hit_id: i32) {
        for &slot in &self.world.present {
            let targets = self.world.actors[slot].attack.targets.places.iter_mut().flatten();
            targets.filter(|target| target.slot == victim).for_each(|target| target.hit_id = hit_id);
        }
    }

    pub fn drop_target(&mut self, attacker: Slot, target: Slot) {
        self.world.actors[attacker].attack.targets.remove(target);
        self.watch.look_again();
        let bind = &mut self.world.actors[target].bind;
        *bind = bind.filter(|bind| !(bind.is_target && bind.to.slot == attacker));
    }

    /// Those that it holds by a bind fall (`reports/binder-is-hit`, `reports/binding-helper-is-destroyed`,
    /// `hit/binder-destroyed-*`).
    pub fn lose_targets(&mut self, attacker: Slot) {
        let (targets, binder) = (self.world.actors[attacker].attack.targets, self.world.handle(attacker));
        for target in targets.with_id(-1) {
            if self.world.actors[target].bind.is_some_and(|bind| bind.has_held && bind.to == binder) {
                self.enter_own_state(target, FALLING);
            }
        }
        self.drop_targets(attacker);
    }

    pub fn drop_targets(&mut self, attacker: Slot) {
        let targets = self.world.actors[attacker].attack.targets;
        targets.with_id(-1).for_each(|target| self.drop_target(attacker, target));
    }

    /// Drops the first targets that have recovered, up to the first that has not (`hit/dropping-targets`). One that was
    /// destroyed while reeling is still counted until its slot is used again (`hit/target-limit`).
    pub fn drop_recovered_targets(&mut self) {
        // None is dropped in a state that has had a ReversalDef (`hit/reversal`).
        let may_drop = |actor: &Actor| !actor.attack.targets.is_empty() && actor.attack.reverses.is_none();
        self.for_actors_that(may_drop, |tick| {
            let targets = tick.actor().attack.targets;
            for target in targets.iter() {
                let actor = &tick.world.actors[target.slot];
                if actor.move_type == MoveType::GetHit && actor.state.number != DEFEATED {
                    break;
                }
                tick.drop_target(tick.me(), target.slot);
            }
        });
    }
}
