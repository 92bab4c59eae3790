//! Tools built on the match: traces, checks, scenarios and batches.

pub mod archive;
pub mod bout;
pub mod case;
pub mod check;
pub mod clipboard;
pub mod content;
pub mod direction;
mod escape;
pub mod explain;
pub mod framedata;
pub mod game;
pub mod gif;
pub mod output;
pub mod recording;
#[cfg(test)]
mod reference;
pub mod replay;
pub mod roster;
mod runs;
pub mod scenario;
pub mod starter;
mod stored;
pub mod terminal;
pub mod tournament;
pub mod trace;
pub mod verdict;
mod watchdog;
pub mod wording;
