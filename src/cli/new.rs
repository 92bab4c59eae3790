//! `statedef new`.

use std::path::PathBuf;
use std::process::ExitCode;

use super::Outcome;
use crate::authoring::starter;
use crate::content::output::{Existing, write_folder};
use crate::report::terminal;

const EXAMPLES: &str = "Examples:
  statedef new hero
  statedef new chars/hero    # where the game finds it
  statedef new --game brawl  # a whole game";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The folder to make, such as `hero` or `chars/hero`; its last part names the character or the game
    name: PathBuf,
    /// Write a whole game, with its screens, a roster and stages
    #[arg(long)]
    game: bool,
    /// Replace files that exist
    #[arg(long)]
    force: bool,
}

pub fn run(Arguments { name: folder, game, force }: Arguments) -> Outcome {
    let is_plain = |name: &&str| name.chars().all(|letter| letter.is_alphanumeric() || "-_ ".contains(letter));
    let name = folder.file_name().and_then(|name| name.to_str()).filter(is_plain);
    let name = name.ok_or("a name may have letters, digits, spaces, `-` and `_`")?;
    let (files, place) = (if game { starter::game::files(name)? } else { starter::files(name)? }, folder.display());
    write_folder(&folder, &files, Existing::replace_if(force))?;
    terminal::say(match game {
        true => format!("wrote {place}; try `statedef --game {place}`"),
        false => format!("wrote {place}; try `statedef test {place}` or `statedef play {place} {place}`"),
    });
    Ok(ExitCode::SUCCESS)
}
