//! The short ways to stage a case: skip the intro, place the players, enter a command by its name, use a dummy.

use serde::{Deserialize, Serialize};

use crate::fight::machine::common_states::GUARD_HITS;
use crate::fight::round::Phase;
use crate::fight::world::World;
use crate::fight::world::slot::Slot;
use crate::fight::{Fight, Inputs};
use crate::format::cmd::Keys;
use crate::script::words::MoveType;

/// An intro that lasts longer is cut short with a button, as a player would.
const PATIENCE: u32 = 1200;
/// `InGuardDist` is false for an attacker that has passed its victim, so a guard also heeds any this near.
const CROSS_UP_DISTANCE: f64 = 60.0;

/// What a player does for the whole case, besides its `inputs`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Dummy {
    #[default]
    Stand,
    Crouch,
    Jump,
    Guard,
    CrouchGuard,
}

impl Dummy {
    /// A guard holds back only while it is threatened, so that it does not walk away.
    pub fn keys(self, world: &World, slot: Slot) -> Keys {
        let actor = &world.actors[slot];
        let is_guard_hit = GUARD_HITS.contains(&actor.state.number);
        let is_crossed_up = world.each().any(|(_, other)| {
            let is_near = (other.position.x - actor.position.x).abs() <= CROSS_UP_DISTANCE;
            is_near && other.side != actor.side && other.move_type == MoveType::Attack
        });
        let back = match is_guard_hit || is_crossed_up || world.is_in_guard_distance(slot) {
            false => Keys::empty(),
            true if actor.facing > 0.0 => Keys::LEFT,
            true => Keys::RIGHT,
        };
        match self {
            Self::Stand => Keys::empty(),
            Self::Crouch => Keys::DOWN,
            Self::Jump => Keys::UP,
            Self::Guard => back,
            Self::CrouchGuard => back | Keys::DOWN,
        }
    }
}

pub fn intro_inputs(tick: u32) -> Inputs {
    let mut inputs = Inputs::default();
    inputs[0].keys = if tick == PATIENCE { Keys::START } else { Keys::empty() };
    inputs
}

/// Plays, with no keys held, until the players have control.
///
/// Simultaneous hits are applied in an order that alternates with `GameTime`, so it stops before an even tick: a
/// scenario then does not depend on how long the intros are.
pub fn skip_intro(fight: &mut Fight) {
    for tick in 0..2 * PATIENCE {
        fight.step(&intro_inputs(tick), None);
        if fight.world.round.phase >= Phase::Fighting && fight.world.time % 2 == 0 {
            return;
        }
    }
}
