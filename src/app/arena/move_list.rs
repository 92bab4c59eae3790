//! The pause menu's list of a fighter's moves.

use crate::app::Shell;
use crate::app::intent::Action;
use crate::app::ui::{Area, Cue, Hint, Ink, Painter, Pen};
use crate::fight::world::setup::Setup;
use crate::format::cmd::{Keys, is_command};
use crate::format::text::{Section, show};
use crate::screens::cycled;
use crate::script::character::Character;

pub struct MoveList {
    entrant: usize,
    /// Whose keys are shown.
    player: usize,
    name: String,
    lines: Vec<String>,
    first_shown: usize,
}

impl MoveList {
    const ROWS: usize = 15;

    pub fn of(setup: &Setup, entrant: usize, player: usize) -> Self {
        let character = setup.character(entrant);
        let written = character.definition.parent().find("movelist.txt").and_then(|file| file.read_text().ok());
        let mut lines =
            written.map_or_else(|| commands(character), |text| text.raw_lines().map(|line| text.show(line)).collect());
        let name = character.name();
        lines.retain(|line| line.trim() != name);
        Self { entrant, player, name, lines, first_shown: 0 }
    }

    /// Says whether the player backed out.
    pub fn tick(&mut self, action: Option<Action>, setup: &Setup, shell: &mut Shell) -> bool {
        let Some(action) = action else { return false };
        let last = self.lines.len().saturating_sub(Self::ROWS);
        match action {
            Action::Up => self.first_shown = self.first_shown.saturating_sub(1),
            Action::Down => self.first_shown = (self.first_shown + 1).min(last),
            Action::Left | Action::Right => {
                *self = Self::of(setup, cycled(self.entrant, action.sideways(), setup.entrants.len()), self.player);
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
        let shell = painter.shell;
        let label = |key| shell.label(self.player, key);
        let area = Area::around(0.0, 31.0, 304.0, 188.0);
        painter.panel(area);
        for (row, line) in self.lines.iter().skip(self.first_shown).take(Self::ROWS).enumerate() {
            let (x, y) = (area.x + 6.0, area.y + 2.0 + row as f32 * 11.4);
            // Two spaces divide a move from its keys, or start a remark.
            match line.split_once("  ") {
                Some(("", remark)) => painter.text_within(remark, [x + 8.0, y], 284.0, Pen::SMALL.ink(Ink::Grey)),
                Some((name, keys)) => {
                    painter.text_within(name, [x, y], 116.0, Pen::SMALL.ink(Ink::Yellow));
                    painter.text_within(&spelled(keys.trim(), label), [x + 120.0, y], 172.0, Pen::SMALL.ink(Ink::Cyan));
                }
                None => painter.text_within(line, [x, y], 292.0, Pen::SMALL),
            }
        }
        let bound = |(key, letter)| format!("{}={}", char::from(letter), label(key));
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

/// With arrows for the directions of one who faces right, and the player's own controls for the buttons.
fn spelled(keys: &str, label: impl Fn(Keys) -> String) -> String {
    const ARROWS: [(&str, &str); 8] =
        [("U", "↑"), ("D", "↓"), ("F", "→"), ("B", "←"), ("UF", "↗"), ("UB", "↖"), ("DF", "↘"), ("DB", "↙")];
    let spell = |piece: &str| {
        let word = piece.trim_end_matches(|letter: char| !letter.is_alphabetic());
        let own = match (ARROWS.iter().find(|(letters, _)| *letters == word), word.as_bytes()) {
            (Some((_, arrow)), _) => Some(arrow.to_string()),
            (_, [letter @ b'a'..=b'z'] | [letter @ b's', b't', b'a', b'r', b't']) => {
                Keys::from_letter(*letter).map(|key| format!("[{}]", label(key)))
            }
            _ => None,
        };
        own.unwrap_or(word.into()) + &piece[word.len()..]
    };
    keys.split_inclusive(|letter: char| !letter.is_alphabetic()).map(spell).collect()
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn down_is_an_arrow_and_the_d_key_a_button() {
        let label = |key| crate::app::bindings::Bindings::default().keyboard[0].label(key);
        assert_eq!(spelled("~D, DF, F + z, or start, close", label), "~↓, ↘, → + [D], or [Enter], close");
    }
}
