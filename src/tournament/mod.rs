//! A round robin: who meets whom, and playing those matches on several threads.

mod field;
pub mod ledger;
pub mod record;
pub mod report;
pub mod standings;

use std::collections::{BTreeMap, HashSet};
use std::num::NonZero;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};

use self::field::Field;
use self::record::{Record, Terms};
use crate::format::problem::LoadError;
use crate::script::stage::Stage;
use crate::session::bout::Bout;
use crate::session::game::Game;
use crate::session::roster::Roster;
use crate::session::verdict::{Forfeit, Verdict};

/// As the main thread has, so that an expression that `match` can load loads here too.
const STACK_BYTES: usize = 8 << 20;

pub struct Tournament {
    game: Game,
    stage: Arc<Stage>,
    field: Field,
    terms: Terms,
    /// For each pair.
    games: u32,
}

/// A match to play.
#[derive(Clone, Copy, Debug)]
pub struct Fixture {
    /// p1 and p2, by their place in the field.
    players: [usize; 2],
    /// Which of the pair's games it is, from 1.
    game: u32,
}

/// One of `count` equal shares of the matches, from 1.
#[derive(Clone, Copy, Debug)]
pub struct Shard {
    pub index: usize,
    pub count: usize,
}

impl Tournament {
    pub fn new(game: Game, stage: Arc<Stage>, roster: &Roster, terms: Terms, games: u32) -> Self {
        Self { field: Field::new(roster), game, stage, terms, games }
    }

    pub fn size(&self) -> usize {
        self.field.names.len()
    }

    /// Sides alternate within a pair, and from pair to pair, so that everyone is p1 equally often.
    pub fn fixtures(&self, shard: Shard) -> impl Iterator<Item = Fixture> {
        let pairs = (0..self.size()).flat_map(|one| (one + 1..self.size()).map(move |other| (one, other)));
        let all = pairs.flat_map(|(one, other)| {
            let sides =
                move |game| if (one + other + game as usize).is_multiple_of(2) { [one, other] } else { [other, one] };
            (1..=self.games).map(move |game| Fixture { players: sides(game), game })
        });
        all.skip(shard.index - 1).step_by(shard.count)
    }

    /// Whether an earlier result belongs to this tournament.
    pub fn includes(&self, record: &Record) -> bool {
        record.game <= self.games && record.names().iter().all(|name| self.field.index_of(name).is_some())
    }

    /// The fixtures that have no result yet, or why these results cannot be carried on.
    pub fn remaining(&self, shard: Shard, earlier: &[Record]) -> Result<Vec<Fixture>, String> {
        if earlier.iter().any(|record| !record.terms.agree_with(&self.terms)) {
            return Err("holds results of other settings, rules or stage".into());
        }
        let played: BTreeMap<_, _> =
            earlier.iter().flat_map(|record| record.names().into_iter().zip(&record.content)).collect();
        for (name, then) in played {
            let now = self.field.index_of(name).map(|index| record::content(&self.field.load(index, &self.game)));
            if now.is_some_and(|now| now.checksum != then.checksum) {
                return Err(format!("holds results of {name}, whose files have changed since"));
            }
        }
        let done: HashSet<_> = earlier.iter().map(Record::key).collect();
        let is_due = |fixture: &Fixture| !done.contains(&record::key(self.names(fixture), fixture.game));
        Ok(self.fixtures(shard).filter(is_due).collect())
    }

    /// Hands over the results in the fixtures' order, however many threads play them, until `keep` fails.
    pub fn play(
        &self,
        fixtures: &[Fixture],
        jobs: NonZero<usize>,
        mut keep: impl FnMut(Record) -> Result<(), LoadError>,
    ) -> Result<(), LoadError> {
        let next = AtomicUsize::new(0);
        std::thread::scope(|scope| {
            let (sender, receiver) = mpsc::channel();
            for sender in std::iter::repeat_n(sender, jobs.get().min(fixtures.len())) {
                let next = &next;
                let work = move || {
                    let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                    let mut played = indices.map_while(|index| Some((index, self.play_one(fixtures.get(index)?))));
                    played.try_for_each(|result| sender.send(result).ok())
                };
                let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
                thread.spawn_scoped(scope, work).map_err(|error| LoadError::in_file("--jobs", error))?;
            }
            let (mut early, mut due) = (BTreeMap::new(), 0);
            for (index, record) in receiver {
                early.insert(index, record);
                while let Some(record) = early.remove(&due) {
                    keep(record)?;
                    due += 1;
                }
            }
            Ok(())
        })
    }

    fn names(&self, fixture: &Fixture) -> [&str; 2] {
        fixture.players.map(|index| &*self.field.names[index])
    }

    fn play_one(&self, fixture: &Fixture) -> Record {
        let (names, loaded) = (self.names(fixture), fixture.players.map(|index| self.field.load(index, &self.game)));
        let seed = self.terms.seed_of(names, fixture.game);
        let verdict = match &loaded {
            [Ok(left), Ok(right)] => {
                let setup = self.terms.setup(&self.game, [left.clone(), right.clone()], self.stage.clone(), seed);
                let played = panic::catch_unwind(AssertUnwindSafe(|| Bout::new(setup).play_out(|_, _| {})));
                played
                    .unwrap_or_else(|_| Forfeit { blamed: [false; 2], reason: "statedef itself failed".into() }.into())
            }
            _ => {
                let failures = names.iter().zip(&loaded).filter_map(|(name, own)| Some((name, own.as_ref().err()?)));
                let reasons: Vec<_> = failures.map(|(name, error)| format!("{name} does not load: {error}")).collect();
                Verdict::from(Forfeit { blamed: loaded.each_ref().map(Result::is_err), reason: reasons.join("; ") })
            }
        };
        Record::new(names, fixture.game, seed, verdict, loaded.each_ref().map(record::content), self.terms.clone())
    }
}
