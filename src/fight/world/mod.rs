//! The whole changing state of a match, as plain data, and the ways to find an actor in it.

mod helpers;
pub mod pause;
pub mod places;
pub mod random;
mod rebind;
pub mod setup;
pub mod slot;
pub mod vector;

use self::helpers::Helpers;
use self::pause::Pauses;
use self::random::Random;
use self::slot::{PLAYER_SLOTS, Side, Slot};
use super::actor::{Actor, Handle};
use super::commands::Readers;

use super::machine::fault::Fault;
use super::movement::camera::Camera;
use super::objects::explod::Explod;
use super::objects::projectile::{Projectile, ProjectileContact};
use super::round::Round;
use super::show::Show;
use super::show::look::ScreenEffects;
use crate::script::constants::Constant;
use crate::script::words::{Assertion, Assertions, MoveType};

/// Declares a struct whose `clone_from` reuses every field's buffers, which a derived `Clone` does not.
macro_rules! reusing_clone {
    ($(#[$attribute:meta])* pub struct $name:ident { $($(#[$help:meta])* $visibility:vis $field:ident: $type:ty,)* }) => {
        $(#[$attribute])*
        pub struct $name {
            $($(#[$help])* $visibility $field: $type,)*
        }

        impl Clone for $name {
            fn clone(&self) -> Self {
                Self { $($field: self.$field.clone(),)* }
            }

            fn clone_from(&mut self, source: &Self) {
                $(self.$field.clone_from(&source.$field);)*
            }
        }
    };
}
pub(super) use reusing_clone;

reusing_clone! {
    #[derive(Debug, PartialEq)]
    pub struct World {
        /// `GameTime`: the number of the next tick.
        pub time: i32,
        pub random: Random,
        pub round: Round,
        pub camera: Camera,
        pub pauses: Pauses,
        pub screen: ScreenEffects,
        pub show: Show,
        /// The flags that anyone asserted on the last tick that ran.
        pub assertions: Assertions,
        /// Each team's power, which its players and their helpers share.
        pub power: [i32; 2],
        pub next_id: i32,
        /// Whether a HitDef or ReversalDef has run in this match.
        pub anyone_has_armed: bool,
        /// By slot.
        pub actors: Vec<Actor>,
        /// The slots in use, in order.
        pub present: Vec<Slot>,
        pub helpers: Helpers,
pub readers: Readers,
        pub projectiles: Vec<Projectile>,
        /// What each player's projectiles last did.
        pub projectile_contacts: [Option<ProjectileContact>; PLAYER_SLOTS],
        pub explods: Vec<Explod>,
        /// Sparks and dust, which no trigger counts.
        pub sparks: Vec<Explod>,
        pub fault: Option<Fault>,
    }
}

impl World {
    pub fn handle(&self, slot: Slot) -> Handle {
        Handle { slot, id: self.actors[slot].id }
    }

    /// The slot of an actor that still exists.
    pub fn find(&self, handle: Handle) -> Option<Slot> {
        self.actors.get(handle.slot.index()).filter(|actor| actor.exists && actor.id == handle.id).map(|_| handle.slot)
    }

    /// Every actor with its slot, in slot order.
    pub fn each(&self) -> impl DoubleEndedIterator<Item = (Slot, &Actor)> + Clone {
        let actors = &self.actors[..];
        self.present.iter().map(move |&slot| (slot, &actors[slot]))
    }

    #[inline(always)]
    pub fn each_mut(&mut self, mut change: impl FnMut(&mut Actor)) {
        let actors = &mut self.actors[..];
        self.present.iter().for_each(|&slot| change(&mut actors[slot]));
    }

    pub fn find_id(&self, id: i32) -> Option<Slot> {
        let player = self.actors[..PLAYER_SLOTS].iter().find(|player| player.id == id && player.exists);
        player.map(|player| player.slot).or_else(|| self.helpers.with_player_id(id))
    }

    /// The slots of a team's players.
    pub fn players(&self, side: Side) -> impl Iterator<Item = Slot> + Clone {
        [side.leader(), side.leader().partner()].into_iter().filter(|&slot| self.actors[slot].exists)
    }

    pub fn enemies(&self, slot: Slot) -> impl Iterator<Item = Slot> + Clone {
        self.players(self.actors[slot].side.other())
    }

    pub fn partner(&self, slot: Slot) -> Option<Slot> {
        Some(self.actors[slot].root.partner()).filter(|&partner| self.actors[partner].exists)
    }

    /// Whether it is knocked out while its partner fights on.
    pub fn has_left_partner(&self, slot: Slot) -> bool {
        !self.actors[slot].alive
            && self.round.state() == 2
            && self.partner(slot).is_some_and(|partner| self.actors[partner].alive)
    }

    pub fn possible_opponents(&self, side: Side) -> impl Iterator<Item = Slot> + Clone {
        self.each().filter(move |(_, other)| other.side != side && other.may_be_opponent()).map(|(slot, _)| slot)
    }

    /// The one whose body is nearest; or rather, of several, the last that is nearer than the first
    /// (`triggers/p2-among-player-helpers`). An attacker looks among its targets first.
    pub fn choose_opponent(&self, slot: Slot, candidates: impl Iterator<Item = Slot> + Clone) -> Option<Slot> {
        let actor = &self.actors[slot];
        let is_target = |other: Slot| actor.move_type == MoveType::Attack && actor.attack.targets.get(other).is_some();
        let distance = |enemy: &Slot| actor.body_offset(&self.actors[*enemy]).x.abs();
        let has_target = candidates.clone().any(is_target);
        let mut candidates = candidates.filter(|&other| !has_target || is_target(other));
        let first = candidates.next()?;
        Some(candidates.filter(|other| distance(other) < distance(&first)).last().unwrap_or(first))
    }

    /// The opponent that the `P2…` triggers and turning mean.
    pub fn opponent(&self, slot: Slot) -> Option<Slot> {
        self.actors[slot].opponent
    }

    pub fn is_asserted(&self, flag: Assertion) -> bool {
        self.assertions.has(flag)
    }

    pub fn add_power(&mut self, slot: Slot, amount: i32) {
        self.set_power(slot, self.power[self.actors[slot].side].saturating_add(amount));
    }

    /// Power for a victim. Of helpers, only one of type Player passes it on
    /// (`crowd-rules/givepower-to-a-helper-in-a-used-slot`).
    pub fn give_power(&mut self, victim: Slot, amount: i32) {
        if self.actors[victim].acts_as_player() {
            self.earn_power(victim, amount);
        }
    }

    /// Power for a hit.
    pub fn earn_power(&mut self, slot: Slot, amount: i32) {
        if let Some(receiver) = self.actors[slot].helper.map_or(Some(slot), |link| link.power_receiver) {
            self.add_power(receiver, amount);
        }
    }

    /// Power stands still once the round is decided (`rounds/hit-after-the-knock-out`).
    pub fn set_power(&mut self, slot: Slot, power: i32) {
        if self.round.state() < 3 {
            self.power[self.actors[slot].side] = power.min(self.power_max(self.actors[slot].side)).max(0);
        }
    }

    pub fn power_max(&self, side: Side) -> i32 {
        self.actors[side.leader()].constants.whole(Constant::Power)
    }
}
