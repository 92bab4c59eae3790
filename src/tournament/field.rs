//! A tournament's entrants: each has a name of its own, and is loaded when it is first needed.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;
use std::sync::{Arc, OnceLock};

use super::record::Content;
use super::results::Results;
use crate::content::output;
use crate::content::place::Place;
use crate::format::problem::LoadError;
use crate::script::character::Character;
use crate::session::entry::short_name;
use crate::session::game::Game;
use crate::session::roster::{Fighter, Roster};

/// Entrants beyond these are loaded for each match, so that a roster of thousands fits in memory.
pub const KEPT: usize = 96;

/// An entrant, ready to play.
#[derive(Clone)]
pub struct Team {
    pub members: Vec<Arc<Character>>,
    pub content: Content,
}

pub type Loaded = Result<Team, LoadError>;

/// An entrant's files are no longer those that it has played with.
pub struct Changed;

pub struct Field {
    /// Sorted, so that the roster's order has no bearing on the results.
    pub names: Vec<String>,
    entrants: Vec<Entrant>,
}

struct Entrant {
    fighter: Fighter,
    /// How it first loaded, without its members unless it is among those kept.
    first: OnceLock<Loaded>,
}

impl Field {
    /// An entrant goes by its file's or folder's name, or by its path in the roster where two share that.
    pub fn new(roster: &Roster, earlier: &Results) -> Result<Self, String> {
        let mut seen = HashSet::new();
        let mut namesakes: BTreeMap<String, Vec<&Fighter>> = BTreeMap::new();
        for fighter in roster.fighters().filter(|fighter| seen.insert((output::real(&fighter.path), &fighter.entry))) {
            namesakes.entry(fighter.entry.title(&short_name(&fighter.name))).or_default().push(fighter);
        }
        let mut entries = BTreeMap::new();
        for (short, fighters) in namesakes {
            for &fighter in &fighters {
                let name = if fighters.len() == 1 { short.clone() } else { long_name(fighter, earlier) };
                if entries.insert(name.clone(), Entrant { fighter: fighter.clone(), first: OnceLock::new() }).is_some()
                {
                    return Err(format!("two entrants are named `{name}`"));
                }
            }
        }
        let (names, entrants) = entries.into_iter().unzip();
        Ok(Self { names, entrants })
    }

    pub fn index_of(&self, name: &str) -> Option<usize> {
        self.names.binary_search_by(|own| (**own).cmp(name)).ok()
    }

    /// Within one run an entrant is always the same: one that did not load is not tried again.
    pub fn load(&self, index: usize, game: &Game) -> Result<Loaded, Changed> {
        let (Entrant { fighter, first }, mut fresh) = (&self.entrants[index], None);
        let first = first.get_or_init(|| {
            let team = fresh.insert(load(fighter, game)?).clone();
            Ok(if index < KEPT { team } else { Team { members: Vec::new(), ..team } })
        });
        match first {
            Ok(first) if first.members.is_empty() => {
                let team = fresh.or_else(|| load(fighter, game).ok());
                team.filter(|team| team.content.checksum == first.content.checksum).map(Ok).ok_or(Changed)
            }
            first => Ok(first.clone()),
        }
    }
}

fn load(fighter: &Fighter, game: &Game) -> Loaded {
    let paths = std::iter::once(&fighter.path).chain(&fighter.entry.partners);
    let members = paths.map(|path| game.character(path)).collect::<Result<Vec<_>, _>>()?;
    Ok(Team { content: Content::of(&members, fighter.entry.handicap), members })
}

/// Results of version 1 may know it by a longer path, which depended on how the roster was named.
fn long_name(fighter: &Fighter, earlier: &Results) -> String {
    let written = fighter.name.replace('\\', "/");
    let own = if written.contains('/') {
        written.trim_start_matches("./").trim_end_matches('/').into()
    } else {
        Place::on_disk(&fighter.path).name().into_owned()
    };
    let real = output::real(&fighter.path);
    let mut known = earlier.entrants.iter().map(|known| &known.name);
    let is_own = |name: &&String| name.ends_with(&format!("/{own}")) && output::real(Path::new(name)) == real;
    fighter.entry.title(known.find(is_own).unwrap_or(&own))
}
