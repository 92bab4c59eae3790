//! The pause menu's list of a fighter's moves.

use crate::app::Shell;
use crate::app::intent::Action;
use crate::app::ui::{Area, Cue, Hint, Ink, Painter, Pen, cycled};
use crate::fight::world::setup::Setup;
use crate::format::cmd::{Keys, is_command};
use crate::format::text::{Section, show};
use crate::script::character::Character;

pub struct MoveList {
    entrant: usize,
    name: String,
    lines: Vec<String>,
    first_shown: usize,
}

impl MoveList {
    const ROWS: usize = 15;

    pub fn of(setup: &Setup, entrant: usize) -> Self {
        let character = setup.character(entrant);
        let written = character.definition.parent().find("movelist.txt").and_then(|file| file.read_text().ok());
        let mut lines =
            written.map_or_else(|| commands(character), |text| text.raw_lines().map(|line| text.show(line)).collect());
        let name = character.name();
        lines.retain(|line| line.trim() != name);
        Self { entrant, name, lines, first_shown: 0 }
    }

    /// Says whether the player backed out.
    pub fn tick(&mut self, action: Option<Action>, setup: &Setup, shell: &mut Shell) -> bool {
        let Some(action) = action else { return false };
        let last = self.lines.len().saturating_sub(Self::ROWS);
        match action {
            Action::Up => self.first_shown = self.first_shown.saturating_sub(1),
            Action::Down => self.first_shown = (self.first_shown + 1).min(last),
            Action::Left | Action::Right => {
                *self = Self::of(setup, cycled(self.entrant, action.sideways(), setup.entrants.len()));
            }
            Action::Confirm | Action::Back => {
                shell.cue(Cue::Back);
                return true;
            }
        }
        false
    }

    pub fn draw(&self, painter: &mut Painter) {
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
    let sections = character.texts.iter().flat_map(|text| text.sections()).filter(is_command);
    let line = |section: Section| {
        let (name, keys) = (section.text("name")?, section.text("command")?);
        let is_playable = section.number::<i32>("time").is_none_or(|ticks| ticks > 1) && keys.contains(&b',');
        is_playable.then(|| format!("{}  {}", show(name), show(keys)))
    };
    sections.filter_map(line).collect()
}
