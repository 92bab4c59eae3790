//! One line of a results file. It stands alone: it has all that is needed to play its match again.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::terms::{Terms, fold};
use crate::script::character::Character;
use crate::session::content;
use crate::session::entry::Handicap;
use crate::session::stored::Header;
use crate::session::verdict::Verdict;

pub const FORMAT: &str = "statedef result";
/// Every later release must read versions 1 and 2. A result is written as version 1 if that can hold it.
pub const VERSION: u32 = 2;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    #[serde(flatten)]
    header: Header,
    p1: String,
    p2: String,
    /// From 1, or 0 in a round robin.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub round: u32,
    /// Which of this pair's games it is, from 1.
    pub game: u32,
    pub seed: u32,
    #[serde(flatten)]
    pub verdict: Verdict,
    pub content: [Content; 2],
    pub terms: Terms,
}

fn is_zero(number: &u32) -> bool {
    *number == 0
}

/// A character's DEF, and a checksum of all that the entrant brings. Both are empty if it does not load.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Content {
    pub path: PathBuf,
    pub checksum: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub partners: Vec<PathBuf>,
    #[serde(flatten)]
    pub handicap: Handicap,
}

impl Content {
    pub fn of(members: &[Arc<Character>], handicap: Handicap) -> Self {
        let mut paths = members.iter().map(|member| content::address(&member.definition, None).into());
        let files: Vec<_> = members.iter().map(|member| content::character_fingerprint(member)).collect();
        let own = Self {
            path: paths.next().unwrap_or_default(),
            checksum: String::new(),
            partners: paths.collect(),
            handicap,
        };
        Self { checksum: if own.is_plain() { fold(&files[0]) } else { fold(&(files, handicap)) }, ..own }
    }

    fn is_plain(&self) -> bool {
        self.partners.is_empty() && self.handicap == Handicap::default()
    }
}

impl Record {
    pub(super) fn new(
        names: [&str; 2],
        [round, game]: [u32; 2],
        verdict: Verdict,
        content: [Content; 2],
        terms: Terms,
    ) -> Self {
        let version = if round == 0 && content.iter().all(Content::is_plain) { 1 } else { VERSION };
        let ([p1, p2], seed) = (names.map(str::to_owned), terms.seed_of(round, names, game));
        Self { header: Header::new(FORMAT, version), p1, p2, round, game, seed, verdict, content, terms }
    }

    pub fn names(&self) -> [&str; 2] {
        [&self.p1, &self.p2]
    }

    pub fn line(&self) -> String {
        serde_json::to_string(self).unwrap_or_default() + "\n"
    }

    /// Changes each path on disk.
    pub fn move_paths(&mut self, change: impl Fn(&Path) -> PathBuf) {
        let Terms { stage, game, fight, .. } = &mut self.terms;
        let players = self.content.iter_mut().flat_map(|own| own.partners.iter_mut().chain([&mut own.path]));
        let paths = players.chain([stage]).chain(game).chain(fight);
        paths.filter(|path| content::is_on_disk(path)).for_each(|path| *path = change(path));
    }
}
