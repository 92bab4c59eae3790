//! Units, points and boxes (P1).

use std::ops::{Add, AddAssign, Mul, Sub};

use serde::{Deserialize, Serialize};

/// The units in one pixel.
pub const PIXEL: i32 = 512;
/// The units along one side of a tile.
pub const TILE: i32 = 16 * PIXEL;
/// The greatest size of any position, speed or extent. Whatever moves stops here, so that no sum overflows.
pub const REACH: i32 = 1 << 28;

pub(super) const HALF_TILE: i32 = TILE / 2;

/// A position or a speed, stored as `[x, y]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "[i32; 2]", into = "[i32; 2]")]
pub struct Vector {
    /// Grows to the right.
    pub x: i32,
    /// Grows downward.
    pub y: i32,
}

impl Vector {
    /// The vector with these parts.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The centre of a tile.
    pub const fn of_tile(column: i32, row: i32) -> Self {
        Self::new(column.saturating_mul(TILE), row.saturating_mul(TILE))
    }

    /// The column and row of the tile that covers this point.
    pub const fn tile(self) -> (i32, i32) {
        (tile_index(self.x), tile_index(self.y))
    }

    pub(super) fn within_reach(self) -> Self {
        Self::new(limit(self.x, REACH), limit(self.y, REACH))
    }
}

pub(super) const fn tile_index(coordinate: i32) -> i32 {
    coordinate.saturating_add(HALF_TILE).div_euclid(TILE)
}

/// `value` held to ± `size`. Unlike `clamp`, it takes any tuning without a panic.
pub(super) fn limit(value: i32, size: i32) -> i32 {
    value.min(size).max(-size)
}

/// Strictly between: touching edges never count.
pub(super) fn between(low: i32, value: i32, high: i32) -> bool {
    low < value && value < high
}

impl From<[i32; 2]> for Vector {
    fn from([x, y]: [i32; 2]) -> Self {
        Self { x, y }
    }
}

impl From<Vector> for [i32; 2] {
    fn from(vector: Vector) -> Self {
        [vector.x, vector.y]
    }
}

impl Add for Vector {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x.saturating_add(other.x), self.y.saturating_add(other.y))
    }
}

impl AddAssign for Vector {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Vector {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x.saturating_sub(other.x), self.y.saturating_sub(other.y))
    }
}

impl Mul<i32> for Vector {
    type Output = Self;
    fn mul(self, factor: i32) -> Self {
        Self::new(self.x.saturating_mul(factor), self.y.saturating_mul(factor))
    }
}

/// One of the four ways along the axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Direction {
    Left,
    Up,
    Right,
    Down,
}

impl Direction {
    /// A vector of length 1 that points this way.
    pub const fn unit(self) -> Vector {
        match self {
            Self::Left => Vector::new(-1, 0),
            Self::Up => Vector::new(0, -1),
            Self::Right => Vector::new(1, 0),
            Self::Down => Vector::new(0, 1),
        }
    }
}

/// How far a box reaches from its centre, stored as `[left, top, right, bottom]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "[i32; 4]", into = "[i32; 4]")]
#[allow(missing_docs, reason = "the names say it all")]
pub struct Extents {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Extents {
    /// A box that reaches `x` to each side and `y` up and down.
    pub const fn symmetric(x: i32, y: i32) -> Self {
        Self { left: x, top: y, right: x, bottom: y }
    }

    pub(crate) fn around(self, centre: Vector) -> Area {
        let Vector { x, y } = centre;
        Area { left: x - self.left, top: y - self.top, right: x + self.right, bottom: y + self.bottom }
    }
}

impl From<[i32; 4]> for Extents {
    fn from([left, top, right, bottom]: [i32; 4]) -> Self {
        Self { left, top, right, bottom }
    }
}

impl From<Extents> for [i32; 4] {
    fn from(extents: Extents) -> Self {
        [extents.left, extents.top, extents.right, extents.bottom]
    }
}

/// A box in the world.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Area {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Area {
    /// The box that reaches this many pixels to each side of `centre`, and up and down.
    pub fn pixels_around(centre: Vector, x: i32, y: i32) -> Self {
        Extents::symmetric(x * PIXEL, y * PIXEL).around(centre)
    }

    pub fn shrunk(self, by: i32) -> Self {
        Self { left: self.left + by, top: self.top + by, right: self.right - by, bottom: self.bottom - by }
    }

    pub fn overlaps_in_x(self, other: Self) -> bool {
        self.left < other.right && other.left < self.right
    }

    pub fn overlaps_in_y(self, other: Self) -> bool {
        self.top < other.bottom && other.top < self.bottom
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.overlaps_in_x(other) && self.overlaps_in_y(other)
    }
}
