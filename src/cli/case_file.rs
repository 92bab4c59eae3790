//! What the commands that play a case or a scenario share.

use std::path::PathBuf;

use crate::content::game_folder::GameFolder;
use crate::format::problem::LoadError;
use crate::session::case::Case;

/// Where a case's common files come from.
#[derive(clap::Args)]
pub struct CommonFiles {
    /// Take common1.cns, the hit effects and the lifebars from this game folder, not from the bundled data
    #[arg(long, value_name = "FOLDER")]
    game: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct CaseFile {
    /// The TOML file of a case or a scenario
    #[arg(value_name = "CASE")]
    pub path: PathBuf,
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
        let mut case = Case::load(&self.path, &self.common.folder())?;
        let (Some(last), ticks) = (last, case.file.ticks) else { return Ok(case) };
        if last >= ticks {
            let refusal = format!("has {ticks} ticks, counted from 0, so there is no tick {last}");
            return Err(LoadError::in_file(self.path.display(), refusal));
        }
        case.file.ticks = last + 1;
        Ok(case)
    }
}
