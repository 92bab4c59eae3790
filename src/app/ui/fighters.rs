//! Fighters in the menus.

use super::{Area, Ink, Painter, Pen, color};
use crate::format::air::Blend;
use crate::render::{Likeness, Paint, Placement, Tint};

const SHADOW: Blend = Blend::Add { source: 0, destination: 150 };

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

    /// A fighter who stands at `feet`, and faces the other side.
    pub fn fighter(&mut self, likeness: &Likeness, palette: i32, feet: [f32; 2], side: usize, zoom: f32) {
        let (scale, time) = (self.scale * zoom, self.shell.theme.ticks);
        let upright = Placement::at(self.point(feet)).scaled([[scale, -scale][side], scale]);
        let shadow = Paint { blend: SHADOW, tints: &[Tint::multiplying([0; 3])], ..Paint::default() };
        likeness.draw_standing(self.canvas, palette, time, &Placement { squash: 0.12, ..upright }, &shadow);
        likeness.draw_standing(self.canvas, palette, time, &upright, &Paint::default());
    }
}
