//! Fighters in the menus.

use super::{Area, Ink, Painter, Pen, color};

use crate::render::{Likeness, Tint};

impl Painter<'_> {
    /// A framed portrait in a palette, on its side's colour, or a question mark.
    pub fn portrait(&mut self, who: Option<(&Likeness, i32)>, frame: Area, side: usize) {
        self.fill(frame, color::INK);
        self.shade(frame, color::SIDES[side], [0.1, 0.75]);
        match who.and_then(|(likeness, palette)| likeness.portrait(palette)) {
            Some(portrait) => {
                let [width, height] = portrait.image.size().map(|side| side as f32);
                let scale = (frame.width / width).max(frame.height / height);
                let covering = Area::around(frame.middle(), frame.y, width * scale, height * scale);
                self.picture_within(portrait, covering, frame, side == 1, Tint::NONE);
            }
            None => self.text(
                "?",
                [frame.middle(), frame.y + frame.height / 2.0 - 20.0],
                Pen::LARGE.centred().zoomed(2.0).ink(Ink::Grey),
            ),
        }
        self.gild(frame);
    }
}
