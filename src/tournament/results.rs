//! The results so far, in a few bytes each. The rest of a result stays in its file.

use std::collections::HashMap;

use super::lines::{End, Source, Spot};
use super::record::Record;
use super::terms::Terms;
use crate::format::problem::LoadError;

/// A place in [`Results::entrants`].
pub type Id = u16;

#[derive(Default)]
pub struct Results {
    pub entrants: Vec<Known>,
    ids: HashMap<String, Id>,
    /// With where they were first seen.
    terms: Option<(Terms, String)>,
    /// Each reason for a forfeit, and its number from 1.
    pub reasons: HashMap<String, u32>,
    pub sources: Vec<Source>,
    pub matches: Vec<Outcome>,
    /// How many of them are sorted by key, with each key once.
    settled: usize,
}

pub struct Known {
    pub name: String,
    /// Of the files that it has played with, and where that was first seen.
    pub checksum: Option<(String, String)>,
}

/// What tells one match of a tournament from the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    /// 0 in a round robin.
    pub round: u32,
    /// In the order of their names.
    pub pair: [Id; 2],
    pub game: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Outcome {
    pub key: Key,
    /// Whether each of the pair won, and whether it did not load.
    pub won: [bool; 2],
    pub absent: [bool; 2],
    /// Its number among the reasons, or 0 if it was no forfeit.
    pub forfeit: u32,
    pub source: u32,
    pub spot: Spot,
}

impl Results {
    pub fn terms(&self) -> Option<&Terms> {
        self.terms.as_ref().map(|(terms, _)| terms)
    }

    pub fn name(&self, id: Id) -> &str {
        &self.entrants[usize::from(id)].name
    }

    pub fn read(&mut self, source: Source) -> Result<End, LoadError> {
        let end = source.each(|spot, record| self.add(&record, spot, &source.place(spot)))?;
        self.sources.push(source);
        Ok(end)
    }

    /// One that has just been played.
    pub fn add_new(&mut self, record: &Record) -> Result<(), LoadError> {
        self.add(record, Spot { line: 0, offset: self.matches.len() as u64 }, "this run")
    }

    fn add(&mut self, record: &Record, spot: Spot, place: &str) -> Result<(), LoadError> {
        let conflict = |what: String| LoadError::in_file(place, what);
        let (terms, first) = self.terms.get_or_insert_with(|| (record.terms.clone(), place.into()));
        if !terms.agree_with(&record.terms) {
            return Err(conflict(format!("was played with other settings, rules or stage than {first}")));
        }
        let (names, absent) = (record.names(), record.content.each_ref().map(|content| content.checksum.is_empty()));
        let [Some(left), Some(right)] = names.map(|name| self.enter(name)) else {
            return Err(conflict(format!("more than the limit of {} entrants", Id::MAX)));
        };
        // A match that was never played says nothing of anyone's files.
        for (id, content) in [left, right].into_iter().zip(&record.content).filter(|_| absent == [false; 2]) {
            let Known { name, checksum } = &mut self.entrants[usize::from(id)];
            let (checksum, first) = checksum.get_or_insert_with(|| (content.checksum.clone(), place.into()));
            if *checksum != content.checksum {
                return Err(conflict(format!("was played with other files of {name} than {first}")));
            }
        }
        let next = self.reasons.len() as u32 + 1;
        let forfeit = record.verdict.forfeit.clone().map_or(0, |reason| *self.reasons.entry(reason).or_insert(next));
        let order = if names[0] <= names[1] { [0, 1] } else { [1, 0] };
        self.matches.push(Outcome {
            key: Key { round: record.round, pair: order.map(|side| [left, right][side]), game: record.game },
            won: order.map(|side| usize::from(record.verdict.winner) == side + 1),
            absent: order.map(|side| absent[side]),
            forfeit,
            source: self.sources.len() as u32,
            spot,
        });
        Ok(())
    }

    fn enter(&mut self, name: &str) -> Option<Id> {
        if let Some(&id) = self.ids.get(name) {
            return Some(id);
        }
        let id = self.entrants.len().try_into().ok().filter(|&id| id < Id::MAX)?;
        self.ids.insert(name.into(), id);
        self.entrants.push(Known { name: name.into(), checksum: None });
        Some(id)
    }

    /// Keeps each match once: as it was played, rather than as a forfeit of someone who did not load. Gives two that
    /// contradict each other, if there are any.
    pub fn settle(&mut self) -> Option<[Outcome; 2]> {
        let absences = |own: &Outcome| own.absent.iter().filter(|&&absent| absent).count();
        // Of two forfeits, the later knows better who loads.
        let later = |own: &Outcome| (absences(own) > 0).then_some(std::cmp::Reverse((own.source, own.spot.offset)));
        self.matches.sort_unstable_by_key(|own| (own.key, absences(own), later(own), own.source, own.spot.offset));
        let mut contradiction = None;
        self.matches.dedup_by(|later, kept| {
            if (later.key, later.absent) == (kept.key, kept.absent) && later.won != kept.won {
                contradiction = Some([*kept, *later]);
            }
            later.key == kept.key
        });
        self.settled = self.matches.len();
        contradiction
    }

    /// Among those that are settled. The names are in order.
    pub fn find(&self, round: u32, [one, other]: [&str; 2], game: u32) -> Option<&Outcome> {
        let key = Key { round, pair: [*self.ids.get(one)?, *self.ids.get(other)?], game };
        self.matches[..self.settled].binary_search_by_key(&key, |own| own.key).ok().map(|index| &self.matches[index])
    }

    pub fn last_round(&self) -> u32 {
        self.matches.last().map_or(0, |last| last.key.round)
    }
}
