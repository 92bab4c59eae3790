//! Loads a match's characters and stage again when one of their files is saved.

use std::collections::HashSet;
use std::sync::Arc;

use super::Arena;
use super::view::View;
use crate::app::Shell;
use crate::app::watcher::{Watcher, files_of};
use crate::authoring::check;
use crate::fight::world::setup::Setup;
use crate::format::problem::{LoadError, Problem, Severity};
use crate::report::terminal;
use crate::report::wording::count;
use crate::script::character::Character;
use crate::script::stage::Stage;
use crate::session::game::Game;
use crate::session::warnings::Warnings;

/// Of the warnings that an edit brings. The terminal gets them all.
const MOST_SHOWN: usize = 2;

impl Watcher {
    pub(super) fn new(setup: &Setup) -> Self {
        Self::of(
            setup.entrants.iter().flat_map(|entrant| files_of(&entrant.character)).chain([&setup.stage.definition]),
        )
    }

    /// The same match with its files read again, unless they are broken.
    fn reload(&mut self, setup: &Setup, game: &Game) -> Option<(Setup, View)> {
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
