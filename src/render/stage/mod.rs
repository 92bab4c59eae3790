//! A stage's backgrounds and foregrounds.

mod layer;
mod motion;

use std::sync::Arc;

use self::layer::LayerDrawing;
use self::motion::Motion;
use super::canvas::Canvas;
use super::easel::Easel;
use super::paint::Paint;
use super::pile::Pile;
use super::pose::Pose;
use crate::content::place::Place;
use crate::content::search::Referrer;
use crate::format::background::{self, Background, Layer, Picture};
use crate::format::problem::{LoadError, Problem};
use crate::format::sff::{Owner, SpriteFile};
use crate::format::text::{Text, section};

/// How the stage lies on the canvas.
#[derive(Clone, Copy, Debug)]
pub struct View {
    /// In the stage's units.
    pub camera: [f32; 2],
    /// Canvas pixels for each of the stage's units, before zoom.
    pub unit: f32,
    /// Where the middle of the top of the stage's screen is on the canvas, before zoom.
    pub origin: [f32; 2],
    /// Where the left edge of that screen is.
    pub left: f32,
    pub zoom: f32,
    /// The point of the canvas that zooming leaves in place.
    pub anchor: [f32; 2],
}

impl View {
    /// The canvas position of a point of the stage's screen.
    fn project(&self, point: [f32; 2], zoom: f32) -> [f32; 2] {
        self.zoomed([0, 1].map(|side| self.origin[side] + point[side] * self.unit), zoom)
    }

    pub fn zoomed(&self, position: [f32; 2], zoom: f32) -> [f32; 2] {
        [0, 1].map(|side| position[side] + (position[side] - self.anchor[side]) * (zoom - 1.0))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Scenery {
    pub background: Arc<Background>,
    sprites: Arc<SpriteFile>,
    motion: Motion,
    head_start: i32,
}

impl Scenery {
    pub fn load(definition: &Place, text: &Text, problems: &mut Vec<Problem>) -> Result<Self, LoadError> {
        let sections = text.sections();
        let sprites = Referrer::alone(definition, text).named(section(&sections, "bgdef"), "spr");
        let sprites = sprites.map(|place| place?.read_sprites(Owner::Other)).transpose()?.unwrap_or_default();
        Ok(Self::new(background::parse(text, &sections, problems), sprites.into()))
    }

    pub fn new(background: Background, sprites: Arc<SpriteFile>) -> Self {
        Self { background: background.into(), sprites, motion: Motion::default(), head_start: 0 }
    }

    /// Draws the background of a motif or a storyboard, where there is no camera.
    pub fn draw_on(&self, easel: &mut Easel, foreground: bool) {
        let Easel { unit, corner: [left, top], .. } = *easel;
        let origin = [left + easel.kit.localcoord[0] * unit / 2.0, top];
        let view = View { camera: [0.0; 2], unit, origin, left, zoom: 1.0, anchor: origin };
        self.draw(easel.canvas, &view, foreground, &Paint { tints: &easel.tints, ..Paint::default() });
    }

    /// Moves every layer to where it is after so many ticks.
    pub fn seek(&mut self, ticks: i32) {
        self.motion.seek(&self.background, ticks);
    }

    /// The same for a motif's screen, whose animations are a tick ahead of its movement.
    pub fn seek_frame(&mut self, frame: i32) {
        self.seek(frame);
        self.head_start = 1;
    }

    /// How far `zoffsetlink` moves the ground down, in the stage's units.
    pub fn ground_shift(&self) -> f32 {
        let mut layers = self.background.layers.iter().zip(&self.motion.layers);
        let linked = layers.find(|(layer, _)| Some(layer.id) == self.background.ground_link);
        linked.map_or(0.0, |(_, state)| state.position[1] * self.background.scale[1])
    }

    /// `paint` gives the tints and the clip.
    pub fn draw(&self, canvas: &mut Canvas, view: &View, foreground: bool, paint: &Paint) {
        canvas.rationed(|canvas| self.draw_pile(Pile::new(canvas), view, foreground, paint));
    }

    /// Replaces all that is on the canvas with the background, over the stage's own colour within the clip.
    pub fn draw_afresh(&self, canvas: &mut Canvas, view: &View, paint: &Paint) {
        match self.background.clear_color {
            [0, 0, 0] => canvas.rationed(|canvas| self.draw_pile(Pile::on_black(canvas), view, false, paint)),
            [red, green, blue] => {
                canvas.clear([0; 3]);
                canvas.fill(paint.clip, [red, green, blue, 255]);
                self.draw(canvas, view, false, paint);
            }
        }
    }

    fn draw_pile<'a>(&'a self, mut pile: Pile<'a, '_>, view: &'a View, foreground: bool, paint: &Paint<'a>) {
        let is_wanted = |layer: &Layer| layer.is_foreground == foreground;
        // As the camera rises, a floor and a wall may part by a row. M.U.G.E.N clears its screen only for `debugbg`,
        // so there the floor of an earlier frame shows (`picture/stage-temple`).
        if !foreground && view.camera[1] != 0.0 && self.background.clear_color == [0; 3] {
            self.draw_layers(&mut pile, view, paint, true, |layer| is_wanted(layer) && layer.parallax.is_some());
        }
        self.draw_layers(&mut pile, view, paint, false, is_wanted);
        pile.draw();
    }

    fn draw_layers<'a>(
        &'a self,
        pile: &mut Pile<'a, '_>,
        view: &'a View,
        paint: &Paint<'a>,
        is_seam: bool,
        is_wanted: impl Fn(&Layer) -> bool,
    ) {
        let layers = self.background.layers.iter().zip(&self.motion.layers);
        for (layer, state) in layers.filter(|(layer, state)| is_wanted(layer) && state.is_shown()) {
            if pile.canvas.is_spent() {
                return;
            }
            let pose = match state.picture {
                Picture::Nothing => None,
                Picture::Sprite(number) => Some(Pose::still(number)),
                Picture::Action(number) => {
                    let action = self.background.actions.get(&number);
                    action.and_then(|action| {
                        Pose::at_time(action, state.animation_time.saturating_add(self.head_start).max(0))
                    })
                }
            };
            if let Some(pose) = pose
                && let Some(sprite) = self.sprites.sprite(pose.sprite)
            {
                let (position, background) = (state.position, &self.background);
                LayerDrawing { layer, sprite, pose, position, background, view, is_seam }.draw(pile, paint);
            }
        }
    }
}
