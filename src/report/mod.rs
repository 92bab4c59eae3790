//! Puts results before people, in a terminal or a file. Text from content stays text in all of them.

pub mod escape;
pub mod spool;
pub mod table;
pub mod terminal;
pub mod wording;
