//! `statedef view`.

use std::path::PathBuf;

use super::Outcome;
use super::window::{self, Opening, Silenced};
use crate::session::game::{Game, GameOptions};

const EXAMPLES: &str = "Examples:
  statedef view mira
  statedef view chars/hero --action 200    # drag a box, and it is saved to hero.air";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A character's .def, folder, zip or name
    character: PathBuf,
    /// The action to show first
    #[arg(long, value_name = "N", default_value_t = 0)]
    action: i32,
    /// The game folder, which holds chars and data [default: the current folder]
    #[arg(long, value_name = "FOLDER")]
    game: Option<PathBuf>,
}

pub fn run(Arguments { character, action, game }: Arguments) -> Outcome {
    let game = Game::open(&GameOptions { game, ..GameOptions::default() })?;
    let character = game.character(&character)?;
    window::open(Opening::Viewer { character, action }, game, Silenced { nosound: true, nomusic: true, nojoy: true })
}
