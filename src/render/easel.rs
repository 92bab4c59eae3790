//! Draws the components of a lifebar, a motif or a storyboard.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::blit::Placement;
use super::canvas::{Canvas, Rectangle};
use super::font::{Align, Font, TextStyle};
use super::paint::{Paint, Tint};
use super::pose::Pose;
use crate::format::air::Actions;
use crate::format::component::{Component, Label, Shows, Window};
use crate::format::image::Sprite;
use crate::format::sff::SpriteFile;

/// What components name by number.
#[derive(Debug, Default)]
pub struct Kit {
    pub sprites: Arc<SpriteFile>,
    pub fonts: [Option<Font>; 10],
    pub actions: Actions,
    /// The size of the screen that they are laid out for.
    pub localcoord: [f32; 2],
}

impl Kit {
    pub fn font(&self, component: &Component) -> Option<&Font> {
        self.fonts.get(component.label()?.font as usize)?.as_ref()
    }
}

pub struct Easel<'a> {
    pub canvas: &'a mut Canvas,
    pub kit: &'a Kit,
    /// Canvas pixels for each of the layout's.
    pub unit: f32,
    /// Where the layout's top left corner is on the canvas.
    pub corner: [f32; 2],
    pub tints: [Tint; 2],
    /// In canvas pixels. A mirrored sprite keeps one of those in place, however large its own are.
    pub mirror_shift: f32,
    /// Components of other layers are left out.
    pub layers: RangeInclusive<i32>,
}

/// What varies between uses of one component.
#[derive(Clone, Copy)]
pub struct Use<'a> {
    /// In the layout's units.
    pub shift: [f32; 2],
    pub time: i32,
    /// Replaces the component's own.
    pub text: Option<&'a str>,
    pub align: Option<Align>,
    pub clip: Rectangle,
}

impl<'a> Use<'a> {
    pub fn at_time(time: i32) -> Self {
        Self { shift: [0.0; 2], time, text: None, align: None, clip: Rectangle::EVERYTHING }
    }

    pub fn shifted(self, [x, y]: [f32; 2]) -> Self {
        Self { shift: [self.shift[0] + x, self.shift[1] + y], ..self }
    }

    /// For the item with this index in a list.
    pub fn stepped(self, spacing: [f32; 2], index: usize) -> Self {
        self.shifted(spacing.map(|step| step * index as f32))
    }

    pub fn saying(self, text: &'a str) -> Self {
        Self { text: Some(text), ..self }
    }
}

impl<'a> Easel<'a> {
    /// The layout keeps its shape: it is as large as fits, in the middle.
    pub fn fitting(canvas: &'a mut Canvas, kit: &'a Kit, fade: Tint) -> Self {
        let size = canvas.size().map(|side| side as f32);
        let unit = (size[0] / kit.localcoord[0]).min(size[1] / kit.localcoord[1]);
        let corner = [0, 1].map(|side| ((size[side] - kit.localcoord[side] * unit) / 2.0).round());
        Self { canvas, kit, unit, corner, tints: [fade, Tint::NONE], mirror_shift: 0.0, layers: 0..=2 }
    }

    /// Under a fade, as everything else on the easel.
    pub fn tinted(&self, [red, green, blue]: [u8; 3]) -> [u8; 3] {
        let [red, green, blue, _] = Paint { tints: &self.tints, ..Paint::default() }.tinted([red, green, blue, 255]);
        [red, green, blue]
    }

    /// The pixels of a window, or else of the layout's whole screen.
    pub fn area(&self, window: Option<Window>) -> Rectangle {
        let corners = window.unwrap_or([[0.0; 2], self.kit.localcoord]);
        let [first, second] = corners.map(|corner| [0, 1].map(|side| self.corner[side] + corner[side] * self.unit));
        Rectangle::between(first.map(f32::floor), second.map(f32::floor))
    }

    pub fn placement(&self, component: &Component, shift: [f32; 2]) -> Placement {
        let [x, y] = [0, 1].map(|side| (component.position[side] + shift[side]) * self.unit);
        let [right, down] = component.scale.map(|scale| if scale < 0.0 { self.mirror_shift } else { 0.0 });
        Placement::at([self.corner[0] + x + right, self.corner[1] + y + down])
            .scaled(component.scale.map(|scale| scale * self.unit))
    }

    /// The same for something measured in game units, where the screen is 320 wide.
    pub fn game_placement(&self, component: &Component, shift: [f32; 2]) -> Placement {
        self.placement(component, shift).scaled([self.kit.localcoord[0] / 320.0; 2])
    }

    pub fn draw(&mut self, component: &Component, how: Use) {
        if !self.layers.contains(&component.layer) {
            return;
        }
        let owner = self.placement(component, how.shift);
        let pose = match &component.shows {
            Shows::Nothing => None,
            Shows::Sprite(number) => Some(Pose::still(*number)),
            Shows::Action(number) => self.kit.actions.get(number).and_then(|action| Pose::at_time(action, how.time)),
            Shows::Text(label) => return self.write(component, label, owner.position, how),
        };
        if let Some(pose) = pose
            && let Some(sprite) = self.kit.sprites.sprite(pose.sprite)
        {
            let paint = Paint { blend: pose.blend, tints: &self.tints, clip: how.clip, masked: true };
            self.canvas.draw(sprite, &pose.placed(&owner), &paint);
        }
    }

    /// Draws a character's sprite in a component's place. `unit` is the size of its pixels, in game units.
    pub fn portrait(&mut self, place: &Component, sprite: Sprite, unit: f32, how: Use) {
        if !self.layers.contains(&place.layer) {
            return;
        }
        let placement = self.game_placement(place, how.shift).scaled([unit; 2]);
        self.canvas.draw(sprite, &placement, &Paint { tints: &self.tints, clip: how.clip, ..Paint::default() });
    }

    fn write(&mut self, component: &Component, label: &Label, position: [f32; 2], how: Use) {
        let Some(font) = self.kit.font(component) else { return };
        let align = how.align.unwrap_or(match label.align {
            ..0 => Align::Right,
            0 => Align::Center,
            1.. => Align::Left,
        });
        let tints = [Tint::multiplying(label.color), self.tints[0], self.tints[1]];
        let paint = Paint { tints: &tints, clip: how.clip, ..Paint::default() };
        let style = TextStyle { scale: [self.unit; 2], align, bank: label.bank, paint };
        font.draw(self.canvas, how.text.unwrap_or(&label.text), position, &style);
    }
}
