//! Pushes the player out of tiles and notes what it touches (P21 to P31).

use super::Sound;
use super::geometry::{Area, HALF_TILE, PIXEL, TILE, Vector, between};
use super::map::TileMap;
use super::player::{Buttons, Contacts, Player};
use super::tile::{Shape, Slope, Tile};
use super::tuning::Tuning;

const HEAD_BUMP_SPEED: i32 = PIXEL;
pub(super) const LANDING_SPEED: i32 = 2 * PIXEL;

impl Player {
    /// P21.
    pub(super) fn collide_with_tiles(&mut self, map: &TileMap, tuning: &Tuning, sounds: &mut Vec<Sound>) {
        let (left, top) = (self.position.x.div_euclid(TILE), self.position.y.div_euclid(TILE));
        for (column, row) in [(left, top), (left + 1, top), (left, top + 1), (left + 1, top + 1)] {
            self.collide_with_tile(map.tile(column, row), Vector::of_tile(column, row), tuning, sounds);
        }
    }

    fn collide_with_tile(&mut self, tile: Tile, centre: Vector, tuning: &Tuning, sounds: &mut Vec<Sound>) {
        match tile.shape {
            Shape::Empty => {}
            Shape::Block => self.collide_with_block(centre, tuning, sounds),
            Shape::Floor(slope) => self.collide_with_floor_slope(slope, centre, sounds),
            Shape::Ceiling(slope) => self.collide_with_ceiling_slope(slope, centre, sounds),
            // P30 and P31: these sense water by their own boxes.
            Shape::Spike => {
                if Area::pixels_around(self.position, 4, 4).overlaps(Area::pixels_around(centre, 4, 3)) {
                    self.touch(Contacts::SPIKE, tile);
                }
                return;
            }
            Shape::Push(direction) => {
                if self.body().overlaps(Area::pixels_around(centre, 6, 6)) {
                    self.touch(Contacts::push(direction), tile);
                }
                return;
            }
        }
        // P29.
        if self.body().overlaps(Area { top: centre.y, ..Area::pixels_around(centre, 5, 5) }) {
            self.touch(Contacts::empty(), tile);
        }
    }

    fn touch(&mut self, contacts: Contacts, tile: Tile) {
        self.contacts |= if tile.water { contacts | Contacts::WATER } else { contacts };
    }

    /// P22 and P23. The bands are narrower than the block, so a body slips round its corners.
    fn collide_with_block(&mut self, centre: Vector, tuning: &Tuning, sounds: &mut Vec<Sound>) {
        let block = Area::pixels_around(centre, 8, 8);
        let bands = Area::pixels_around(centre, 5, 4);
        let held = self.held;
        let kept_speed = |button| if held.contains(button) { tuning.wall_push } else { 0 };
        if self.body().overlaps_in_y(bands) {
            if between(centre.x, self.body().left, block.right) {
                self.position.x = block.right + Self::BODY.left;
                self.velocity.x = self.velocity.x.max(-kept_speed(Buttons::LEFT));
                self.contacts |= Contacts::WALL_LEFT;
            }
            if between(block.left, self.body().right, centre.x) {
                self.position.x = block.left - Self::BODY.right;
                self.velocity.x = self.velocity.x.min(kept_speed(Buttons::RIGHT));
                self.contacts |= Contacts::WALL_RIGHT;
            }
        }
        if self.body().overlaps_in_x(bands) {
            if between(centre.y, self.body().top, block.bottom) {
                self.bump_head(block.bottom, sounds);
            }
            if between(block.top, self.body().bottom, centre.y) {
                self.land(block.top, sounds);
            }
        }
    }

    /// P26: the y of a slope's surface, while the player's centre is over the tile.
    fn surface(&self, slope: Slope, centre: Vector) -> Option<i32> {
        let distance = self.position.x - centre.x;
        (distance.abs() < HALF_TILE).then(|| centre.y + slope.surface(distance))
    }

    /// P27.
    fn collide_with_floor_slope(&mut self, slope: Slope, centre: Vector, sounds: &mut Vec<Sound>) {
        self.contacts |= match (slope.climbs, slope.high) {
            (false, true) => Contacts::NEAR_E,
            (false, false) => Contacts::NEAR_F,
            (true, false) => Contacts::NEAR_G,
            (true, true) => Contacts::NEAR_H,
        };
        if let Some(surface) = self.surface(slope, centre)
            && self.body().bottom > surface
            && self.body().top < centre.y + HALF_TILE
        {
            self.land(surface, sounds);
            self.contacts |= if slope.climbs { Contacts::SLOPE_LEFT } else { Contacts::SLOPE_RIGHT };
        }
    }

    /// P28.
    fn collide_with_ceiling_slope(&mut self, slope: Slope, centre: Vector, sounds: &mut Vec<Sound>) {
        if let Some(surface) = self.surface(slope, centre)
            && self.body().top < surface
            && self.body().bottom > centre.y - HALF_TILE
        {
            self.bump_head(surface, sounds);
        }
    }

    /// P24.
    fn bump_head(&mut self, ceiling: i32, sounds: &mut Vec<Sound>) {
        if self.velocity.y < -HEAD_BUMP_SPEED {
            sounds.push(Sound::HeadBump);
        }
        self.position.y = ceiling + Self::BODY.top;
        self.velocity.y = self.velocity.y.max(0);
        self.contacts |= Contacts::CEILING;
    }

    /// P25.
    fn land(&mut self, floor: i32, sounds: &mut Vec<Sound>) {
        if self.velocity.y > LANDING_SPEED {
            sounds.push(Sound::Landing);
        }
        self.position.y = floor - Self::BODY.bottom;
        self.velocity.y = self.velocity.y.min(0);
        self.contacts |= Contacts::FLOOR;
    }
}
