//! The player's state, buttons and contacts (P2 to P5, P39).

use std::fmt;

use bitflags::bitflags;
use serde::{Deserialize, Serialize};

use super::Sound;
use super::geometry::{Area, Direction, Extents, PIXEL, Vector};
use super::gun::Gun;
use super::tuning::Tuning;

bitflags! {
    /// The buttons held during a frame.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Buttons: u8 {
        /// Steers left.
        const LEFT = 1;
        /// Steers right.
        const RIGHT = 1 << 1;
        /// Aims up.
        const UP = 1 << 2;
        /// Aims down, in the air.
        const DOWN = 1 << 3;
        /// Jumps on the ground and boosts in the air.
        const JUMP = 1 << 4;
        /// Fires the machine gun.
        const SHOOT = 1 << 5;
    }
}

bitflags! {
    /// What the player touched in a frame. It displays as lowercase names joined by commas, or `-` for none.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Contacts: u32 {
        /// A wall on the player's left.
        const WALL_LEFT = 1;
        /// A wall on the player's right.
        const WALL_RIGHT = 1 << 1;
        /// Something overhead.
        const CEILING = 1 << 2;
        /// Something underfoot.
        const FLOOR = 1 << 3;
        /// A floor that runs downhill to the left.
        const SLOPE_LEFT = 1 << 4;
        /// A floor that runs downhill to the right.
        const SLOPE_RIGHT = 1 << 5;
        /// Water.
        const WATER = 1 << 6;
        /// A spike.
        const SPIKE = 1 << 7;
        /// A leftward wind or current.
        const PUSH_LEFT = 1 << 8;
        /// An upward wind or current.
        const PUSH_UP = 1 << 9;
        /// A rightward wind or current.
        const PUSH_RIGHT = 1 << 10;
        /// A downward wind or current.
        const PUSH_DOWN = 1 << 11;
        /// Slope `e` is among the four nearest tiles.
        const NEAR_E = 1 << 12;
        /// Slope `f` is among the four nearest tiles.
        const NEAR_F = 1 << 13;
        /// Slope `g` is among the four nearest tiles.
        const NEAR_G = 1 << 14;
        /// Slope `h` is among the four nearest tiles.
        const NEAR_H = 1 << 15;
    }
}

impl Contacts {
    pub(super) fn push(direction: Direction) -> Self {
        match direction {
            Direction::Left => Self::PUSH_LEFT,
            Direction::Up => Self::PUSH_UP,
            Direction::Right => Self::PUSH_RIGHT,
            Direction::Down => Self::PUSH_DOWN,
        }
    }
}

impl fmt::Display for Contacts {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let names: Vec<_> = self.iter_names().map(|(name, _)| name.to_ascii_lowercase()).collect();
        if names.is_empty() { formatter.pad("-") } else { formatter.pad(&names.join(",")) }
    }
}

/// The jet pack that a press of jump lights in the air.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Booster {
    /// No booster.
    #[default]
    #[serde(rename = "none")]
    None,
    /// Booster 0.8, which lifts gently.
    #[serde(rename = "0.8")]
    Lift,
    /// Booster 2.0, which dashes in one of four directions.
    #[serde(rename = "2.0")]
    Dash,
}

/// A boost under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Boost {
    Lift,
    Sideways,
    Up,
    Down,
}

/// The body that the buttons move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Player {
    /// The centre of the body.
    pub position: Vector,
    /// The speed.
    pub velocity: Vector,
    /// What the last frame touched, which the next frame's movement reads.
    pub contacts: Contacts,
    /// Whether the player faces right.
    pub faces_right: bool,
    /// The booster equipped.
    pub booster: Booster,
    /// The frames of boost left.
    pub fuel: i32,
    /// The machine gun's level: 0 for no gun, up to [`Player::TOP_GUN_LEVEL`].
    pub gun_level: u8,
    /// The frames until the player can be hurt again.
    pub hurt_timer: i32,
    pub(super) damage: u32,
    pub(super) held: Buttons,
    pub(super) pressed: Buttons,
    pub(super) boost: Option<Boost>,
    pub(super) blown: bool,
    pub(super) was_in_water: bool,
    pub(super) gun: Gun,
}

impl Player {
    /// How far the body reaches from its position.
    pub const BODY: Extents = Extents::symmetric(5 * PIXEL, 8 * PIXEL);
    /// The only level at which the machine gun recoils.
    pub const TOP_GUN_LEVEL: u8 = 3;

    /// A player at rest and facing right, with no equipment. Having no contacts yet, it is airborne for a frame.
    pub fn new(position: Vector) -> Self {
        Self {
            position,
            velocity: Vector::default(),
            contacts: Contacts::empty(),
            faces_right: true,
            booster: Booster::None,
            fuel: 0,
            gun_level: 0,
            hurt_timer: 0,
            damage: 0,
            held: Buttons::empty(),
            pressed: Buttons::empty(),
            boost: None,
            blown: false,
            was_in_water: false,
            gun: Gun::default(),
        }
    }

    /// Whether the player stands on something, and so can jump.
    pub fn is_grounded(&self) -> bool {
        self.contacts.contains(Contacts::FLOOR)
    }

    /// The way that a lit booster drives the player.
    pub fn boosting(&self) -> Option<Direction> {
        self.boost.map(|boost| match boost {
            Boost::Lift | Boost::Up => Direction::Up,
            Boost::Down => Direction::Down,
            Boost::Sideways => self.facing(),
        })
    }

    /// The way that the gun pointed in the last frame.
    pub fn aim(&self) -> Direction {
        self.gun.tilt.unwrap_or(self.facing())
    }

    /// The damage taken in the last frame. Health is the game's business.
    pub fn damage_taken(&self) -> u32 {
        self.damage
    }

    pub(super) fn facing(&self) -> Direction {
        if self.faces_right { Direction::Right } else { Direction::Left }
    }

    pub(crate) fn body(&self) -> Area {
        Self::BODY.around(self.position)
    }

    /// Steps 1 and 2 of P5.
    pub(crate) fn begin_frame(&mut self, held: Buttons) {
        self.pressed = held - self.held;
        self.held = held;
        self.hurt_timer = self.hurt_timer.max(1) - 1;
        self.damage = 0;
    }

    /// P32: any sideways blast also cancels the next frame's friction.
    pub(super) fn blow(&mut self, push: Vector) {
        self.velocity = (self.velocity + push).within_reach();
        self.blown |= push.x != 0;
    }

    /// P39.
    pub(super) fn hurt(&mut self, damage: u32, tuning: &Tuning, sounds: &mut Vec<Sound>) {
        if self.hurt_timer == 0 {
            self.velocity.y = -tuning.knockback;
            self.hurt_timer = tuning.hurt_frames;
            self.damage = damage;
            sounds.push(Sound::Hurt);
        }
    }
}
