//! Which matches are due. That follows from the results alone, so a run carries on wherever it was stopped.

use super::Tournament;
use super::pairing::{Format, Knockout, Pair, Rounds, Swiss, pair, rounds_to_decide};
use super::results::Results;
use super::ties::{MOST_DECIDERS, Tie};
use crate::cpu::Dice;

/// A match to play.
#[derive(Clone, Copy, Debug)]
pub struct Fixture {
    /// From 1, or 0 in a round robin.
    pub round: u32,
    pub pair: Pair,
    /// Which of the pair's games it is, from 1.
    pub game: u32,
}

/// One of `count` equal shares of a round robin, from 1.
#[derive(Clone, Copy, Debug)]
pub struct Shard {
    pub index: usize,
    pub count: usize,
}

impl Fixture {
    /// p1 and p2. Sides alternate within a pair, and from pair to pair, so that everyone is p1 equally often.
    pub fn players(self) -> [usize; 2] {
        let [one, other] = self.pair;
        if (one + other + self.round as usize + self.game as usize).is_multiple_of(2) {
            [one, other]
        } else {
            [other, one]
        }
    }
}

impl Tournament {
    /// How many matches it has, without deciders, unless that is more than `most` or it never ends.
    pub fn length(&self, most: usize) -> Option<usize> {
        let ties = match self.terms.format {
            Format::RoundRobin => {
                return Some(self.round_robin().take(most + 1).count()).filter(|&count| count <= most);
            }
            Format::Swiss => (self.size() / 2).saturating_mul(self.swiss_rounds() as usize),
            Format::Knockout => self.size() - 1,
            Format::Random => return None,
        };
        ties.checked_mul(self.plan.games as usize).filter(|&count| count <= most)
    }

    pub(super) fn round_robin(&self) -> impl Iterator<Item = Fixture> {
        let pairs = (0..self.size()).flat_map(|one| (one + 1..self.size()).map(move |other| [one, other]));
        let all = pairs.flat_map(|pair| (1..=self.plan.games).map(move |game| Fixture { round: 0, pair, game }));
        all.skip(self.plan.shard.index - 1).step_by(self.plan.shard.count)
    }

    /// Each match is a round of its own.
    pub(super) fn random_pairs(&self, last_round: u32) -> impl Iterator<Item = Fixture> {
        (last_round..u32::MAX).map(|round| {
            let (mut dice, size) = (self.dice(&round.to_string()), self.size() as u32);
            let (one, step) = (dice.below(size), 1 + dice.below(size - 1));
            Fixture { round: round + 1, pair: pair(one as usize, ((one + step) % size) as usize), game: 1 }
        })
    }

    /// What must be played before anything more is known of a Swiss or a knockout.
    pub(super) fn next_in_rounds(&self, results: &Results) -> Vec<Fixture> {
        let mut order: Vec<_> = (0..self.size()).collect();
        order.sort_by_cached_key(|&index| self.dice(&self.field.names[index]).below(u32::MAX));
        let mut rounds: Box<dyn Rounds> = match self.terms.format {
            Format::Swiss => Box::new(Swiss::new(order, self.swiss_rounds())),
            _ => Box::new(Knockout::new(order)),
        };
        for round in 1.. {
            let pairs = rounds.pair();
            let games =
                pairs.iter().flat_map(|&pair| (1..=self.plan.games).map(move |game| Fixture { round, pair, game }));
            let due: Vec<_> = games.filter(|fixture| self.is_due(fixture, results)).collect();
            if pairs.is_empty() || !due.is_empty() {
                return due;
            }
            let ties = pairs.iter().map(|&pair| {
                let games =
                    (1..=self.plan.games + MOST_DECIDERS).map_while(|game| results.find(round, self.names(pair), game));
                (pair, Tie::of(games))
            });
            let winners: Vec<_> =
                ties.clone().map(|(pair, tie)| Some(pair[tie.winner(&self.terms, results)?])).collect();
            let level =
                ties.zip(&winners).filter(|(_, winner)| winner.is_none() && self.terms.format == Format::Knockout);
            let mut deciders: Vec<_> =
                level.map(|((pair, tie), _)| Fixture { round, pair, game: tie.games + 1 }).collect();
            // All first deciders come before any second one, wherever a run was stopped.
            if let Some(game) = deciders.iter().map(|fixture| fixture.game).min() {
                deciders.retain(|fixture| fixture.game == game);
                return deciders;
            }
            rounds.score(&winners);
        }
        Vec::new()
    }

    /// Whether it has no result, or was forfeited by someone who now loads and no later round rests on that.
    pub(super) fn is_due(&self, fixture: &Fixture, results: &Results) -> bool {
        results.find(fixture.round, self.names(fixture.pair), fixture.game).is_none_or(|earlier| {
            let loads = |index| matches!(self.field.load(index, &self.game), Ok(Ok(_)));
            let is_mended = |(index, absent): (usize, bool)| absent && loads(index);
            fixture.round == results.last_round() && fixture.pair.into_iter().zip(earlier.absent).any(is_mended)
        })
    }

    fn swiss_rounds(&self) -> u32 {
        self.plan.swiss_rounds.unwrap_or(rounds_to_decide(self.size()))
    }

    fn dice(&self, words: &str) -> Dice {
        Dice(self.terms.lot(words).into())
    }
}
