//! What the commands that play a case or a scenario share.

use std::path::{Path, PathBuf};

use crate::content::game_folder::GameFolder;
use crate::format::problem::LoadError;
use crate::report::terminal;
use crate::session::case::Case;
use crate::session::game::GameOptions;
use crate::tournament::lines::Source;

// Where a case's common files come from.
#[derive(clap::Args)]
pub struct CommonFiles {
    /// Take common1.cns, the hit effects and the lifebars from this game folder, not from the bundled data
    #[arg(long, value_name = "FOLDER")]
    game: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct CaseFile {
    /// The TOML file of a case or a scenario, a replay, or a tournament's results
    #[arg(value_name = "CASE")]
    pub path: PathBuf,
    /// Which of a tournament's results to play again, by its line in the file
    #[arg(long, value_name = "N")]
    line: Option<usize>,
    #[command(flatten)]
    pub common: CommonFiles,
}

impl CommonFiles {
    pub fn folder(&self) -> GameFolder {
        self.game.as_ref().map(GameFolder::at).unwrap_or_default()
    }
}

impl CaseFile {
    /// Loads the case, cut short after the `last` tick if one is given.
    pub fn load(&self, last: Option<u32>) -> Result<Case, LoadError> {
        let mut case = if is_recorded(&self.path) {
            let game = GameOptions { game: self.common.game.clone(), ..GameOptions::default() };
            let (replay, _) = super::replay::open(&self.path, self.line, &game)?;
            let divergence = replay.verify().err().map(|divergence| divergence.to_string());
            replay
                .changes
                .iter()
                .chain(&divergence)
                .for_each(|change| terminal::warn(format_args!("{}: {change}", self.path.display())));
            Case::of_replay(replay)
        } else {
            Case::load(&self.path, &self.common.folder())?
        };
        let (Some(last), ticks) = (last, case.file.ticks) else { return Ok(case) };
        if last >= ticks {
            let refusal = format!("has {ticks} ticks, counted from 0, so there is no tick {last}");
            return Err(LoadError::in_file(self.path.display(), refusal));
        }
        case.file.ticks = last + 1;
        Ok(case)
    }
}

/// Whether it is a replay or results, which are JSON, and no case.
pub fn is_recorded(path: &Path) -> bool {
    path.is_file() && Source::open(path).is_ok_and(|source| source.is_json())
}
