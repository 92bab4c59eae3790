//! Tells the player which control does what.

use super::{Area, Ink, Painter, Pen, color};
use crate::app::Shell;
use crate::format::cmd::Keys;

/// A control, to be named for the device in use.
#[derive(Clone, Copy, Debug)]
pub enum Hint {
    /// Whatever player 1 has for this key.
    Bound(Keys),
    /// On the keyboard, and on a pad.
    Fixed(&'static str, &'static str),
}

impl Hint {
    pub const CONFIRM: Self = Self::Bound(Keys::A);
    pub const BACK: Self = Self::Bound(Keys::B);
    pub const SIDEWAYS: Self = Self::Fixed("< >", "< >");

    pub fn name(self, shell: &Shell) -> String {
        match (self, shell.uses_pad) {
            (Self::Bound(key), _) => shell.label(0, key),
            (Self::Fixed(name, _), false) | (Self::Fixed(_, name), true) => name.into(),
        }
    }
}

impl Painter<'_> {
    /// A strip with each player's buttons.
    pub fn keys(&mut self) {
        let shell = self.shell;
        let buttons =
            |player, keys: Keys| keys.iter().map(|key| shell.label(player, key)).collect::<Vec<_>>().join(" ");
        let [punches, kicks] = [Keys::X | Keys::Y | Keys::Z, Keys::A | Keys::B | Keys::C];
        let pen = Pen::SMALL.centred().ink(Ink::Cyan);
        self.hints(&[(Hint::CONFIRM, "Begin"), (Hint::Fixed("Esc", "Start"), "Pause and move list, in the match")]);
        for (player, x) in [(0, -80.0), (1, 80.0)] {
            let text = format!("{}P punch {}  kick {}", player + 1, buttons(player, punches), buttons(player, kicks));
            self.text_within(&text, [x, 213.0], 156.0, pen);
        }
    }

    /// A strip along the bottom, with each control and what it does.
    pub fn hints(&mut self, hints: &[(Hint, &str)]) {
        let screen = self.screen();
        self.fill(Area { y: 226.0, ..screen }, color::with_opacity(color::INK, 215));
        let pieces = hints
            .iter()
            .flat_map(|&(hint, what)| [(hint.name(self.shell), Ink::Yellow, 3.0), (what.to_owned(), Ink::White, 11.0)]);
        let pieces: Vec<_> = pieces.collect();
        let mut x = 5.5 - pieces.iter().map(|(text, _, gap)| self.width(text, Pen::SMALL) + gap).sum::<f32>() / 2.0;
        for (text, ink, gap) in pieces {
            self.text(&text, [x, 228.0], Pen::SMALL.ink(ink));
            x += self.width(&text, Pen::SMALL) + gap;
        }
    }
}
