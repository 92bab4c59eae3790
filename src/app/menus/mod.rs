//! The screens between matches. From the title they run: teams, select, stages, splash, the match, results.

mod arcade;
mod controls;
mod gallery;
mod options;
mod plan;
mod replays;
mod results;
mod search;
mod select;
mod select_view;
mod splash;
mod stages;
mod teams;
mod title;

pub use self::arcade::Ladder;
pub use self::options::{Options, cpu_level_row};
pub use self::results::Results;
pub use self::title::Title;
