//! Points and velocities, in game units: x grows to the right and y downward, from the middle of the ground.
//!
//! M.U.G.E.N keeps them in double precision, though its scripts see 32 bits (`movement/precision`).

use std::ops::{Add, AddAssign, Mul, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vector {
    pub x: f64,
    pub y: f64,
}

impl Vector {
    pub const ZERO: Self = Self { x: 0.0, y: 0.0 };

    /// Turns a forward x into a rightward one, or back, for something with this facing.
    pub fn facing(self, facing: f64) -> Self {
        Self { x: self.x * facing, ..self }
    }

    pub fn single(self) -> Self {
        Self { x: single(self.x), y: single(self.y) }
    }
}

impl From<[f32; 2]> for Vector {
    fn from(pair: [f32; 2]) -> Self {
        pair.map(f64::from).into()
    }
}

/// Drawing needs no more precision.
impl From<Vector> for [f32; 2] {
    fn from(vector: Vector) -> Self {
        [vector.x as f32, vector.y as f32]
    }
}

impl From<[f64; 2]> for Vector {
    fn from([x, y]: [f64; 2]) -> Self {
        Self { x, y }
    }
}

impl Add for Vector {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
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
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Mul<f64> for Vector {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }
}

/// Rounds to 32 bits, where M.U.G.E.N stores no more.
pub fn single(length: f64) -> f64 {
    f64::from(length as f32)
}

/// `f64::round` and `trunc` are calls on plain x86-64, and most lengths are whole already.
fn is_whole(length: f64) -> bool {
    // No fraction survives the sum.
    const HUGE: f64 = (3_u64 << 51) as f64;
    length + HUGE - HUGE == length
}

pub fn nearest(length: f64) -> f64 {
    if is_whole(length) { length } else { rarely(f64::round, length) }
}

pub fn truncated(length: f64) -> f64 {
    if is_whole(length) { length } else { rarely(f64::trunc, length) }
}

/// Keeps the compiler from making the call beforehand.
#[inline(never)]
fn rarely(round: impl Fn(f64) -> f64, length: f64) -> f64 {
    round(length)
}

// `f64::max`, `min` and `clamp` take several instructions more, for the sake of NaN, and `clamp` can panic.

pub fn greater(one: f64, other: f64) -> f64 {
    if one > other { one } else { other }
}

pub fn lesser(one: f64, other: f64) -> f64 {
    if one < other { one } else { other }
}

pub fn between(value: f64, least: f64, most: f64) -> f64 {
    lesser(greater(value, least), most)
}
