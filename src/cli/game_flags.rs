//! The flags that choose a game.

use std::path::PathBuf;

use crate::session::game::GameOptions;

#[derive(Clone, Debug, Default, clap::Args)]
pub struct GameFlags {
    /// The game folder, which holds chars, stages and data [default: the current folder]
    #[arg(long, value_name = "FOLDER")]
    pub game: Option<PathBuf>,
    /// The motif: a system.def, or its folder's name in data [default: the one in data/mugen.cfg]
    #[arg(long, value_name = "NAME")]
    motif: Option<PathBuf>,
    /// The fight.def with the lifebars, hit effects and round timings [default: the motif's]
    #[arg(long, value_name = "FILE")]
    fight: Option<PathBuf>,
}

impl GameFlags {
    pub fn options(&self) -> GameOptions {
        let Self { game, motif, fight } = self.clone();
        GameOptions { game, motif, fight }
    }
}
