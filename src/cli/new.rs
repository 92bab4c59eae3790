//! `statedef new`.

use std::path::PathBuf;
use std::process::ExitCode;

use super::Outcome;
use crate::authoring::starter;
use crate::content::output::{Existing, write_folder};
use crate::report::terminal;

const EXAMPLES: &str = "Examples:
  statedef new hero
  statedef new chars/hero    # where the game finds it";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The folder to make, such as `hero` or `chars/hero`; its last part names the character
    name: PathBuf,
    /// Replace files that exist
    #[arg(long)]
    force: bool,
}

pub fn run(Arguments { name: folder, force }: Arguments) -> Outcome {
    let is_plain = |name: &&str| name.chars().all(|letter| letter.is_alphanumeric() || "-_ ".contains(letter));
    let name = folder.file_name().and_then(|name| name.to_str()).filter(is_plain);
    let name = name.ok_or("a character's name may have letters, digits, spaces, `-` and `_`")?;
    write_folder(&folder, &starter::files(name)?, Existing::replace_if(force))?;
    terminal::say(format_args!("wrote {0}; try `statedef test {0}` or `statedef play {0} {0}`", folder.display()));
    Ok(ExitCode::SUCCESS)
}
