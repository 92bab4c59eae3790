//! Maps the world onto a canvas of any size, in whole multiples so that the pixels stay square.

use std::ops::RangeInclusive;

use super::assets::{Assets, Picture};
use crate::format::image::Color;
use crate::platformer::{Area, PIXEL, TILE, TileMap, Vector};
use crate::render::{Canvas, Paint, Placement, Rectangle};

/// The least that is shown, in the game's pixels.
const LEAST_SIZE: [usize; 2] = [320, 224];

pub struct View<'a> {
    pub canvas: &'a mut Canvas,
    pub assets: &'a Assets,
    /// Canvas pixels for each of the game's.
    pub scale: i32,
    /// In the game's pixels, rounded up.
    pub size: Vector,
    /// The point of the world at the top left.
    pub corner: Vector,
}

impl<'a> View<'a> {
    /// Looks at `middle` without showing more than it must beyond the map.
    pub fn new(canvas: &'a mut Canvas, assets: &'a Assets, map: &TileMap, middle: Vector) -> Self {
        let [width, height] = canvas.size();
        let scale = (width / LEAST_SIZE[0]).min(height / LEAST_SIZE[1]).max(1);
        let size = Vector::new(width.div_ceil(scale) as i32, height.div_ceil(scale) as i32);
        let edge = |middle: i32, pixels: i32, tiles: i32| {
            let spare = tiles * TILE - pixels * PIXEL;
            (if spare < 0 { spare / 2 } else { (middle + TILE / 2 - pixels * PIXEL / 2).clamp(0, spare) }) - TILE / 2
        };
        let corner = Vector::new(edge(middle.x, size.x, map.columns()), edge(middle.y, size.y, map.rows()));
        Self { canvas, assets, scale: scale as i32, size, corner }
    }

    /// For things whose size and number a level decides.
    pub fn rationed(&mut self, draw: impl FnOnce(&mut View)) {
        let Self { assets, scale, size, corner, .. } = *self;
        self.canvas.rationed(|canvas| draw(&mut View { canvas, assets, scale, size, corner }));
    }

    /// The columns and rows in sight, with one to spare. Rows come from the bottom up, as turf hangs over the row below.
    pub fn tiles(&self) -> impl Iterator<Item = (i32, i32)> + use<> {
        let ((left, top), (right, bottom)) = (self.corner.tile(), (self.corner + self.size * PIXEL).tile());
        let columns: RangeInclusive<i32> = left - 1..=right + 1;
        (top - 1..=bottom + 1).rev().flat_map(move |row| columns.clone().map(move |column| (column, row)))
    }

    /// The point of the world that lies this many pixels from the top left.
    pub fn on_screen(&self, x: i32, y: i32) -> Vector {
        self.corner + Vector::new(x, y) * PIXEL
    }

    pub fn point(&self, point: Vector) -> [f32; 2] {
        let Vector { x, y } = point - self.corner;
        [x, y].map(|units| (i64::from(units) * i64::from(self.scale)).div_euclid(PIXEL.into()) as f32)
    }

    pub fn rectangle(&self, area: Area) -> Rectangle {
        Rectangle::between(
            self.point(Vector::new(area.left, area.top)),
            self.point(Vector::new(area.right, area.bottom)),
        )
    }

    /// Fills a rectangle given in pixels from `origin`.
    pub fn fill(&mut self, origin: Vector, [x, y, width, height]: [i32; 4], color: Color) {
        let corner = origin + Vector::new(x, y) * PIXEL;
        let area = Rectangle::between(self.point(corner), self.point(corner + Vector::new(width, height) * PIXEL));
        self.canvas.fill(area, color);
    }

    pub fn draw(&mut self, picture: Picture, number: i32, at: Vector) {
        self.draw_posed(picture, number, at, [1.0; 2], 0.0);
    }

    /// A negative stretch mirrors, and the angle is in degrees anticlockwise.
    pub fn draw_posed(&mut self, picture: Picture, number: i32, at: Vector, stretch: [f32; 2], angle: f32) {
        if let Some(sprite) = self.assets.sprites.sprite([picture as i32, number]) {
            let placement = Placement { angle, ..Placement::at(self.point(at)) };
            self.canvas.draw(sprite, &placement.scaled([self.scale as f32; 2]).scaled(stretch), &Paint::default());
        }
    }
}
