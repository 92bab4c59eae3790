//! A stage's tiles, asked in game units. The stage's own floor, at y = 0, lies under everything.

use crate::fight::world::vector::Vector;
use crate::platformer::{self, REACH, TILE, TileMap};
use crate::script::stage::Stage;

#[derive(Clone, Copy)]
pub struct Terrain<'a> {
    map: &'a TileMap,
    origin: Vector,
    pub tile_size: f64,
}

impl<'a> Terrain<'a> {
    #[inline]
    pub fn of(stage: &'a Stage) -> Option<Self> {
        let platforms = stage.platforms.as_ref()?;
        let origin = Vector::from(platforms.origin) * stage.unit;
        Some(Self { map: &platforms.map, origin, tile_size: platforms.tile_size * stage.unit })
    }

    /// The y of the first floor under a point. For a point inside a tile, that is the tile's top.
    pub fn floor_below(&self, point: Vector) -> f64 {
        self.map.floor_below(self.point(point)).map_or(0.0, |y| (self.origin.y + self.length(y)).min(0.0))
    }

    pub fn ceiling_above(&self, point: Vector) -> Option<f64> {
        self.map.ceiling_above(self.point(point)).map(|y| self.origin.y + self.length(y))
    }

    /// The x of the first wall that is met within `reach` of `x`, which is negative to the left.
    pub fn wall(&self, x: f64, reach: f64, [top, bottom]: [f64; 2]) -> Option<f64> {
        let [from, to] = [Vector { x, y: top }, Vector { x: x + reach, y: bottom }].map(|corner| self.point(corner));
        self.map.wall_between(from.x, to.x, from.y, to.y).map(|x| self.origin.x + self.length(x))
    }

    /// The map measures from the centre of its first tile.
    fn point(&self, point: Vector) -> platformer::Vector {
        let Vector { x, y } = (point - self.origin) * (1.0 / self.tile_size);
        let [x, y] = [x, y].map(|tiles| (((tiles - 0.5) * f64::from(TILE)).round() as i32).clamp(-REACH, REACH));
        platformer::Vector::new(x, y)
    }

    fn length(&self, coordinate: i32) -> f64 {
        (f64::from(coordinate) / f64::from(TILE) + 0.5) * self.tile_size
    }
}
