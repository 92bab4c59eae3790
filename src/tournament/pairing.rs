//! Who meets whom. Entrants are their places in the field.

use std::collections::{HashSet, VecDeque};

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    #[default]
    RoundRobin,
    Swiss,
    Knockout,
    /// Pairs drawn by lot, without end.
    Random,
}

impl Format {
    pub fn is_round_robin(&self) -> bool {
        *self == Self::RoundRobin
    }

    /// Whether each round's pairs follow from the results before it.
    pub fn has_rounds(self) -> bool {
        matches!(self, Self::Swiss | Self::Knockout)
    }
}

/// The lower place first.
pub type Pair = [usize; 2];

pub fn pair(one: usize, other: usize) -> Pair {
    [one.min(other), one.max(other)]
}

/// A tournament in rounds.
pub trait Rounds {
    /// The pairs of the next round, or none if it is over.
    fn pair(&mut self) -> Vec<Pair>;

    /// Takes those pairs' winners, in the same order.
    fn score(&mut self, winners: &[Option<usize>]);
}

/// As few as leave one entrant unbeaten.
pub fn rounds_to_decide(entrants: usize) -> u32 {
    entrants.next_power_of_two().ilog2()
}

/// Everyone plays each round, against someone with as many points whom it has not met.
pub struct Swiss {
    /// As the lots fell.
    order: Vec<usize>,
    /// By entrant, in halves.
    points: Vec<u32>,
    rested: Vec<bool>,
    met: HashSet<Pair>,
    pairs: Vec<Pair>,
    rounds_left: u32,
}

impl Swiss {
    pub fn new(order: Vec<usize>, rounds: u32) -> Self {
        let (points, rested) = (vec![0; order.len()], vec![false; order.len()]);
        Self { order, points, rested, met: HashSet::new(), pairs: Vec::new(), rounds_left: rounds }
    }

    /// For two who are left over and have met: they part the lowest pair with whom both can play.
    fn exchange(&mut self, one: usize, other: usize) -> Pair {
        for earlier in self.pairs.iter_mut().rev() {
            for [first, second] in [*earlier, [earlier[1], earlier[0]]] {
                if !self.met.contains(&pair(first, one)) && !self.met.contains(&pair(second, other)) {
                    *earlier = pair(first, one);
                    return pair(second, other);
                }
            }
        }
        pair(one, other)
    }
}

impl Rounds for Swiss {
    fn pair(&mut self) -> Vec<Pair> {
        let Some(left) = self.rounds_left.checked_sub(1) else { return Vec::new() };
        let mut ranked = self.order.clone();
        ranked.sort_by_key(|&entrant| std::cmp::Reverse(self.points[entrant]));
        if ranked.len() % 2 == 1 {
            // The lowest who has not yet had a bye rests, and that counts as a win.
            let resting = ranked.remove(ranked.iter().rposition(|&entrant| !self.rested[entrant]).unwrap_or(0));
            (self.rested[resting], self.points[resting]) = (true, self.points[resting] + 2);
        }
        let mut waiting = VecDeque::from(ranked);
        (self.rounds_left, self.pairs) = (left, Vec::new());
        while let Some(one) = waiting.pop_front() {
            let stranger = waiting.iter().position(|&other| !self.met.contains(&pair(one, other)));
            let Some(other) = waiting.remove(stranger.unwrap_or(0)) else { break };
            let next = if stranger.is_some() { pair(one, other) } else { self.exchange(one, other) };
            self.pairs.push(next);
        }
        self.met.extend(&self.pairs);
        self.pairs.clone()
    }

    fn score(&mut self, winners: &[Option<usize>]) {
        for (pair, winner) in self.pairs.iter().zip(winners) {
            winner.map_or(*pair, |winner| [winner; 2]).into_iter().for_each(|entrant| self.points[entrant] += 1);
        }
    }
}

/// Neighbours in the bracket meet, and the loser is out.
pub struct Knockout(Vec<Option<usize>>);

impl Knockout {
    /// The byes that fill the bracket are spread evenly over it.
    pub fn new(order: Vec<usize>) -> Self {
        let places = order.len().next_power_of_two() / 2;
        let (byes, mut order) = (2 * places - order.len(), order.into_iter());
        let has_bye = |place: usize| (place + 1) * byes / places > place * byes / places;
        Self((0..places).flat_map(|place| [order.next(), if has_bye(place) { None } else { order.next() }]).collect())
    }
}

impl Rounds for Knockout {
    fn pair(&mut self) -> Vec<Pair> {
        self.0.as_chunks().0.iter().filter_map(|&[one, other]| Some(pair(one?, other?))).collect()
    }

    fn score(&mut self, winners: &[Option<usize>]) {
        let mut winners = winners.iter().copied();
        self.0 =
            self.0.as_chunks().0.iter().map(|&[one, other]| other.map_or(one, |_| winners.next().flatten())).collect();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The lower place always wins.
    fn play(mut rounds: impl Rounds) -> Vec<Vec<Pair>> {
        let round = || {
            let pairs = rounds.pair();
            rounds.score(&pairs.iter().map(|pair| Some(pair[0])).collect::<Vec<_>>());
            Some(pairs).filter(|pairs| !pairs.is_empty())
        };
        std::iter::from_fn(round).collect()
    }

    #[test]
    fn in_a_swiss_nobody_meets_twice_or_rests_twice() {
        for size in 4..70 {
            let rounds = play(Swiss::new((0..size).rev().collect(), rounds_to_decide(size)));
            let pairs = rounds.concat();
            assert_eq!(pairs.iter().collect::<HashSet<_>>().len(), rounds.len() * (size / 2), "{size}");
            let played = |entrant| pairs.iter().filter(|pair| pair.contains(&entrant)).count();
            assert!((0..size).all(|entrant| played(entrant) + 1 >= rounds.len()), "{size}");
        }
    }

    #[test]
    fn in_a_swiss_winners_meet_winners() {
        assert_eq!(play(Swiss::new(vec![0, 3, 1, 2], 2)), [[[0, 3], [1, 2]], [[0, 1], [2, 3]]]);
    }

    #[test]
    fn in_a_knockout_all_but_one_lose_once() {
        for size in 2..70 {
            let rounds = play(Knockout::new((0..size).rev().collect()));
            let mut losers: Vec<_> = rounds.concat().iter().map(|pair| pair[1]).collect();
            losers.sort();
            assert_eq!((losers, rounds.len() as u32), ((1..size).collect(), rounds_to_decide(size)));
        }
    }
}
