//! Tournaments: playing their matches on several threads, keeping the results, and summing them up.

pub mod again;
mod field;
pub mod ledger;
pub mod lines;
pub mod merge;
pub mod pairing;
pub mod record;
pub mod report;
pub mod results;
pub mod schedule;
pub mod standings;
pub mod terms;
#[cfg(test)]
pub mod tests;
mod ties;

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZero;
use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};

use self::field::{Changed, Field};
use self::ledger::Ledger;
use self::pairing::{Format, Pair};
use self::record::{Content, Record};
use self::results::Results;
use self::schedule::{Fixture, Shard};
use self::terms::{Draw, Terms};
use crate::fight::world::setup::Setup;
use crate::format::problem::LoadError;
use crate::script::stage::Stage;
use crate::session::bout::Bout;
use crate::session::game::Game;
use crate::session::roster::Roster;
use crate::session::verdict::{Forfeit, Verdict};

/// As the main thread has, so that an expression that `match` can load loads here too.
pub const STACK_BYTES: usize = 8 << 20;
/// How many fixtures are listed at a time.
const BATCH: usize = 4096;

pub struct Tournament {
    game: Game,
    stage: Arc<Stage>,
    field: Field,
    terms: Terms,
    plan: Plan,
}

/// How much of a tournament a run plays, and how.
pub struct Plan {
    /// For each pair.
    pub games: u32,
    pub swiss_rounds: Option<u32>,
    pub shard: Shard,
    pub jobs: NonZero<usize>,
    /// Whether each match comes with its `setup`.
    pub is_shown: bool,
}

/// A match whose result is about to be kept.
#[derive(Clone)]
pub struct Played {
    pub record: Record,
    /// To play it again, unless someone did not load.
    pub setup: Option<Setup>,
}

/// Is told of each match in turn, and may end the run before its result is kept.
pub type Audience<'a> = &'a mut dyn FnMut(&Played) -> ControlFlow<()>;

impl Tournament {
    pub fn new(
        game: Game,
        stage: Arc<Stage>,
        roster: &Roster,
        mut terms: Terms,
        plan: Plan,
        earlier: &Results,
    ) -> Result<Self, String> {
        let field = Field::new(roster, earlier)?;
        if field.names.len() < 2 {
            return Err(format!("a tournament needs two characters, and this has {}", field.names.len()));
        }
        terms.draw = terms.format.has_rounds().then(|| Draw { games: plan.games, entrants: terms::fold(&field.names) });
        Ok(Self { game, stage, field, terms, plan })
    }

    fn size(&self) -> usize {
        self.field.names.len()
    }

    fn names(&self, pair: Pair) -> [&str; 2] {
        pair.map(|index| &*self.field.names[index])
    }

    /// How many of its matches these results have, or why they cannot be carried on.
    pub fn already_played(&self, earlier: &Results) -> Result<usize, String> {
        match earlier.terms() {
            Some(terms) if terms.format == self.terms.format && terms.draw != self.terms.draw => {
                return Err("holds results of other entrants or --games, on which the pairings rest".into());
            }
            Some(terms) if !terms.agree_with(&self.terms) => {
                return Err("holds results of other settings, rules or stage".into());
            }
            _ => {}
        }
        for known in &earlier.entrants {
            let Some(((then, _), index)) = known.checksum.as_ref().zip(self.field.index_of(&known.name)) else {
                continue;
            };
            if !matches!(self.field.load(index, &self.game), Ok(Ok(team)) if team.content.checksum == *then) {
                return Err(format!("holds results of {}, whose files have changed since", known.name));
            }
        }
        Ok(match self.terms.format {
            Format::RoundRobin => self.round_robin().filter(|fixture| !self.is_due(fixture, earlier)).count(),
            _ => earlier.matches.len(),
        })
    }

