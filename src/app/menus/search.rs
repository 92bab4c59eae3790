//! A line of text that is typed on the keyboard, or spelt with a pad.

use crate::app::Input;
use crate::app::input::Event;
use crate::app::intent::{Action, Shortcut};
use crate::screens::cycled;

const WHEEL: &[u8] = b"abcdefghijklmnopqrstuvwxyz0123456789.:-";
/// Of a search, and of exact text.
const LONGEST: [usize; 2] = [24, 255];

#[derive(Default)]
pub struct Search {
    /// In lower case, unless it is exact.
    pub text: String,
    pub is_open: bool,
    is_exact: bool,
}

impl Search {
    /// For an address or a password.
    pub fn exact(text: &str) -> Self {
        Self { text: text.into(), is_open: false, is_exact: true }
    }

    fn has_room(&self) -> bool {
        self.text.len() < LONGEST[usize::from(self.is_exact)]
    }

    fn clear(&mut self) {
        *self = Self { is_exact: self.is_exact, ..Self::default() };
    }

    /// Says whether it used this tick's input. While it is open, the players' keys are letters.
    pub fn tick(&mut self, input: &Input, uses_pad: bool) -> bool {
        if !self.is_open {
            self.is_open = input.has(Shortcut::Search);
            return self.is_open;
        }
        if uses_pad {
            input.action().inspect(|&action| self.spell(action));
        }
        for event in &input.events {
            match *event {
                Event::Text(letter) if self.has_room() && self.is_exact => self.text.push(letter),
                Event::Text(letter) if self.has_room() => self.text.extend(letter.to_lowercase()),
                Event::Key { code, .. } => match Shortcut::of_text_key(code) {
                    Some(Shortcut::Erase) => drop(self.text.pop()),
                    Some(Shortcut::Submit) => self.is_open = false,
                    Some(Shortcut::Pause) => self.clear(),
                    _ => {}
                },
                _ => {}
            }
        }
        true
    }

    fn spell(&mut self, action: Action) {
        match action {
            Action::Up | Action::Down => {
                let last = self.text.pop().and_then(|last| WHEEL.iter().position(|&own| char::from(own) == last));
                let next = last.map_or(0, |last| cycled(last, if action == Action::Up { -1 } else { 1 }, WHEEL.len()));
                self.text.push(WHEEL[next].into());
            }
            Action::Right if self.has_room() => self.text.push('a'),
            Action::Right => {}
            Action::Left => drop(self.text.pop()),
            Action::Confirm => self.is_open = false,
            Action::Back => self.clear(),
        }
    }
}
