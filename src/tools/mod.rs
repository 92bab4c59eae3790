//! Tools built on the match: traces, checks, scenarios and batches.

pub mod bout;
pub mod case;
pub mod game;
pub mod gif;
pub mod replay;
pub mod roster;
pub mod stored;
pub mod trace;
pub mod verdict;