    /// Plays what is due, and leaves in `results` those of this tournament. Gives the names of the entrants whose files
    /// changed meanwhile; their matches wait for another run.
    pub fn run(
        &self,
        results: &mut Results,
        mut ledger: Option<Ledger>,
        audience: Audience,
    ) -> Result<BTreeSet<&str>, LoadError> {
        ledger.iter_mut().try_for_each(Ledger::mend)?;
        let (mut changed, mut round_robin, mut random) =
            (BTreeSet::new(), self.round_robin(), self.random_pairs(results.last_round()));
        loop {
            let due: Vec<_> = match self.terms.format {
                Format::RoundRobin => {
                    round_robin.by_ref().filter(|own| self.is_due(own, results)).take(BATCH).collect()
                }
                Format::Random if changed.len() + 1 < self.size() => random.by_ref().take(BATCH).collect(),
                Format::Swiss | Format::Knockout if changed.is_empty() => {
                    results.settle();
                    self.next_in_rounds(results)
                }
                _ => Vec::new(),
            };
            let flow = self.play(&due, |played| {
                match played {
                    Err(index) => _ = changed.insert(&*self.field.names[index]),
                    Ok(played) if audience(&played).is_break() => return Ok(ControlFlow::Break(())),
                    Ok(Played { record, .. }) => {
                        results.add_new(&record)?;
                        ledger.as_mut().map(|ledger| ledger.append(record)).transpose()?;
                    }
                }
                Ok(ControlFlow::Continue(()))
            })?;
            if due.is_empty() || flow.is_break() {
                break;
            }
        }
        let is_entered: Vec<_> =
            results.entrants.iter().map(|known| self.field.index_of(&known.name).is_some()).collect();
        results.matches.retain(|own| {
            own.key.round > 0
                || own.key.game <= self.plan.games && own.key.pair.iter().all(|&id| is_entered[usize::from(id)])
        });
        results.settle();
        Ok(changed)
    }

    /// Hands the matches over in the fixtures' order, however many threads play them.
    fn play(
        &self,
        fixtures: &[Fixture],
        mut keep: impl FnMut(Result<Played, usize>) -> Result<ControlFlow<()>, LoadError>,
    ) -> Result<ControlFlow<()>, LoadError> {
        let next = AtomicUsize::new(0);
        std::thread::scope(|scope| {
            // A show takes its time over each match, and those that wait hold their characters.
            let (sender, receiver) = mpsc::sync_channel(self.plan.jobs.get());
            for sender in std::iter::repeat_n(sender, self.plan.jobs.get().min(fixtures.len())) {
                let next = &next;
                let work = move || {
                    let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                    let mut played = indices.map_while(|index| Some((index, self.play_one(*fixtures.get(index)?))));
                    played.try_for_each(|result| sender.send(result).ok())
                };
                let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
                thread.spawn_scoped(scope, work).map_err(|error| LoadError::in_file("--jobs", error))?;
            }
            let (mut early, mut due) = (BTreeMap::new(), 0);
            for (index, played) in receiver {
                early.insert(index, played);
                while let Some(played) = early.remove(&due) {
                    if keep(played)?.is_break() {
                        return Ok(ControlFlow::Break(()));
                    }
                    due += 1;
                }
            }
            Ok(ControlFlow::Continue(()))
        })
    }

    /// The error is an entrant that has changed.
    fn play_one(&self, fixture: Fixture) -> Result<Played, usize> {
        let load = |index| self.field.load(index, &self.game).map_err(|Changed| index);
        let (names, [left, right]) = (self.names(fixture.players()), fixture.players());
        let (loaded, mut shown) = ([load(left)?, load(right)?], None);
        let verdict = match &loaded {
            [Ok(left), Ok(right)] => {
                let seed = self.terms.seed_of(fixture.round, names, fixture.game);
                let setup = self.terms.setup(&self.game, [left, right], self.stage.clone(), seed);
                let played = panic::catch_unwind(AssertUnwindSafe(|| Bout::new(setup.clone()).play_out()));
                shown = (self.plan.is_shown && played.is_ok()).then_some(setup);
                played
                    .unwrap_or_else(|_| Forfeit { blamed: [false; 2], reason: "statedef itself failed".into() }.into())
            }
            _ => {
                let failures = names.iter().zip(&loaded).filter_map(|(name, own)| Some((name, own.as_ref().err()?)));
                let reasons: Vec<_> = failures.map(|(name, error)| format!("{name} does not load: {error}")).collect();
                Verdict::from(Forfeit { blamed: loaded.each_ref().map(Result::is_err), reason: reasons.join("; ") })
            }
        };
        let content = loaded.map(|own| own.map_or_else(|_| Content::default(), |team| team.content));
        let record = Record::new(names, [fixture.round, fixture.game], verdict, content, self.terms.clone());
        Ok(Played { record, setup: shown })
    }
}
