//! A runtime for M.U.G.E.N fighting games that plays like the original, tick for tick.
//!
//! A [`Game`] loads content and starts a [`Match`], which is stepped with [`Keys`], read through [`Actor`]s and
//! [`Event`]s, saved in [`Snapshot`]s and drawn on a [`Canvas`]. All of them are [`Send`], and none needs a window.
//!
//! ```
//! use statedef::{Canvas, Game, Keys, Options};
//!
//! let game = Game::bundled()?;
//! let (mira, bram, stage) = (game.character("mira")?, game.character("bram")?, game.stage("shrine")?);
//! let mut fight = game.start([&mira, &bram], &stage, &Options::default());
//! while !fight.is_fighting() {
//!     fight.step([Keys::empty(); 2]);
//! }
//!
//! let (before, start) = (fight.snapshot(), fight.players()[0].position());
//! for _ in 0..20 {
//!     fight.step([Keys::RIGHT, Keys::empty()]);
//! }
//! assert!(fight.players()[0].position()[0] > start[0]);
//! fight.restore(&before)?;
//! assert_eq!(fight.players()[0].position(), start);
//!
//! let mut canvas = Canvas::new(640, 480);
//! fight.draw(&mut canvas)?;
//! assert_eq!(canvas.rgba().len(), 640 * 480 * 4);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The [`platformer`] module is separate: integer physics on tiles.
#![cfg_attr(not(test), deny(clippy::print_stdout, clippy::print_stderr, reason = "use report::terminal"))]
#![cfg_attr(not(feature = "window"), allow(dead_code, reason = "the window is the only user of some parts"))]

#[cfg(feature = "window")]
mod app;
mod audio;
mod authoring;
#[doc(hidden)]
pub mod cli;
mod content;
mod cpu;
mod facade;
mod fight;
mod format;
// The targets call private parts, so they are compiled here, though never into a release.
#[cfg(any(test, fuzzing))]
#[path = "../fuzz/targets/mod.rs"]
pub mod fuzz;
mod online;
mod platform_game;
pub mod platformer;
mod render;
mod report;
mod screens;
mod script;
mod session;
mod tournament;

pub use self::facade::{Actor, Character, Event, ForeignSnapshot, Game, Match, Options, Snapshot, Stage};
pub use self::format::cmd::Keys;
pub use self::format::problem::LoadError;
pub use self::render::Canvas;
pub use self::session::verdict::{RoundVerdict, Verdict};
