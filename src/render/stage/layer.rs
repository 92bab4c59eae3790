//! Draws one background element: scrolled, scaled, tiled, and for parallax row by row.

use super::View;
use crate::format::background::{Background, Layer, Parallax, Picture, Shape, Window};
use crate::format::image::Sprite;
use crate::render::blit::{Placement, is_drawable, whole};
use crate::render::brush::Brush;
use crate::render::canvas::{Canvas, Rectangle};
use crate::render::paint::Paint;
use crate::render::pile::Pile;
use crate::render::pose::Pose;
use crate::render::stamp::Stretch;

/// Tiles that lie on top of each other more deeply than this are thinned out, to bound the work.
const DEEPEST_OVERLAP: f32 = 16.0;

pub struct LayerDrawing<'a> {
    pub layer: &'a Layer,
    pub sprite: Sprite<'a>,
    pub pose: Pose,
    /// Before scrolling.
    pub position: [f32; 2],
    pub background: &'a Background,
    pub view: &'a View,
    /// Draws only a parallax layer's top row, just above its place.
    pub is_seam: bool,
}

impl<'a> LayerDrawing<'a> {
    pub fn draw(&self, pile: &mut Pile<'a, '_>, shared: &Paint<'a>) {
        let Self { layer, sprite, view, .. } = *self;
        let paint = Paint {
            blend: layer.blend.unwrap_or(self.pose.blend),
            tints: shared.tints,
            masked: layer.masked,
            clip: layer
                .window
                .map_or(Rectangle::EVERYTHING, |window| self.clip(window, pile.canvas))
                .intersection(shared.clip),
        };
        let scale = [0, 1].map(|side| layer.scale_start[side] + layer.scale_delta[side] * view.camera[side]);
        let owner = Placement { scale: self.unit(), ..Placement::at(self.position(1.0)) }.scaled(scale);
        let placement = self.pose.placed(&owner);
        if !is_drawable(sprite, &placement) {
            return;
        }
        if layer.parallax.is_none() && placement.angle != 0.0 {
            pile.draw();
            return pile.canvas.draw(sprite, &placement, &paint);
        }
        pile.take_up(Brush::new(sprite, &paint));
        match layer.parallax {
            Some(parallax) => self.draw_parallax(pile, paint.clip, &placement, parallax),
            None => self.draw_flat(pile, paint.clip, &placement, owner.scale),
        }
    }

    fn zoom(&self) -> f32 {
        1.0 + (self.view.zoom - 1.0) * self.layer.zoom_delta
    }

    /// Canvas pixels for each of the layer's.
    fn unit(&self) -> [f32; 2] {
        self.background.scale.map(|scale| scale * self.view.unit * self.zoom())
    }

    /// On the canvas, for a row that lies `spread` times as far from the middle of the screen as the layer.
    fn position(&self, spread: f32) -> [f32; 2] {
        let Self { layer, view, background, .. } = *self;
        let [x, y] = [0, 1].map(|side| {
            self.position[side] * background.scale[side]
                - view.camera[side] * layer.delta[side] * background.scroll_scale
        });
        view.project([x * spread, y], self.zoom())
    }

    fn clip(&self, window: Window, canvas: &Canvas) -> Rectangle {
        let view = self.view;
        let [first, second] = window.corners.map(|corner| {
            let [x, y] = [0, 1].map(|side| corner[side] - view.camera[side] * window.delta[side]);
            if window.is_on_stage {
                view.project([x * self.background.scale[0], y * self.background.scale[1]], self.zoom())
            } else {
                view.project(
                    [
                        x * self.background.scale[0] - (view.origin[0] - view.left) / view.unit,
                        y * self.background.scale[1],
                    ],
                    self.zoom(),
                )
            }
        });
        let area = Rectangle::between(first, second);
        // A window below the screen still has its last row (`neville-select`).
        Rectangle { top: area.top.min(canvas.size()[1] as i32 - 1), ..area }
    }

