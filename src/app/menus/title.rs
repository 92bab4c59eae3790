//! The first screen.

use std::sync::Arc;

use super::Options;
use super::plan::{Mode, Plan};
use super::replays::Replays;
use super::select::Select;
use super::teams::Teams;
use crate::app::ui::{Area, Hint, Ink, Menu, Painter, Pen, color};
use crate::app::{Flow, Input, Platformer, Screen, Shell};
use crate::content::game_folder::GameFolder;
use crate::format::problem::LoadError;
use crate::platform_game::Level;
use crate::render::{Likeness, Rectangle, Tint};
use crate::script::character::Character;

const MASCOTS: [&str; 2] = ["../chars/mira/mira.def", "../chars/bram/bram.def"];

pub struct Title {
    menu: Menu,
    mascots: [Likeness; 2],
}

impl Title {
    pub fn new(shell: &mut Shell) -> Result<Self, LoadError> {
        shell.has_title = true;
        let bundled = GameFolder::default();
        let load =
            |name| Likeness::load(Arc::new(Character::load(&bundled.data_file(name)?, &bundled, &Default::default())?));
        Ok(Self { menu: Menu::default(), mascots: [load(MASCOTS[0])?, load(MASCOTS[1])?] })
    }
}

impl Screen for Title {
    fn tick(&mut self, input: &Input, shell: &mut Shell) -> Flow {
        let (mut form, mut flow) = (self.menu.begin(input.action()), Ok(Flow::Stay));
        for (mode, label, help) in [
            (Mode::Arcade, "Arcade", "Beat one rival after another"),
            (Mode::Versus, "Versus", "One match, against a friend or the CPU"),
            (Mode::Watch, "Watch", "The CPU against itself"),
        ] {
            if form.button(label, help) {
                flow = Ok(Flow::open(Teams::new(mode)));
            }
        }
        if form.button("Training", "Practise moves and combos on a dummy") {
            flow = Select::new(Plan::new(Mode::Training), shell).map(Flow::open);
        }
        if form.button("Platformer", "Run, jump and shoot through a level") {
            flow = Level::bundled().and_then(Platformer::new).map(Flow::open);
        }
        if form.button("Replays", "See earlier matches again") {
            flow = Ok(Flow::open(Replays::new(shell)));
        }
        if form.button("Options", "Controls, rules, sound and picture") {
            flow = Ok(Flow::open(Options::default()));
        }
        if form.button("Quit", "") {
            flow = Ok(Flow::Leave);
        }
        if form.finish(shell) {
            // To Quit, so that one press too many does not close the game.
            self.menu.cursor = usize::MAX;
        }
        shell.check(flow).unwrap_or(Flow::Stay)
    }

    fn draw(&mut self, painter: &mut Painter) {
        let (theme, screen) = (&painter.shell.theme, painter.screen());
        theme.backdrop.draw(painter.canvas, Rectangle::EVERYTHING, Tint::NONE);
        painter.shade(Area { height: 110.0 - screen.y, ..screen }, color::INK, [0.9, 0.0]);
        painter.text("STATEDEF", [0.0, 20.0], Pen::LARGE.centred().ink(Ink::Yellow).zoomed(1.75));
        let spread = 104.0 + (screen.right() - 160.0).min(60.0) * 0.55;
        for (side, mascot) in self.mascots.iter().enumerate() {
            painter.fighter(mascot, 1, [[-spread, spread][side], 208.0], side, 1.0);
        }
        self.menu.draw(painter, Area::around(0.0, 82.0, 84.0, 120.0));
        painter.text(self.menu.help(), [0.0, 213.0], Pen::SMALL.centred().ink(Ink::Cyan));
        painter.hints(&[(Hint::Fixed("Up Down", "Up Down"), "Move"), (Hint::CONFIRM, "Choose")]);
        let version = painter.fine_pen().right().ink(Ink::Grey);
        painter.text(env!("CARGO_PKG_VERSION"), [screen.right() - 3.0, 230.0], version);
    }
}
