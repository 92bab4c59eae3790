//! Loads a match's characters and stage again when one of their files is saved.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

use super::view::View;
use crate::content::place::Place;
use crate::fight::world::setup::Setup;
use crate::format::problem::{LoadError, Problem, Severity};
use crate::report::terminal;
use crate::script::character::Character;
use crate::script::stage::Stage;
use crate::session::game::Game;

/// Files are asked, not subscribed to: a few dozen cost nothing, and it works with every editor and file system.
const POLL_TICKS: u32 = 10;

type Stamp = Option<(SystemTime, u64)>;

#[derive(Default)]
pub struct Watcher {
    files: Vec<(PathBuf, Stamp)>,
    ticks: u32,
    /// Whether a file changed at the last look. It is read once it has stopped changing.
    is_changing: bool,
    /// Why the last edit is not in use.
    pub error: Option<String>,
}

impl Watcher {
    pub fn new(setup: &Setup) -> Self {
        let characters = || setup.entrants.iter().map(|entrant| &entrant.character);
        let places = characters().flat_map(|own| own.palettes.iter().chain([&own.sprites, &own.sounds]).flatten());
        let places = places.chain(characters().flat_map(|own| &own.sources)).chain([&setup.stage.definition]);

        let mut paths: Vec<_> = places.filter_map(Place::disk_path).map(PathBuf::from).collect();
        paths.sort();
        paths.dedup();
        let stamped = paths.into_iter().map(|path| (stamp(&path), path));
        Self { files: stamped.filter_map(|(stamp, path)| Some((path, Some(stamp?)))).collect(), ..Self::default() }
    }

    /// Call it on every tick.
    pub fn has_news(&mut self) -> bool {
        self.ticks = (self.ticks + 1) % POLL_TICKS;
        if self.ticks != 0 {
            return false;
        }
        let was_changing = std::mem::take(&mut self.is_changing);
        for (path, known) in &mut self.files {
            let now = stamp(path);
            self.is_changing |= std::mem::replace(known, now) != now;
        }
        was_changing && !self.is_changing
    }

    /// The same match with its files read again, unless they are broken.
    pub fn reload(&mut self, setup: &Setup, game: &Game) -> Option<(Setup, View)> {
        match load_again(setup, game) {
            Ok((setup, view)) => {
                *self = Self::new(&setup);
                Some((setup, view))
            }
            Err(error) => {
                terminal::tell(&error);
                self.error = Some(format!("{error}\nThe last good version is still playing."));
                None
            }
        }
    }
}

fn stamp(path: &std::path::Path) -> Stamp {
    let file = path.metadata().ok()?;
    Some((file.modified().ok()?, file.len()))
}

fn load_again(old: &Setup, game: &Game) -> Result<(Setup, View), LoadError> {
    let mut setup = old.clone();
    for entrant in &mut setup.entrants {
        let character = game.character_at(&entrant.character.definition)?;
        if let Some(problem) = new_error(&entrant.character, &character) {
            return Err(LoadError::at(problem.location.clone(), &problem.message));
        }
        entrant.character = character;
    }
    setup.stage = Arc::new(Stage::load(&old.stage.definition)?);
    let view = View::load(&setup)?;
    Ok((setup, view))
}

/// Errors that the character was already played with do not stand in the way of an edit.
fn new_error<'a>(old: &Character, new: &'a Character) -> Option<&'a Problem> {
    let is_known = |problem: &Problem| old.problems.iter().any(|known| known.message == problem.message);
    new.problems.iter().find(|problem| problem.severity == Severity::Error && !is_known(problem))
}
