//! Tools built on the match: traces, checks, scenarios and batches.

pub mod bout;
pub mod case;
pub mod game;
pub mod trace;
pub mod verdict;
