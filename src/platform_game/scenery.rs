//! Draws what does not move: the sky, the ridges and the tiles.

use super::assets::Picture;
use super::view::View;
use crate::platformer::{Direction, PIXEL, Shape, Slope, TILE, TileMap, Vector};

const SKY: [[i32; 3]; 4] = [[22, 20, 58], [66, 44, 104], [168, 84, 118], [246, 158, 110]];
const SKY_BANDS: i32 = 30;
/// The width and height of a backdrop picture.
const BACKDROP: Vector = Vector::new(384, 128);
/// Each ridge's slowness, its top's height above the bottom of the view, and the colour below it.
const RIDGES: [(i32, i32, [u8; 4]); 2] = [(8, 140, [104, 62, 112, 255]), (4, 104, [74, 52, 100, 255])];
const WATER: [u8; 4] = [44, 132, 214, 112];

impl View<'_> {
    pub fn backdrop(&mut self, map: &TileMap) {
        let (origin, size) = (self.corner, self.size);
        for band in 0..SKY_BANDS {
            let (stop, share) = ((band / 10) as usize, band % 10);
            let [red, green, blue] = [0, 1, 2].map(|part| SKY[stop][part] * (10 - share) + SKY[stop + 1][part] * share);
            let top = band * size.y / (SKY_BANDS + 8);
            let bottom = if band + 1 == SKY_BANDS { size.y } else { (band + 1) * size.y / (SKY_BANDS + 8) };
            let [red, green, blue] = [red, green, blue].map(|tenths| (tenths / 10) as u8);
            self.fill(origin, [0, top, size.x, bottom - top], [red, green, blue, 255]);
        }
        self.repeat(Picture::Stars, 0, origin, 64);
        let climbed = (map.rows() * TILE - origin.y - size.y * PIXEL).clamp(0, 30 * TILE);
        for (number, (slowness, height, color)) in (0..).zip(RIDGES) {
            let top = origin + Vector::new(0, (size.y - height) * PIXEL + climbed / slowness / 2);
            self.repeat(Picture::Ridge, number, top, slowness);
            self.fill(top, [0, BACKDROP.y, size.x, height], color);
        }
    }

    fn repeat(&mut self, picture: Picture, number: i32, left: Vector, slowness: i32) {
        let shift = (self.corner.x / slowness).rem_euclid(BACKDROP.x * PIXEL);
        for copy in 0..=self.size.x / BACKDROP.x + 1 {
            self.draw(picture, number, left + Vector::new(copy * BACKDROP.x * PIXEL - shift, 0));
        }
    }

    pub fn terrain(&mut self, map: &TileMap) {
        for (column, row) in self.tiles() {
            let (tile, centre) = (map.tile(column, row), Vector::of_tile(column, row));
            let grain = 16 * (column.rem_euclid(4) + 4 * row.rem_euclid(2));
            let number = |slope: Slope| grain + i32::from(slope.climbs) + 2 * i32::from(slope.high);
            match tile.shape {
                Shape::Block => {
                    self.draw(Picture::Block, grain + open_sides(map, column, row), centre);
                    let plant = scatter(column, row) % 9;
                    if plant < 4 && row > 0 && map.tile(column, row - 1).shape == Shape::Empty {
                        self.draw(Picture::Plant, plant, centre - Vector::new(0, TILE));
                    }
                }
                Shape::Floor(slope) => self.draw(Picture::FloorSlope, number(slope), centre),
                Shape::Ceiling(slope) => self.draw(Picture::CeilingSlope, number(slope), centre),
                Shape::Spike => self.draw(Picture::Spike, 0, centre),
                Shape::Empty | Shape::Push(_) => {}
            }
        }
    }

    /// Water and wind, which lie over whatever is in them.
    pub fn fluids(&mut self, map: &TileMap, frame: u32) {
        for (column, row) in self.tiles() {
            let (tile, centre) = (map.tile(column, row), Vector::of_tile(column, row));
            if tile.water && tile.shape != Shape::Block {
                self.fill(centre, [-8, -8, 16, 16], WATER);
                let above = map.tile(column, row - 1);
                if !above.water && above.shape != Shape::Block {
                    self.fill(centre, [-8, -8, 16, 1], [190, 232, 255, 170]);
                    let glint = (scatter(column, row) + (frame / 8) as i32) % 12;
                    self.fill(centre, [glint - 8, -6, 4, 1], [190, 232, 255, 110]);
                }
            }
            if let Shape::Push(direction) = tile.shape {
                self.streaks(centre, direction, frame);
            }
        }
    }

    /// Lines that cross a tile the way that the air or the water moves.
    pub fn streaks(&mut self, centre: Vector, direction: Direction, frame: u32) {
        let way = direction.unit();
        for (lane, head_start) in [(-5, 0), (0, 9), (5, 4)] {
            let along = (frame % 16 + head_start) as i32 % 16 - 8;
            let head = centre + (way * along + Vector::new(way.y, way.x) * lane) * PIXEL;
            for (behind, opacity) in [(0, 210), (1, 160), (2, 120), (3, 80), (4, 50)] {
                self.fill(head - way * (behind * PIXEL), [0, 0, 1, 1], [226, 244, 255, opacity]);
            }
        }
    }
}

/// The sides of a block that meet the air, as `Picture::Block` numbers them.
fn open_sides(map: &TileMap, column: i32, row: i32) -> i32 {
    let is_open = |direction: Direction| {
        let beside = Vector::new(column, row) + direction.unit();
        match map.tile(beside.x, beside.y).shape {
            Shape::Block => false,
            Shape::Floor(_) => direction == Direction::Down,
            Shape::Ceiling(_) => direction == Direction::Up,
            _ => (0..map.columns()).contains(&beside.x) && (0..map.rows()).contains(&beside.y),
        }
    };
    let sides = [(Direction::Up, 1), (Direction::Right, 2), (Direction::Down, 4), (Direction::Left, 8)];
    sides.into_iter().filter(|side| is_open(side.0)).map(|side| side.1).sum()
}

/// A number that looks random, and is always the same for a tile.
fn scatter(column: i32, row: i32) -> i32 {
    (column.wrapping_mul(0x2c1b_3c6d).wrapping_add(row.wrapping_mul(0x297a_2d39)) >> 12) & 0xffff
}
