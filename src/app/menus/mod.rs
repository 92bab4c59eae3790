//! The screens between matches: the game's own, which `screens` runs, and those that are the engine's.

mod controls;
mod game;
mod options;
mod replays;
mod results;
mod search;

pub use self::game::Menus;
pub use self::options::{Options, cpu_level_row};
pub use self::results::Results;
pub use self::search::Search;