    fn draw_flat(&self, pile: &mut Pile, clip: Rectangle, placement: &Placement, unit: [f32; 2]) {
        let steps = [0, 1].map(|side| {
            let size = self.sprite.image.size()[side] as f32 * placement.scale[side].abs();
            // An animation's sprites differ in size, so its spacing is from one tile's start to the next one's.
            let size = if matches!(self.layer.picture, Picture::Action(_)) { 0.0 } else { size };
            size + self.layer.tile_spacing[side] * unit[side].abs()
        });
        let (first, size) = (Stretch::both(self.sprite, placement), pile.canvas.size());
        let positions = |side: usize| {
            tiles(first[side], self.layer.tiles[side], steps[side], size[side])
                .map(move |shift| placement.position[side] + shift)
        };
        for y in positions(1) {
            if pile.canvas.is_spent() {
                return;
            }
            for x in positions(0) {
                pile.stamp(Stretch::both(self.sprite, &Placement { position: [x, y], ..*placement }), clip);
            }
        }
    }

    /// Speeds are relative to the top row's, and rows start on whole pixels, rounded in M.U.G.E.N's way
    /// (`picture/stage-temple`).
    fn draw_parallax(&self, pile: &mut Pile, clip: Rectangle, placement: &Placement, parallax: Parallax) {
        let [start, delta] = parallax.inverse_height;
        let height = 100.0 / (start + delta * self.view.camera[1]);
        if height <= 0.0 {
            return;
        }
        let [across, down] = Stretch::both(self.sprite, &placement.scaled([1.0, height]));
        let above_axis = (self.sprite.axis[1] as f32 * down.scale).trunc();
        let down =
            if down.scale > 0.0 { Stretch { start: placement.position[1].round() - above_axis, ..down } } else { down };
        let lift = if self.is_seam { self.view.unit.ceil() } else { 0.0 };
        let down = Stretch { start: down.start - lift, ..down };
        let rows = down.covered(&pile.canvas.clip(clip)[1]);
        let rows = if self.is_seam { rows.start..rows.end.min((down.start + lift) as usize) } else { rows };
        // An enlarged sprite's rows move one by one, so that slopes stay smooth.
        let is_enlarged = self.view.unit > 1.0;
        let sampler = down.sampler(rows.clone());
        for y in rows {
            if pile.canvas.is_spent() {
                return;
            }
            let row = if is_enlarged { (y as f32 - down.start) / down.scale.abs() } else { sampler.source(y) as f32 };
            let across = match parallax.shape {
                Shape::Speeds([top, bottom]) => {
                    let spread = 1.0 + (bottom / top - 1.0) * (row + 1.0) / down.length as f32;
                    let axis = self.position(spread)[0] + placement.position[0] - self.position(1.0)[0];
                    Stretch { start: whole(axis - self.sprite.axis[0] as f32 * across.scale), ..across }
                }
                Shape::Widths([top, bottom]) => {
                    let width = top + (bottom - top) * row / (down.length as f32 - 1.0).max(1.0);
                    let pixels = (width * across.scale).floor();
                    let start = whole(self.position(pixels / across.scale / top)[0] - pixels.abs() / 2.0);
                    // These rows are divided exactly, so start early by what fixed-point steps would lose.
                    Stretch { start: start - 0.01, scale: pixels / across.length as f32, ..across }
                }
            };
            let row = Rectangle { top: y as i32, bottom: y as i32 + 1, ..clip };
            for shift in tiles(across, self.layer.tiles[0], across.size(), pile.canvas.size()[0]) {
                pile.stamp([Stretch { start: across.start + shift, ..across }, down], row);
            }
        }
    }
}

/// How far from `first` each of its copies is, `step` apart, that may show on a canvas `side` pixels long.
fn tiles(first: Stretch, count: i32, step: f32, side: usize) -> impl Iterator<Item = f32> {
    let (is_tiled, step) = (count != 0 && step > 0.0, step.max(first.size() / DEEPEST_OVERLAP).max(0.25));
    let shown = [-first.size() - 1.0, side as f32 + 1.0].map(|edge| ((edge - first.start) / step).ceil() as i32);
    let indices = match count {
        _ if !is_tiled => 0..1,
        1 => shown[0]..shown[1],
        // `picture/stage-tile-negative`.
        ..=0 => shown[0].max(0)..shown[1],
        _ => shown[0].max(0)..shown[1].min(count),
    };
    let most = side * 4 + DEEPEST_OVERLAP as usize * 2;
    indices.take(most).map(move |index| index as f32 * step)
}
