//! A tournament's characters: each has a name of its own, and is loaded when it is first needed.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use crate::content::place::Place;
use crate::format::problem::LoadError;
use crate::script::character::Character;
use crate::session::game::Game;
use crate::session::roster::{Fighter, Roster};

/// Characters beyond these are loaded for each match, so that a roster of thousands fits in memory.
const KEPT: usize = 96;

pub type Loaded = Result<Arc<Character>, LoadError>;

pub struct Field {
    /// Sorted, so that the roster's order has no bearing on the results.
    pub names: Vec<String>,
    paths: Vec<PathBuf>,
    kept: [OnceLock<Loaded>; KEPT],
}

impl Field {
    /// A character goes by its file's or folder's name, or by its whole path where two share that.
    pub fn new(roster: &Roster) -> Self {
        let mut seen = HashSet::new();
        let mut namesakes: BTreeMap<&str, Vec<&Fighter>> = BTreeMap::new();
        for fighter in roster.fighters().filter(|fighter| seen.insert(&fighter.path)) {
            namesakes.entry(short_name(&fighter.name)).or_default().push(fighter);
        }
        let mut entries = BTreeMap::new();
        for (short, fighters) in namesakes {
            for fighter in &fighters {
                let name = if fighters.len() == 1 { short.into() } else { Place::on_disk(&fighter.path).to_string() };
                entries.insert(name, fighter.path.clone());
            }
        }
        let (names, paths) = entries.into_iter().unzip();
        Self { names, paths, kept: [const { OnceLock::new() }; KEPT] }
    }

    pub fn index_of(&self, name: &str) -> Option<usize> {
        self.names.binary_search_by(|own| (**own).cmp(name)).ok()
    }

    pub fn load(&self, index: usize, game: &Game) -> Loaded {
        let load = || game.character(&self.paths[index]);
        self.kept.get(index).map_or_else(load, |kept| kept.get_or_init(load).clone())
    }
}

fn short_name(written: &str) -> &str {
    let last = written.rsplit(['/', '\\']).find(|part| !part.is_empty()).unwrap_or(written);
    match last.rsplit_once('.') {
        Some((stem, extension)) if ["def", "zip"].iter().any(|known| extension.eq_ignore_ascii_case(known)) => stem,
        _ => last,
    }
}
