//! The screen that sets out a [`Plan`].

use super::options::{cpu_level_row, rule_rows};
use super::plan::{Mode, Plan, Team};
use super::select::Select;
use crate::app::ui::{Menu, Painter};
use crate::app::{Flow, Input, Screen, Shell};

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
