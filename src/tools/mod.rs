//! Tools built on the match: traces, checks, scenarios and batches.

pub mod case;
pub mod trace;
