//! A match before anyone is chosen: who controls each side, and how many fight on it.

use std::sync::Arc;

use super::select::Pick;
use crate::app::Shell;
use crate::fight::world::setup::{Entrant, Setup};
use crate::fight::world::slot::Side;
use crate::script::stage::Stage;
use crate::session::game::fresh_seed;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Arcade,
    Versus,
    Watch,
    Training,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Team {
    Single,
    Simul,
    Turns(usize),
}

impl Team {
    pub fn size(self) -> usize {
        match self {
            Self::Single => 1,
            Self::Simul => 2,
            Self::Turns(size) => size,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub mode: Mode,
    pub teams: [Team; 2],
    pub is_cpu: [bool; 2],
}

impl Plan {
    pub fn new(mode: Mode) -> Self {
        Self { mode, teams: [Team::Single; 2], is_cpu: [mode == Mode::Watch, mode != Mode::Training] }
    }

    pub fn has_two_players(&self) -> bool {
        self.mode == Mode::Versus && !self.is_cpu[1]
    }

    /// In a simul team the CPU plays the partner.
    pub fn setup(&self, picks: &[Vec<Pick>; 2], stage: Arc<Stage>, cpu_level: u32, shell: &Shell) -> Setup {
        let mut entrants = Vec::new();
        for (side, team) in Side::BOTH.into_iter().zip(picks) {
            for (member, pick) in team.iter().enumerate() {
                let is_cpu = self.is_cpu[side] || member > 0 && self.teams[side] == Team::Simul;
                let (palette, ai_level) = (pick.palette, if is_cpu { cpu_level as i32 } else { 0 });
                entrants.push(Entrant { palette, ai_level, ..Entrant::new(pick.likeness.character.clone(), side) });
            }
        }
        let mut setup = shell.game.setup(entrants, stage, fresh_seed());
        setup.take_turns = self.teams.map(|team| matches!(team, Team::Turns(_)));
        setup.rules.rounds_to_win = Some(shell.settings.rounds_to_win);
        setup.rules.time = Some(shell.settings.round_time).filter(|&time| time > 0);
        setup
    }
}
