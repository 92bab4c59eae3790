//! `statedef diff`.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use super::Outcome;
use crate::authoring::diff;
use crate::authoring::scenario::junit;
use crate::content::game_folder::GameFolder;
use crate::content::output::{Existing, write_folder};
use crate::content::revision;
use crate::format::problem::LoadError;
use crate::report::terminal;
use crate::script::character::{Character, Overlays};

const EXAMPLES: &str = "Examples:
  statedef diff HEAD hero                     # what the edits since the last commit did
  statedef diff hero-1.0.zip hero --out found # and keep a scenario of each difference
  statedef diff origin/main hero --junit diff.xml

The exit code is 1 if they play differently, and 0 if not.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A character's .def, folder, zip or name, or a git revision of NEW's folder
    old: PathBuf,
    /// A character's .def, folder, zip or name
    new: PathBuf,
    /// Print JSON
    #[arg(long, group = "format")]
    json: bool,
    /// Print an HTML page
    #[arg(long, group = "format")]
    html: bool,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Save a scenario of each difference in this folder
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// Replace scenarios that are already there
    #[arg(long, requires = "out")]
    force: bool,
    /// How long to search at random, in percent of the usual
    #[arg(long, value_name = "PERCENT", default_value_t = 100)]
    effort: u32,
    /// The game folder, which holds chars and data [default: the current folder]
    #[arg(long, value_name = "FOLDER")]
    game: Option<PathBuf>,
}

pub fn run(arguments: Arguments) -> Outcome {
    let claim = junit::OUTPUT.claim_any(&arguments.junit)?;
    let game = GameFolder::at(arguments.game.clone().unwrap_or_default());
    let (new, scratch) = (game.find_character(&arguments.new)?, tempfile::tempdir()?);
    let old = match new.disk_path().filter(|path| {
        path.extension().is_some_and(|own| own.eq_ignore_ascii_case("def"))
            && !game.has_character(&arguments.old)
            && !arguments.old.exists()
    }) {
        Some(path) => {
            let folder = revision::folder_at(arguments.old.as_os_str(), path.parent().unwrap_or(path), scratch.path())?;
            let missing =
                || LoadError::in_file(arguments.old.display(), format!("that revision has no {}", new.name()));
            folder.find(new.name().as_bytes()).ok_or_else(missing)?
        }
        None => game.find_character(&arguments.old)?,
    };
    let load = |place| Character::load(place, &game, &Overlays::default()).map(Arc::new);
    let versions = [load(&old)?, load(&new)?];
    let name = versions[1].name();
    let folder = arguments.out.clone().unwrap_or_default();
    let mut comparison = diff::compare(versions, &GameFolder::default(), f64::from(arguments.effort) / 100.0, &folder)?;
    if old.disk_path().is_some_and(|path| path.starts_with(scratch.path())) {
        comparison.rename_files(&old.parent().to_string(), &format!("{}:", arguments.old.display()));
    }

    terminal::print(match (arguments.json, arguments.html) {
        (true, _) => serde_json::to_string_pretty(&comparison)? + "\n",
        (_, true) => comparison.html(&name),
        _ => comparison.to_string(),
    })?;
    claim.iter().try_for_each(|claim| claim.write(comparison.junit().as_bytes()))?;
    if arguments.out.is_some() {
        write_folder(&folder, &comparison.files(), Existing::replace_if(arguments.force))?;
    }
    Ok(ExitCode::from(u8::from(comparison.differs())))
}
