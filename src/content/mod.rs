//! Where bytes come from, and where they go.

pub mod claim;
pub mod game_folder;
mod listing;
mod name;
pub mod output;
pub mod place;
mod reading;
pub mod revision;
pub mod search;
mod store;

pub use self::store::{ARCHIVES, open_regular};
