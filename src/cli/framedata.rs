//! `statedef framedata`.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use super::Outcome;
use crate::authoring::framedata::{self, tables};
use crate::authoring::lab::Lab;
use crate::content::game_folder::GameFolder;
use crate::report::terminal;
use crate::script::character::{Character, Overlays};

const EXAMPLES: &str = "Examples:
  statedef framedata mira
  statedef framedata chars/kfm --html > kfm.html";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A character's .def, folder, zip or name
    character: PathBuf,
    /// Print CSV
    #[arg(long, group = "format")]
    csv: bool,
    /// Print JSON
    #[arg(long, group = "format")]
    json: bool,
    /// Print an HTML page, with pictures of the boxes
    #[arg(long, group = "format")]
    html: bool,
    /// The game folder, which holds chars and data [default: the current folder]
    #[arg(long, value_name = "FOLDER")]
    game: Option<PathBuf>,
}

pub fn run(arguments: Arguments) -> Outcome {
    let game = GameFolder::at(arguments.game.unwrap_or_default());
    let character =
        Arc::new(Character::load(&game.find_character(&arguments.character)?, &game, &Overlays::default())?);
    let lab = Lab::new([character.clone(), character.clone()], None, &GameFolder::default())?;
    let moves = framedata::measure_all(&lab);
    if moves.is_empty() {
        terminal::tell(format_args!("no command of {} gives a move that attacks", character.name()));
    }
    let text = match (arguments.csv, arguments.json, arguments.html) {
        (true, ..) => tables::csv(&moves)?,
        (_, true, _) => serde_json::to_string_pretty(&moves)? + "\n",
        (.., true) => tables::html(&lab.setup, &moves)?,
        _ => tables::text(&moves),
    };
    terminal::print(text)?;
    Ok(ExitCode::SUCCESS)
}
