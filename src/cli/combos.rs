//! `statedef combos`.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use super::Outcome;
use crate::authoring::combos;
use crate::authoring::lab::Lab;
use crate::content::game_folder::GameFolder;
use crate::content::output::{Existing, write_folder};
use crate::report::terminal;
use crate::script::character::{Character, Overlays};

const EXAMPLES: &str = "Examples:
  statedef combos mira
  statedef combos hero --out hero/tests/combos    # as scenarios, which `test` runs and `replay` shows";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A character's .def, folder, zip or name
    character: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Save each combo as a scenario in this folder
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// Replace scenarios that are already there
    #[arg(long, requires = "out")]
    force: bool,
    /// The victim [default: the character itself]
    #[arg(long, value_name = "CHARACTER")]
    against: Option<PathBuf>,
    /// A stage's .def or name [default: a bundled one]
    #[arg(long)]
    stage: Option<PathBuf>,
    /// The game folder, which holds chars and data [default: the current folder]
    #[arg(long, value_name = "FOLDER")]
    game: Option<PathBuf>,
}

pub fn run(arguments: Arguments) -> Outcome {
    let game = GameFolder::at(arguments.game.unwrap_or_default());
    let load = |name: &PathBuf| Character::load(&game.find_character(name)?, &game, &Overlays::default()).map(Arc::new);
    let character = load(&arguments.character)?;
    let victim = arguments.against.as_ref().map_or_else(|| Ok(character.clone()), load)?;
    let stage = arguments
        .stage
        .map(|name| game.find_stage(&name).map(|found| found.disk_path().map_or(name, PathBuf::from)))
        .transpose()?;
    let lab = Lab::new([character.clone(), victim], stage, &GameFolder::default())?;
    let found = combos::find(&lab, &arguments.out.clone().unwrap_or_default());
    if found.is_empty() {
        terminal::tell(format_args!("no move of {} was found to combo into another", character.name()));
    }
    if arguments.json {
        terminal::print_line(serde_json::to_string_pretty(&found)?)?;
    } else {
        terminal::print_each(found.iter().map(|combo| format!("{combo}\n")))?;
    }
    if let Some(folder) = &arguments.out {
        let files: Vec<_> = found.into_iter().map(|combo| (combo.scenario_name, combo.scenario.into())).collect();
        write_folder(folder, &files, Existing::replace_if(arguments.force))?;
    }
    Ok(ExitCode::SUCCESS)
}
