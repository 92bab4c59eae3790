//! Sets out a match before anyone is chosen: who controls each side, and how many fight on it.

use std::sync::Arc;

use super::options::{cpu_level_row, rule_rows};
use super::select::{Pick, Select};
use crate::app::ui::{Menu, Painter};
use crate::app::{Flow, Input, Screen, Shell};
use crate::fight::setup::{Entrant, Setup};
use crate::script::stage::Stage;
use crate::tools::game::fresh_seed;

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
        for (side, team) in picks.iter().enumerate() {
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

pub struct Teams {
    plan: Plan,
    menu: Menu,
}

impl Teams {
    pub fn new(mode: Mode) -> Self {
        Self { plan: Plan::new(mode), menu: Menu::default() }
    }
}

impl Screen for Teams {
    fn tick(&mut self, input: &Input, shell: &mut Shell) -> Flow {
        let (plan, mut form) = (&mut self.plan, self.menu.begin(input.action()));
        let goes_on = form.entry("Choose fighters", "Go on with these settings", "...");
        if plan.mode == Mode::Versus {
            let opponents = [(true, "CPU"), (false, "Player 2")];
            form.choice(
                ["Opponent", "Player 2 has keys of their own, or a second pad"],
                &mut plan.is_cpu[1],
                &opponents,
            );
        }
        for (team, label) in plan.teams.iter_mut().zip(["Left team", "Right team"]) {
            let help = match team {
                Team::Single => "One fighter",
                Team::Simul => "Two fighters at once; the CPU plays the partner",
                Team::Turns(_) => "One after another, until all have lost",
            };
            let teams = [Team::Single, Team::Simul, Team::Turns(2), Team::Turns(3), Team::Turns(4)];
            let name =
                |team| if let Team::Turns(size) = team { format!("Turns of {size}") } else { format!("{team:?}") };
            form.dial([label, help], team, &teams, name);
        }
        cpu_level_row(&mut form, &mut shell.settings.cpu_level);
        rule_rows(&mut form, &mut shell.settings);
        match form.finish(shell) {
            true => Flow::Leave,
            false if goes_on => {
                let select = Select::new(self.plan, shell);
                shell.check(select).map_or(Flow::Stay, Flow::open)
            }
            false => Flow::Stay,
        }
    }

    fn draw(&mut self, painter: &mut Painter) {
        painter.page(&format!("{:?}", self.plan.mode).to_uppercase());
        self.menu.draw_page(painter, 200.0);
    }
}
