//! What is kept of a match: its replay, or a scenario.

use std::path::PathBuf;
use std::sync::Arc;

use super::{Arena, Purpose};
use crate::app::Shell;
use crate::app::storage::path_for_match;
use crate::authoring::scenario::recording::scenario;
use crate::content::claim::Claim;
use crate::content::output::{Existing, write_file};
use crate::fight::Fight;
use crate::fight::round::Phase;
use crate::fight::world::setup::Setup;
use crate::format::problem::LoadError;
use crate::screens::Occasion;
use crate::script::constants::Constant;
use crate::session::replay::{self, Recorder};

impl Arena {
    pub(super) fn save_replay(&self, shell: &mut Shell) {
        let round = &self.timeline.fight().world.round;
        let has_begun = round.number > 1 || round.phase >= Phase::Fighting;
        let is_kept = matches!(self.purpose, Purpose::Versus)
            || matches!(self.purpose.occasion(), Some(Occasion::Single | Occasion::Arcade { .. }));
        let outcome = match (&self.purpose, &shell.storage.replays) {
            (Purpose::Once { replay: Some(claim), .. }, _) => self.write_replay(claim),
            (_, Some(folder)) if is_kept && shell.settings.save_replays && has_begun && !self.timeline.is_edited => {
                path_for_match(self.setup(), folder, "replay")
                    .and_then(|path| self.write_replay(&replay::OUTPUT.claim(&path)?))
            }
            _ => Ok(()),
        };
        shell.check(outcome.map_err(|error| format!("the replay was not saved: {error}")));
    }

    /// The match is played again for its checksums, which spares every tick in the window that work.
    fn write_replay(&self, claim: &Claim) -> Result<(), LoadError> {
        if self.timeline.is_edited {
            return Err(LoadError::in_file(claim.path().display(), "the characters were reloaded during the match"));
        }
        let (mut fight, mut recorder) = (Fight::new(self.setup().clone()), Recorder::default());
        for inputs in &self.timeline.inputs {
            fight.step(inputs, None);
            recorder.record(&fight, inputs);
        }
        recorder.save(self.setup(), claim)
    }

    /// Among the left character's tests, unless that is bundled or zipped.
    pub(super) fn save_scenario(&self, shell: &Shell) -> Result<PathBuf, LoadError> {
        let mut setup = Setup::clone(self.setup());
        let home = setup.character(0).definition.parent();
        let tests = home.disk_path().filter(|path| path.is_dir()).map(|folder| folder.join("tests"));
        let path = path_for_match(&setup, &tests.unwrap_or(".".into()), "toml")?;
        if self.training.as_ref().is_some_and(|training| training.refills_power) {
            for entrant in &mut setup.entrants {
                entrant.power = Some(entrant.character.constants.whole(Constant::Power));
            }
        }
        let text = scenario(&Arc::new(setup), &self.timeline.inputs, &path, &shell.game.folder)?;
        write_file(&path, text.as_bytes(), Existing::Keep).map(|()| path)
    }
}
