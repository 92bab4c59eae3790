//! What the training dummy presses.

use crate::fight::Fight;
use crate::fight::world::World;
use crate::fight::world::slot::{Side, Slot};
use crate::format::cmd::Keys;
use crate::script::words::{HitFlags, MoveType, StateType};
use crate::session::direction;

/// Ten seconds.
const LONGEST_RECORDING: usize = 600;
/// How long after a hit a dummy that guards only then keeps its guard up.
const WARY_TICKS: u32 = 40;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Behaviour {
    #[default]
    Stand,
    Crouch,
    Jump,
    PlayBack,
    Cpu,
    SecondPlayer,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Guard {
    #[default]
    Never,
    Always,
    /// Shows whether a string of hits is a true combo.
    AfterHit,
}

#[derive(Default)]
pub struct Dummy {
    pub behaviour: Behaviour,
    pub guard: Guard,
    pub is_recording: bool,
    /// As for a fighter who faces right, so that it plays on either side.
    recording: Vec<Keys>,
    played: usize,
    wary_ticks: u32,
}

impl Dummy {
    /// While it records, the player controls the dummy. Afterwards it plays that back.
    pub fn toggle_recording(&mut self) {
        self.is_recording ^= true;
        (self.behaviour, self.played) = (Behaviour::PlayBack, 0);
        self.recording.retain(|_| !self.is_recording);
    }

    pub fn rewind(&mut self) {
        (self.played, self.wary_ticks) = (0, 0);
    }

    /// Each side's keys, given each player's.
    pub fn keys(&mut self, fight: &Fight, [first, second]: [Keys; 2]) -> [Keys; 2] {
        let dummy = &fight.world.actors[1];
        let facing = |keys: Keys| if dummy.facing < 0.0 { keys.mirrored() } else { keys };
        if self.is_recording {
            self.recording.push(facing(first));
            self.is_recording = self.recording.len() < LONGEST_RECORDING;
            return [Keys::empty(), first];
        }
        self.wary_ticks =
            if dummy.move_type == MoveType::GetHit { WARY_TICKS } else { self.wary_ticks.saturating_sub(1) };
        let guards = self.guard == Guard::Always || self.guard == Guard::AfterHit && self.wary_ticks > 0;
        let own = match self.behaviour {
            Behaviour::Cpu | Behaviour::SecondPlayer => return [first, second],
            Behaviour::Stand => Keys::empty(),
            Behaviour::Crouch => Keys::DOWN,
            Behaviour::Jump if dummy.state_type == StateType::Airborne => Keys::empty(),
            Behaviour::Jump => Keys::UP,
            Behaviour::PlayBack => {
                self.played = self.played.checked_rem(self.recording.len()).unwrap_or(0) + 1;
                facing(self.recording.get(self.played - 1).copied().unwrap_or_default())
            }
        };
        let back = if guards { direction::Dummy::Guard.keys(&fight.world, Slot::P2) } else { Keys::empty() };
        let is_low = || must_guard_low(&fight.world).unwrap_or(own == Keys::DOWN);
        let guard = if back.is_empty() || !is_low() { back } else { back | Keys::DOWN };
        [first, if guard.is_empty() { own } else { guard }]
    }
}

/// `None` where either guard will do. An attack that is not armed yet is judged by its maker's stance.
fn must_guard_low(world: &World) -> Option<bool> {
    let threats = world.each().filter(|(_, actor)| actor.side == Side::Left && !actor.attack.has_struck(Slot::P2));
    let actors = threats.filter_map(|(_, actor)| actor.attack.hit.as_ref());
    let projectiles = world.projectiles.iter().filter(|own| own.owner == Slot::P1).map(|own| &own.hit);
    match (actors.chain(projectiles).next(), world.actors[0].state_type) {
        (Some(hit), _) => {
            let [high, low] = [HitFlags::HIGH, HitFlags::LOW].map(|flag| hit.guard_flags.contains(flag));
            (high != low).then_some(low)
        }
        (None, StateType::Crouching) => Some(true),
        (None, StateType::Airborne) => Some(false),
        (None, _) => None,
    }
}
