//! A list of buttons and settings. A screen states its rows on every tick, and acts on each where it states it.

use std::ops::RangeInclusive;

use super::{Area, Cue, Hint, Ink, Painter, Pen, color};
use crate::app::intent::Action;
use crate::app::shell::Shell;
use crate::screens::cycled;

const ROW_HEIGHT: f32 = 13.0;
const MARGIN: f32 = 4.0;

#[derive(Debug, Default)]
pub struct Menu {
    pub cursor: usize,
    rows: Vec<Row>,
    first_shown: usize,
}

#[derive(Debug)]
struct Row {
    label: String,
    help: String,
    value: Option<String>,
    /// Whether left and right change the value.
    turns: bool,
}

/// One tick of a menu.
pub struct Form<'a> {
    menu: &'a mut Menu,
    action: Option<Action>,
    cue: Option<Cue>,
}

impl Menu {
    pub fn begin(&mut self, action: Option<Action>) -> Form<'_> {
        let step = i32::from(action == Some(Action::Down)) - i32::from(action == Some(Action::Up));
        if !self.rows.is_empty() {
            self.cursor = cycled(self.cursor.min(self.rows.len() - 1), step, self.rows.len());
        }
        self.rows.clear();
        Form { menu: self, action, cue: (step != 0).then_some(Cue::Move) }
    }

    /// What the row under the cursor is for.
    pub fn help(&self) -> &str {
        self.rows.get(self.cursor).map_or("", |row| &row.help)
    }

    /// The usual layout: a panel in the middle, with help and hints below.
    pub fn draw_page(&mut self, painter: &mut Painter, width: f32) {
        let space = Area::around(0.0, 32.0, width, 177.0);
        let spare = space.height - self.height(space.height);
        self.draw(painter, Area { y: space.y + (spare / 2.0).floor(), ..space });
        painter.text_within(self.help(), [0.0, 214.0], 312.0, Pen::SMALL.centred().ink(Ink::Cyan));
        let turns = self.rows.get(self.cursor).is_some_and(|row| row.turns);
        painter
            .hints(&[if turns { (Hint::SIDEWAYS, "Change") } else { (Hint::CONFIRM, "Choose") }, (Hint::BACK, "Back")]);
    }

    fn shown(&self, most_height: f32) -> usize {
        self.rows.len().min(((most_height - 2.0 * MARGIN) / ROW_HEIGHT) as usize)
    }

    fn height(&self, most_height: f32) -> f32 {
        self.shown(most_height) as f32 * ROW_HEIGHT + 2.0 * MARGIN
    }

    /// Draws a panel at the top of `space`, which scrolls if the rows do not fit.
    pub fn draw(&mut self, painter: &mut Painter, space: Area) {
        let (shown, panel) = (self.shown(space.height), Area { height: self.height(space.height), ..space });
        if shown == 0 {
            return;
        }
        self.cursor = self.cursor.min(self.rows.len() - 1);
        let first = self.first_shown.min(self.cursor).max((self.cursor + 1).saturating_sub(shown));
        self.first_shown = first.min(self.rows.len() - shown);
        painter.panel(panel);
        let is_centred = self.rows.iter().all(|row| row.value.is_none());
        for (place, (index, row)) in self.rows.iter().enumerate().skip(self.first_shown).take(shown).enumerate() {
            let area = Area { y: panel.y + MARGIN + place as f32 * ROW_HEIGHT, height: ROW_HEIGHT, ..panel };
            row.draw(painter, area, index == self.cursor, is_centred);
        }
        if shown < self.rows.len() {
            let share = panel.height / self.rows.len() as f32;
            let (y, height) = (panel.y + share * self.first_shown as f32, (share * shown as f32).max(2.0));
            painter.fill(Area::new(panel.right() - 2.0, y, 2.0, height), color::PALE_GOLD);
        }
    }
}

