//! Tools built on the match: traces, checks, scenarios and batches.

pub mod bout;
pub mod case;
pub mod content;
pub mod game;
pub mod gif;
pub mod replay;
pub mod roster;
pub mod stored;
pub mod tournament;
pub mod trace;
pub mod verdict;
