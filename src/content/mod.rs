//! Where bytes come from, and where they go.

pub mod game_folder;
mod name;
pub mod output;
pub mod place;
mod reading;
pub mod search;
mod store;
