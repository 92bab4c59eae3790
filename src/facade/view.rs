//! What can be read of a match.

use std::fmt;

use crate::fight::actor;
use crate::fight::event::{self, ContactKind};
use crate::fight::round::Announcement;
use crate::fight::world::World;
use crate::fight::world::slot::Slot;
use crate::script::names::Named;
use crate::script::trigger::Bank;
use crate::session::verdict::side_number;

/// A player or a helper. Lengths are in game units, in which the screen is 320 wide, whatever its `localcoord`.
#[derive(Clone, Copy)]
pub struct Actor<'a> {
    world: &'a World,
    own: &'a actor::Actor,
}

impl<'a> Actor<'a> {
    pub(super) fn new(world: &'a World, slot: Slot) -> Self {
        Self { world, own: &world.actors[slot] }
    }

    /// `ID`, by which events name it.
    pub fn id(self) -> i32 {
        self.own.id
    }

    /// 1 or 2.
    pub fn side(self) -> u8 {
        side_number(Some(self.own.side))
    }

    /// `IsHelper`.
    pub fn is_helper(self) -> bool {
        self.own.helper.is_some()
    }

    /// `StateNo`.
    pub fn state(self) -> i32 {
        self.own.state.number
    }

    /// `Time`: the ticks spent in this state.
    pub fn state_time(self) -> i32 {
        self.own.state.time
    }

    /// `StateType`: "S", "C", "A" or "L".
    pub fn state_type(self) -> &'static str {
        self.own.state_type.name()
    }

    /// `MoveType`: "I", "A" or "H".
    pub fn move_type(self) -> &'static str {
        self.own.move_type.name()
    }

    /// `Ctrl`.
    pub fn has_control(self) -> bool {
        self.own.ctrl
    }

    /// `Anim`.
    pub fn action(self) -> i32 {
        self.own.animation.number
    }

    /// To the right of the stage's middle, and down from the ground.
    pub fn position(self) -> [f64; 2] {
        [self.own.position.x, self.own.position.y]
    }

    /// To the right and down, in a tick.
    pub fn velocity(self) -> [f64; 2] {
        [self.own.velocity.x, self.own.velocity.y]
    }

    /// Whether `Facing` is 1.
    pub fn faces_right(self) -> bool {
        self.own.facing > 0.0
    }

    /// `Life`.
    pub fn life(self) -> i32 {
        self.own.life
    }

    /// `LifeMax`.
    pub fn full_life(self) -> i32 {
        self.own.life_max
    }

    /// `Power`.
    pub fn power(self) -> i32 {
        self.world.power[self.own.side]
    }

    /// `Var(index)`, or 0 for an index out of range.
    pub fn var(self, index: u8) -> i32 {
        self.own.variables.get(Bank::Var, index.into()).int()
    }
}

impl fmt::Debug for Actor<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = formatter.debug_struct("Actor");
        fields.field("id", &self.id()).field("state", &self.state()).field("position", &self.position());
        fields.field("life", &self.life()).finish_non_exhaustive()
    }
}

/// Something that happened on a tick. Actors are named by [`Actor::id`]; a projectile's attacker is its owner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields' names say it all")]
pub enum Event {
    /// An attack landed.
    #[non_exhaustive]
    Hit { attacker: i32, victim: i32, damage: i32 },
    /// An attack was guarded.
    #[non_exhaustive]
    Guarded { attacker: i32, victim: i32, damage: i32 },
    /// An actor went from one state to another.
    #[non_exhaustive]
    StateChanged { actor: i32, from: i32, to: i32 },
    /// An actor's life ran out.
    #[non_exhaustive]
    KnockedOut { actor: i32 },
    /// The winner is side 1 or 2, or 0 for a draw. It comes again if a blow in the next few ticks changes the winner.
    #[non_exhaustive]
    RoundDecided { winner: u8 },
}

impl Event {
    pub(super) fn of(event: &event::Event) -> Option<Self> {
        Some(match *event {
            event::Event::Contact { attacker, victim, kind, damage, .. } => {
                let (attacker, victim) = (attacker.id, victim.id);
                match kind {
                    ContactKind::Hit | ContactKind::Trade => Self::Hit { attacker, victim, damage },
                    ContactKind::Guarded => Self::Guarded { attacker, victim, damage },
                    _ => return None,
                }
            }
            event::Event::StateChanged { actor, from, to } => Self::StateChanged { actor: actor.id, from, to },
            event::Event::KnockedOut { actor } => Self::KnockedOut { actor: actor.id },
            event::Event::Announced(Announcement::Decided(result)) => {
                Self::RoundDecided { winner: side_number(result.winner) }
            }
            _ => return None,
        })
    }
}
