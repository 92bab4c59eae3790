//! The menu over a paused match.

use super::{Arena, Purpose};
use crate::app::intent::{Action, Shortcut};
use crate::app::menus::Options;
use crate::app::ui::{Area, Cue, Form, Hint, Ink, Menu, Painter, Pen, cycled};
use crate::app::{Flow, Input, Shell};
use crate::format::cmd::Keys;
use crate::format::text::show;
use crate::script::character::Character;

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
            Some(Page::Moves(list)) => list.tick(action, self, shell),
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
        let (mut page, is_arcade) = (None, matches!(self.purpose, Purpose::Arcade(_)));
        choice.resumes = form.button("Resume", "");
        if self.training.is_some() && form.button("Training", "The dummy, refills and displays") {
            page = Some(Page::Training(Menu::default()));
        }
        if form.button("Move list", "") {
            let side = self.seats().iter().position(Option::is_some).unwrap_or(0);
            page = Some(Page::Moves(MoveList::of(self, self.timeline.fight().world.actors[side].entrant)));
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
        tools
            .map(|(tool, label, help, keys)| form.entry(label, help, keys).then_some(tool))
            .into_iter()
            .flatten()
            .next()
    }
}

const HIT_BOXES: [&str; 2] = ["Hit boxes", "F1. Red attacks, blue can be hit, white is protected"];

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

struct MoveList {
    entrant: usize,
    name: String,
    lines: Vec<String>,
    first_shown: usize,
}

impl MoveList {
    const ROWS: usize = 15;

    fn of(arena: &Arena, entrant: usize) -> Self {
        let character = arena.setup().character(entrant);
        let written = character.definition.parent().find("movelist.txt").and_then(|file| file.read_text().ok());
        let mut lines =
            written.map_or_else(|| commands(character), |text| text.raw_lines().map(|line| text.show(line)).collect());
        let name = character.name();
        lines.retain(|line| line.trim() != name);
        Self { entrant, name, lines, first_shown: 0 }
    }

    /// Says whether the player backed out.
    fn tick(&mut self, action: Option<Action>, arena: &Arena, shell: &mut Shell) -> bool {
        let Some(action) = action else { return false };
        let last = self.lines.len().saturating_sub(Self::ROWS);
        match action {
            Action::Up => self.first_shown = self.first_shown.saturating_sub(1),
            Action::Down => self.first_shown = (self.first_shown + 1).min(last),
            Action::Left | Action::Right => {
                *self = Self::of(arena, cycled(self.entrant, action.sideways(), arena.setup().entrants.len()));
            }
            Action::Confirm | Action::Back => {
                shell.cue(Cue::Back);
                return true;
            }
        }
        false
    }

    fn draw(&self, painter: &mut Painter) {
        painter.cover(&self.name.to_uppercase());
        let area = Area::around(0.0, 31.0, 304.0, 188.0);
        painter.panel(area);
        for (row, line) in self.lines.iter().skip(self.first_shown).take(Self::ROWS).enumerate() {
            let (x, y) = (area.x + 6.0, area.y + 2.0 + row as f32 * 11.4);
            // Two spaces divide a move from its keys, or start a remark.
            match line.split_once("  ") {
                Some(("", remark)) => painter.text_within(remark, [x + 8.0, y], 284.0, Pen::SMALL.ink(Ink::Grey)),
                Some((name, keys)) => {
                    painter.text_within(name, [x, y], 116.0, Pen::SMALL.ink(Ink::Yellow));
                    painter.text_within(keys.trim(), [x + 120.0, y], 172.0, Pen::SMALL.ink(Ink::Cyan));
                }
                None => painter.text_within(line, [x, y], 292.0, Pen::SMALL),
            }
        }
        let bound = |(key, letter)| format!("{}={}", char::from(letter), Hint::Bound(key).name(painter.shell));
        let buttons: Vec<_> = Keys::all().iter().zip(Keys::LETTERS).skip(4).take(6).map(bound).collect();
        painter.text_within(
            &buttons.join("  "),
            [0.0, area.bottom() - 12.0],
            296.0,
            Pen::SMALL.centred().ink(Ink::Green),
        );
        let scroll = Hint::Fixed("Up Down", "Up Down");
        painter.hints(&[(scroll, "Scroll"), (Hint::SIDEWAYS, "Fighter"), (Hint::BACK, "Back")]);
    }
}

/// For a character with no move list: the commands that end a motion with a button, as its CMD file has them.
fn commands(character: &Character) -> Vec<String> {
    let sections = character.texts.iter().flat_map(|text| text.sections()).filter(|section| section.is("command"));
    let line = |section: crate::format::text::Section| {
        let (name, keys) = (section.text("name")?, section.text("command")?);
        let is_playable = section.number::<i32>("time").is_none_or(|ticks| ticks > 1) && keys.contains(&b',');
        is_playable.then(|| format!("{}  {}", show(name), show(keys)))
    };
    sections.filter_map(line).collect()
}
