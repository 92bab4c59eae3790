//! The menu over a paused match.

use super::Arena;
use super::move_list::MoveList;
use crate::app::intent::Shortcut;
use crate::app::menus::Options;
use crate::app::ui::{Cue, Form, Menu, Painter};
use crate::app::{Flow, Input, Shell};
use crate::format::cmd::Keys;
use crate::screens::Occasion;

const HIT_BOXES: [&str; 2] = ["Hit boxes", "F1. Red attacks, blue can be hit, white is protected"];

#[derive(Default)]
pub struct PauseMenu {
    main: Menu,
    page: Option<Page>,
}

enum Page {
    Moves(MoveList),
    Training(Menu),
    Tools(Menu),
}

/// What a tick of the menu leads to.
#[derive(Default)]
struct Choice {
    resumes: bool,
    tool: Option<Shortcut>,
    flow: Option<Flow>,
}

impl Arena {
    pub(super) fn open_menu(&mut self, shell: &mut Shell) {
        self.menu = Some(PauseMenu::default());
        shell.mixer.iter_mut().for_each(|mixer| mixer.pause_sounds(true));
        shell.cue(Cue::Confirm);
    }

    pub(super) fn tick_menu(&mut self, mut menu: PauseMenu, input: &Input, shell: &mut Shell) -> Flow {
        let (action, mut choice) = (input.action(), Choice::default());
        let goes_back = match &mut menu.page {
            None => {
                let mut form = menu.main.begin(action);
                menu.page = self.main_rows(&mut form, &mut choice, shell.has_title);
                choice.resumes |= form.finish(shell);
                false
            }
            Some(Page::Moves(list)) => list.tick(action, self.setup(), shell),
            Some(Page::Training(page)) => {
                let mut form = page.begin(action);
                if let Some(training) = &mut self.training {
                    choice.tool = training.settings(&mut form, &mut shell.settings.cpu_level);
                    training.seat_cpu(&mut self.timeline, shell.settings.cpu_level);
                }
                form.switch(HIT_BOXES, &mut self.inspector.shows_boxes);
                form.finish(shell)
            }
            Some(Page::Tools(page)) => {
                let mut form = page.begin(action);
                choice.tool = self.tool_rows(&mut form);
                form.finish(shell)
            }
        };
        menu.page.take_if(|_| goes_back);
        self.stale = [Keys::BUTTONS; 2];
        if choice.resumes || choice.tool.is_some() {
            shell.mixer.iter_mut().for_each(|mixer| mixer.pause_sounds(false));
        } else {
            self.menu = Some(menu);
        }
        choice.tool.inspect(|&tool| self.use_tool(tool, input, shell));
        choice.flow.unwrap_or(Flow::Stay)
    }

    /// Gives the page that was opened.
    fn main_rows(&mut self, form: &mut Form, choice: &mut Choice, has_title: bool) -> Option<Page> {
        let (mut page, is_arcade) =
            (None, matches!(self.purpose.occasion(), Some(Occasion::Arcade { .. } | Occasion::Survival)));
        choice.resumes = form.button("Resume", "");
        if self.training.is_some() && form.button("Training", "The dummy, refills and displays") {
            page = Some(Page::Training(Menu::default()));
        }
        if form.button("Move list", "") {
            let slot = self.seats().iter().position(Option::is_some).unwrap_or(0);
            let (entrant, player) = (self.timeline.fight().world.actors[slot].entrant, self.seats()[slot].unwrap_or(0));
            page = Some(Page::Moves(MoveList::of(self.setup(), entrant, player)));
        }
        if form.button("Author's tools", "Hit boxes, states, stepping and scenarios") {
            page = Some(Page::Tools(Menu::default()));
        }
        if form.button("Options", "Controls, sound and picture") {
            choice.flow = Some(Flow::open(Options::default()));
        }
        if !is_arcade && form.button("Restart", "Play this match from its start") {
            self.restart();
            choice.resumes = true;
        }
        if has_title && form.button(if self.recording().is_some() { "Other replays" } else { "Change fighters" }, "") {
            choice.flow = Some(Flow::Leave);
        }
        if form.button(if has_title { "Quit to title" } else { "Quit" }, "") {
            choice.flow = Some(Flow::Home);
        }
        page
    }

    fn tool_rows(&mut self, form: &mut Form) -> Option<Shortcut> {
        form.switch(HIT_BOXES, &mut self.inspector.shows_boxes);
        form.switch(["Read-out", "F2. States, variables and DisplayToClipboard"], &mut self.inspector.shows_read_out);
        form.switch(["Freeze", "Space. Hold the match still"], &mut self.is_frozen);
        let tools = [
            (Shortcut::Step, "Step", "Play one tick, with the keys that are held", "Period"),
            (Shortcut::StepBack, "Step back", "Undo one tick, for up to ten seconds", "Comma"),
            (Shortcut::Reload, "Reload", "Saving a character's file does this too", "F5"),
            (Shortcut::SaveScenario, "Save as a scenario", "For statedef test to play again", "F8"),
        ];
        form.entries(tools)
    }
}

impl PauseMenu {
    pub fn draw(&mut self, painter: &mut Painter) {
        let (heading, menu, width) = match &mut self.page {
            None => ("PAUSED", &mut self.main, 130.0),
            Some(Page::Training(menu)) => ("TRAINING", menu, 210.0),
            Some(Page::Tools(menu)) => ("AUTHOR'S TOOLS", menu, 210.0),
            Some(Page::Moves(list)) => return list.draw(painter),
        };
        painter.cover(heading);
        menu.draw_page(painter, width);
    }
}
