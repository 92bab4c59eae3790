//! What every screen of a motif has: a background, things to draw with, sounds, music and fades.

use std::sync::Arc;

use crate::audio::{Music, Sounds};
use crate::format::component::Component;
use crate::format::motif::{Names, Portrait};
use crate::render::{Canvas, Easel, Kit, Likeness, Rectangle, Scenery, Tint, Use};

/// The default is a black screen.
#[derive(Clone, Debug, Default)]
pub struct Look {
    pub(super) kit: Arc<Kit>,
    pub(super) sounds: Arc<Sounds>,
    pub(super) scenery: Scenery,
    /// Its `sysexplod`s.
    pub(super) decorations: Vec<Component>,
    pub music: Option<Music>,
    /// In and out.
    pub(super) fades: [i32; 2],
    /// Whether the background goes on beyond the screen, in a window of another shape.
    pub(super) bleeds: bool,
}

impl Look {
    /// `content` is called for what lies behind the foreground, and again for what lies before it.
    pub fn draw(&mut self, canvas: &mut Canvas, time: i32, fade: Tint, mut content: impl FnMut(&mut Easel)) {
        self.scenery.seek_frame(time);
        let easel = Easel::fitting(canvas, &self.kit, fade);
        let (color, screen) = (easel.tinted(self.scenery.background.clear_color), easel.area(None));
        canvas.clear(color);
        for (is_foreground, layers) in [(false, 0..=0), (true, 1..=2)] {
            canvas.rationed(|canvas| {
                let easel = &mut Easel { layers, ..Easel::fitting(canvas, &self.kit, fade) };
                self.scenery.draw_on(easel, is_foreground);
                self.decorations.iter().for_each(|own| easel.draw(own, Use::at_time(time)));
                content(easel);
            });
        }
        if !self.bleeds {
            canvas.blacken_around(screen);
        }
    }
}

/// Where a character lacks the sprite, its large portrait stands in.
pub fn draw_portrait(easel: &mut Easel, layout: &Portrait, likeness: &Likeness, palette: i32) {
    // M.U.G.E.N's portraits keep their own colours.
    let sprite = |number| if layout.covers { likeness.sprite(number, palette) } else { likeness.plain_sprite(number) };
    let small = || sprite(Likeness::FACE).filter(|_| layout.covers);
    let found = layout.sprite.and_then(|number| sprite(number).or_else(|| sprite(Likeness::PORTRAIT)).or_else(small));
    let Some(mut sprite) = found else { return };
    let (mut unit, area) = (likeness.character.unit as f32, easel.area(layout.window));
    // Unlike other windows, a portrait's loses its last row and column of pixels (`double-size`).
    let lost = i32::from(layout.window.is_some() && !layout.covers);
    let clip = Rectangle { right: area.right.saturating_sub(lost), bottom: area.bottom.saturating_sub(lost), ..area };
    if let Some([[left, top], [right, bottom]]) = layout.window.filter(|_| layout.covers) {
        let [width, height] = sprite.image.size().map(|side| side as f32);
        unit = ((right - left) / width).max((bottom - top) / height) * 320.0 / easel.kit.localcoord[0];
        sprite.axis = [(width / 2.0) as i32, 0];
    }
    easel.portrait(&layout.place, sprite, unit, Use { clip, ..Use::at_time(0) });
}

pub fn draw_names(easel: &mut Easel, layout: &Names, names: impl IntoIterator<Item = String>) {
    for (index, name) in names.into_iter().enumerate() {
        easel.draw(&layout.first, Use::at_time(0).stepped(layout.spacing, index).saying(&name));
    }
}

/// A character in its standing animation, with its shadow.
pub fn draw_fighter(easel: &mut Easel, place: &Component, likeness: &Likeness, palette: i32, time: i32) {
    if easel.layers.contains(&place.layer) {
        let placement = easel.game_placement(place, [0.0; 2]);
        likeness.draw_standing(easel.canvas, palette, time, &placement, &easel.tints);
    }
}