impl Row {
    fn draw(&self, painter: &mut Painter, area: Area, is_current: bool, is_centred: bool) {
        if is_current {
            let glow = 0.8 + 0.15 * (painter.shell.theme.ticks as f32 / 9.0).sin();
            painter.shade(area, color::RED, [glow, glow - 0.35]);
        }
        let (pen, y) = (Pen::SMALL.ink(if is_current { Ink::Yellow } else { Ink::White }), area.y + 1.0);
        if is_centred {
            return painter.text_within(&self.label, [area.middle(), y], area.width - 8.0, pen.centred());
        }
        let value = self.value.as_deref().unwrap_or_default();
        let (right, width) = (area.right() - 14.0, painter.width(value, pen));
        painter.text_within(&self.label, [area.x + 8.0, y], area.width - width - 32.0, pen);
        painter.text(value, [right, y], pen.right().ink(if is_current { Ink::White } else { Ink::Cyan }));
        if is_current && self.turns {
            painter.text("<", [right - width - 3.0, y], pen.right());
            painter.text(">", [right + 3.0, y], pen);
        }
    }
}

impl Form<'_> {
    /// Adds a row, and gives the action if the cursor is on it.
    fn row(&mut self, label: &str, help: &str, value: Option<String>, turns: bool) -> Option<Action> {
        self.menu.rows.push(Row { label: label.into(), help: help.into(), value, turns });
        self.action.filter(|_| self.menu.cursor + 1 == self.menu.rows.len())
    }

    fn press(&mut self, label: &str, help: &str, value: Option<String>) -> bool {
        let is_pressed = self.row(label, help, value, false) == Some(Action::Confirm);
        self.cue = if is_pressed { Some(Cue::Confirm) } else { self.cue };
        is_pressed
    }

    /// Says whether it was pressed.
    pub fn button(&mut self, label: &str, help: &str) -> bool {
        self.press(label, help, None)
    }

    /// A button with a remark at its right.
    pub fn entry(&mut self, label: &str, help: &str, remark: impl Into<String>) -> bool {
        self.press(label, help, Some(remark.into()))
    }

    /// An entry for each value, with its label, help and remark. Gives the one that was pressed.
    pub fn entries<T>(
        &mut self,
        entries: impl IntoIterator<Item = (T, &'static str, &'static str, &'static str)>,
    ) -> Option<T> {
        entries.into_iter().fold(None, |pressed, (value, label, help, remark)| {
            self.entry(label, help, remark).then_some(value).or(pressed)
        })
    }

    /// A value that is not among the options stays until it is turned.
    pub fn dial<T: Copy + PartialEq>(
        &mut self,
        [label, help]: [&str; 2],
        value: &mut T,
        options: &[T],
        name: impl Fn(T) -> String,
    ) {
        let action = self.row(label, help, Some(name(*value)), true);
        let step = action.map_or(0, |action| if action == Action::Confirm { 1 } else { action.sideways() });
        if step != 0 {
            let index = options.iter().position(|option| option == value);
            *value = options[index.map_or(0, |index| cycled(index, step, options.len()))];
            self.cue = Some(Cue::Move);
        }
    }

    pub fn choice<T: Copy + PartialEq>(&mut self, texts: [&str; 2], value: &mut T, options: &[(T, &str)]) {
        let name = |value| options.iter().find(|option| option.0 == value).map_or("", |option| option.1).to_owned();
        self.dial(texts, value, &options.iter().map(|option| option.0).collect::<Vec<_>>(), name);
    }

    pub fn switch(&mut self, texts: [&str; 2], value: &mut bool) {
        self.choice(texts, value, &[(false, "Off"), (true, "On")]);
    }

    /// A number that stops at the ends of its range.
    pub fn slider(
        &mut self,
        [label, help]: [&str; 2],
        value: &mut u32,
        range: RangeInclusive<u32>,
        step: i32,
        unit: &str,
    ) {
        let turn = self.row(label, help, Some(format!("{value}{unit}")), true).map_or(0, Action::sideways);
        if turn != 0 {
            *value = value.saturating_add_signed(turn * step).clamp(*range.start(), *range.end());
            self.cue = Some(Cue::Move);
        }
    }

    /// Plays the tick's sound, and says whether the player backed out.
    pub fn finish(self, shell: &mut Shell) -> bool {
        let is_back = self.action == Some(Action::Back);
        if let Some(cue) = if is_back { Some(Cue::Back) } else { self.cue } {
            shell.cue(cue);
        }
        is_back
    }
}
