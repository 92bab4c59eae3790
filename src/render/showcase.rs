//! A character or a stage outside any match, for menus.

use std::sync::Arc;

use super::blit::Placement;
use super::canvas::{Canvas, Rectangle};
use super::paint::{Paint, Tint};
use super::pose::Pose;
use super::scene::Wardrobe;
use super::stage::{Scenery, View};
use crate::fight::world::setup::Entrant;
use crate::fight::world::slot::Side;
use crate::format::air::Blend;
use crate::format::image::Sprite;
use crate::format::problem::LoadError;
use crate::script::character::Character;
use crate::script::constants::Constant;
use crate::script::stage::Stage;

#[derive(Debug)]
pub struct Likeness {
    pub character: Arc<Character>,
    wardrobe: Wardrobe,
}

impl Likeness {
    pub const FACE: [i32; 2] = [9000, 0];
    pub const PORTRAIT: [i32; 2] = [9000, 1];

    pub fn load(character: Arc<Character>) -> Result<Self, LoadError> {
        Ok(Self { wardrobe: Wardrobe::load(&Entrant::new(character.clone(), Side::Left), &mut Vec::new())?, character })
    }

    /// The palettes that it has, or else the first.
    pub fn palettes(&self) -> Vec<i32> {
        let own: Vec<_> = self.wardrobe.choices().collect();
        if own.is_empty() { vec![1] } else { own }
    }

    pub fn sprite(&self, number: [i32; 2], palette: i32) -> Option<Sprite<'_>> {
        self.wardrobe.in_choice(number, palette)
    }

    /// In the colours that the sprite file gives it.
    pub fn plain_sprite(&self, number: [i32; 2]) -> Option<Sprite<'_>> {
        self.wardrobe.sprites.sprite(number)
    }

    /// The large portrait, or else the small one.
    pub fn portrait(&self, palette: i32) -> Option<Sprite<'_>> {
        self.sprite(Self::PORTRAIT, palette).or_else(|| self.sprite(Self::FACE, palette))
    }

    /// Draws its standing animation over its shadow. `placement` is for a game unit.
    pub fn draw_standing(&self, canvas: &mut Canvas, palette: i32, time: i32, placement: &Placement, tints: &[Tint]) {
        let Character { animations, constants, unit, .. } = &*self.character;
        let owner =
            placement.scaled([Constant::XScale, Constant::YScale].map(|scale| (constants[scale] * unit) as f32));
        if let Some(pose) = animations.get(0).and_then(|action| Pose::at_time(action, time))
            && let Some(sprite) = self.sprite(pose.sprite, palette)
        {
            let shadow = Paint { blend: Blend::Add { source: 0, destination: 150 }, ..Paint::default() };
            canvas.draw(sprite, &pose.placed(&Placement { squash: 0.12, ..owner }), &shadow);
            canvas.draw(sprite, &pose.placed(&owner), &Paint { tints, ..Paint::default() });
        }
    }
}

/// An empty stage, seen by a camera that sways from side to side.
#[derive(Debug)]
pub struct Vista {
    pub stage: Arc<Stage>,
    scenery: Scenery,
    ticks: i32,
}

impl Vista {
    pub fn load(stage: Arc<Stage>) -> Result<Self, LoadError> {
        let mut scenery = Scenery::load(&stage.definition, &stage.text, &mut Vec::new())?;
        scenery.seek(0);
        Ok(Self { stage, scenery, ticks: 0 })
    }

    pub fn tick(&mut self) {
        self.ticks = self.ticks.wrapping_add(1) & i32::MAX;
        self.scenery.seek(self.ticks);
    }

    /// Covers the area, cutting off the sky or the sides to fit.
    pub fn draw(&self, canvas: &mut Canvas, area: Rectangle, tint: Tint) {
        let [columns, rows] = canvas.clip(area).map(|range| [range.start as f32, range.end as f32]);
        let [width, height] = self.stage.settings.localcoord.map(|side| side as f32);
        let unit = ((columns[1] - columns[0]) / width).max((rows[1] - rows[0]) / height);
        let origin = [(columns[0] + columns[1]) / 2.0, rows[1] - height * unit];
        let camera = &self.stage.settings.camera;
        let [left, right] = [camera.bound_left, camera.bound_right].map(|bound| bound as f32);
        let sway = (left + right) / 2.0 + (right - left) / 4.0 * libm::sinf(self.ticks as f32 / 400.0);
        let view =
            View { camera: [sway, 0.0], left: origin[0] - width * unit / 2.0, unit, origin, zoom: 1.0, anchor: origin };
        canvas.fill(area, [0, 0, 0, 255]);
        for foreground in [false, true] {
            self.scenery.draw(canvas, &view, foreground, &Paint { tints: &[tint], clip: area, ..Paint::default() });
        }
    }
}
