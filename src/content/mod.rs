//! Where bytes come from, and where they go. No layer above opens a file by itself.

pub mod game_folder;
pub mod nearby;
pub mod output;
pub mod place;
