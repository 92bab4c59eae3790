//! Platformer physics in the style of Cave Story, in integers, with no window and no allocation once warm.
//!
//! Build a [`World`] from a [`TileMap`] and a [`Player`], then call [`World::step`] once a frame with the
//! [`Buttons`] held. One unit is 1/512 [`PIXEL`], speeds are units a frame, +x is right and +y is down.
//! `docs/platformer-rules.md` states the rules, which comments here cite as P1, P2 and so on.
//!
//! ```
//! use statedef::platformer::{Buttons, Contacts, Player, Sound, TileMap, Vector, World};
//!
//! let map = TileMap::parse(["#...#", "#...#", "#####"])?;
//! let mut world = World::new(map, Player::new(Vector::of_tile(2, 1)));
//! world.step(Buttons::empty());
//! assert!(world.player.contacts.contains(Contacts::FLOOR));
//! assert_eq!(world.step(Buttons::JUMP), [Sound::Jump]);
//! assert_eq!(world.player.velocity.y, -1248);
//! # Ok::<(), statedef::platformer::MapError>(())
//! ```
#![warn(missing_docs)]

mod geometry;
mod gun;
mod map;
mod movement;
mod player;
mod sprite;
mod tile;
mod tile_collision;
mod tuning;

pub(crate) use geometry::Area;
pub use geometry::{Direction, Extents, PIXEL, REACH, TILE, Vector};
pub use map::{MapError, TileMap};
pub use player::{Booster, Buttons, Contacts, Player};
pub use sprite::{Fan, Solidity, Sprite};
pub use tile::{Shape, Slope, Tile};
pub use tuning::{Medium, Tuning};

/// A player and everything that acts on it. The fields may be changed between steps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct World {
    /// The tiles.
    pub map: TileMap,
    /// The one body that the buttons move.
    pub player: Player,
    /// Moving solids and hazards, in the order in which they are tested.
    pub sprites: Vec<Sprite>,
    /// Fans, which have no body.
    pub fans: Vec<Fan>,
    /// A wind over the whole world, such as a boss blows. Like a fan it adds to the speed and cancels friction.
    pub gale: i32,
    /// The numbers of the rules.
    pub tuning: Tuning,
    sounds: Vec<Sound>,
}

impl World {
    /// A world with no sprites, fans or gale, and the default tuning.
    pub fn new(map: TileMap, player: Player) -> Self {
        let tuning = Tuning::default();
        Self { map, player, sprites: Vec::new(), fans: Vec::new(), gale: 0, tuning, sounds: Vec::new() }
    }

    /// Runs one frame (P5) with these buttons held, and returns its sounds in the order raised.
    pub fn step(&mut self, held: Buttons) -> &[Sound] {
        let Self { map, player, sprites, fans, gale, tuning, sounds } = self;
        sounds.clear();
        let began_airborne = !player.is_grounded();

        player.begin_frame(held);
        player.accelerate(tuning, sounds);
        player.advance(tuning);
        sprites.iter_mut().for_each(Sprite::advance);
        fans.iter().for_each(|fan| fan.blow(player, tuning));
        player.blow(Vector::new(*gale, 0));
        player.contacts = Contacts::empty();
        player.collide_with_tiles(map, tuning, sounds);
        sprites.iter().for_each(|sprite| sprite.collide(player, tuning, sounds));
        player.fire(began_airborne, tuning, sounds);
        sounds
    }
}

/// Something audible that happened in a frame (P43). None affects motion.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Sound {
    /// A ceiling stopped a fast rise.
    HeadBump = 3,
    /// The player jumped.
    Jump = 15,
    /// A spike or a sprite hurt the player.
    Hurt = 16,
    /// A floor stopped a fast fall.
    Landing = 23,
    /// A foot came down. This belongs to a walk animation, so a game raises it and [`World::step`] does not.
    Footstep = 24,
    /// The machine gun fired below its top level.
    WeakShot = 32,
    /// The machine gun fired at its top level.
    Shot = 49,
    /// The player entered water fast.
    Splash = 56,
    /// A booster gave a puff of exhaust.
    Booster = 113,
}

impl Sound {
    /// The number that Cave Story gives this sound.
    pub fn id(self) -> u8 {
        self as u8
    }
}
