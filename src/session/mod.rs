//! A match being played: its game and roster, who plays it, how it ends, and what is kept of it.

pub mod bout;
pub mod case;
mod checksum;
pub mod clipboard;
pub mod content;
pub mod direction;
pub mod entry;
pub mod game;
pub mod replay;
pub mod roster;
pub mod runs;
pub mod stored;
pub mod summary;
pub mod take;
pub mod trace;
pub mod verdict;
pub mod warnings;
mod watchdog;
