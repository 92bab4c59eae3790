//! Loads a match's characters and stage again when one of their files is saved.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

use super::Arena;
use super::view::View;
use crate::app::Shell;
use crate::authoring::check;
use crate::content::place::Place;
use crate::fight::world::setup::Setup;
use crate::format::problem::{LoadError, Problem, Severity};
use crate::report::terminal;
use crate::report::wording::count;
use crate::script::character::Character;
use crate::script::stage::Stage;
use crate::session::game::Game;
use crate::session::warnings::Warnings;

/// Files are asked, not subscribed to: a few dozen cost nothing, and it works with every editor and file system.
const POLL_TICKS: u32 = 10;

/// Of the warnings that an edit brings. The terminal gets them all.
const MOST_SHOWN: usize = 2;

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

impl Arena {
    pub(super) fn reload(&mut self, shell: &mut Shell) {
        if self.purpose.is_foregone() {
            return;
        }
        let old = self.setup().clone();
        let Some((setup, view)) = self.watcher.reload(&old, &shell.game) else { return };
        let mut new = Vec::new();
        for (before, now) in old.entrants.iter().zip(&setup.entrants) {
            let [known, found] = [before, now].map(|entrant| check::problems_of(&entrant.character));
            let known: HashSet<_> = known.iter().map(|problem| (&problem.location.file, &problem.message)).collect();
            let found: Vec<_> = found
                .into_iter()
                .filter(|problem| {
                    !known.contains(&(&problem.location.file, &problem.message)) && !new.contains(problem)
                })
                .collect();
            new.extend(found);
        }
        shell.notices.tell(if new.is_empty() {
            "Reloaded".into()
        } else {
            format!("Reloaded, with {}", count(new.len(), "new warning"))
        });
        new.iter().for_each(terminal::warn);
        new.iter().take(MOST_SHOWN).for_each(|problem| shell.notices.warn(problem.to_string()));
        (self.view, self.warnings) = (view, Warnings::default());
        self.timeline.rebind(Arc::new(setup));
    }

    /// An author in training sees each as it first comes. A player is not troubled with them.
    pub(super) fn tell_of_warnings(&mut self, shell: &mut Shell) {
        let fight = self.timeline.fight();
        for noted in self.warnings.follow((fight.world.time as u32).saturating_sub(1), fight, self.timeline.events()) {
            if self.training.is_some() {
                shell.report(noted);
            }
        }
    }
}

fn stamp(path: &std::path::Path) -> Stamp {
    Place::on_disk(path).stamp()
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
