//! Sums results up and rates the characters. The order of the results has no bearing on it.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::AddAssign;

use super::pairing::Format;
use super::results::{Id, Results};
use super::ties::{self, Tie};

const AVERAGE_RATING: f64 = 1500.0;
/// On Elo's scale, this many points more are odds of ten to one.
const RATING_SCALE: f64 = 400.0;
const MOST_ITERATIONS: usize = 10_000;
const TOLERANCE: f64 = 1e-7;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub won: u32,
    pub drawn: u32,
    pub lost: u32,
}

impl Tally {
    pub fn played(self) -> u32 {
        self.won + self.drawn + self.lost
    }

    pub fn points(self) -> f64 {
        f64::from(self.won) + f64::from(self.drawn) / 2.0
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        *self = Self { won: self.won + other.won, drawn: self.drawn + other.drawn, lost: self.lost + other.lost };
    }
}

#[derive(Clone, Debug, Default)]
pub struct Standing {
    pub name: String,
    pub rating: i32,
    pub total: Tally,
    /// The losses that were forfeits.
    pub forfeits: u32,
    /// Against each entrant that it has met, sorted by place in the table.
    pub against: Vec<(Id, Tally)>,
    /// In halves: its points in a Swiss, and how far it came in a knockout.
    pub progress: u32,
}

#[derive(Clone, Debug)]
pub struct Standings {
    /// The best first.
    pub table: Vec<Standing>,
    /// Each reason for a forfeit, and how many matches it ended.
    pub forfeits: BTreeMap<String, u32>,
    pub matches: usize,
    /// The matches that a whole round robin of these characters has besides.
    pub missing: usize,
    pub format: Format,
    /// Of a Swiss or a knockout.
    pub rounds: Vec<Vec<[Contestant; 2]>>,
}

/// One of a tie.
#[derive(Clone, Debug)]
pub struct Contestant {
    pub name: String,
    pub wins: u32,
    pub has_won: bool,
}

impl Standings {
    /// The results are settled.
    pub fn of(results: &Results) -> Self {
        let format = results.terms().map(|terms| terms.format).unwrap_or_default();
        let mut table = tally(results);
        let ties = if format.has_rounds() { ties::by_round(results) } else { Vec::new() };
        let rounds = (1..).zip(ties).map(|(number, ties)| score_round(number, &ties, results, &mut table)).collect();
        // By name first, so that the order in which results were read has no bearing even on the last bit of a rating.
        reorder(&mut table, |own| own.name.clone());
        rate(&mut table);
        reorder(&mut table, |own| Reverse((own.progress, own.rating, own.total.won)));

        let mut counts = vec![0; results.reasons.len() + 1];
        results.matches.iter().for_each(|own| counts[own.forfeit as usize] += 1);
        let forfeits = results.reasons.iter().map(|(reason, &number)| (reason.clone(), counts[number as usize]));
        let games = results.matches.iter().filter(|own| own.key.round == 0).map(|own| own.key.game as usize).max();
        let whole = (table.len() * table.len().saturating_sub(1) / 2).saturating_mul(games.unwrap_or(0));
        let (matches, missing) = (results.matches.len(), whole.saturating_sub(results.matches.len()));
        Self { table, forfeits: forfeits.filter(|(_, count)| *count > 0).collect(), matches, missing, format, rounds }
    }
}

/// By id.
fn tally(results: &Results) -> Vec<Standing> {
    let mut table: Vec<_> =
        results.entrants.iter().map(|known| Standing { name: known.name.clone(), ..Standing::default() }).collect();
    for outcome in &results.matches {
        for [own, other] in [[0, 1], [1, 0]] {
            let (won, lost, opponent) = (outcome.won[own], outcome.won[other], outcome.key.pair[other]);
            let tally = Tally { won: won.into(), drawn: (!won && !lost).into(), lost: lost.into() };
            let own = &mut table[usize::from(outcome.key.pair[own])];
            own.total += tally;
            own.forfeits += u32::from(lost && outcome.forfeit > 0);
            match own.against.binary_search_by_key(&opponent, |&(id, _)| id) {
                Ok(index) => own.against[index].1 += tally,
                Err(index) => own.against.insert(index, (opponent, tally)),
            }
        }
    }
    table
}

fn score_round(number: u32, ties: &[Tie], results: &Results, table: &mut [Standing]) -> Vec<[Contestant; 2]> {
    let Some(terms) = results.terms() else { return Vec::new() };
    let is_swiss = terms.format == Format::Swiss;
    if is_swiss && 2 * ties.len() + 1 == table.len() {
        let rests = |id: &usize| !ties.iter().any(|tie| tie.pair.contains(&(*id as Id)));
        (0..table.len()).find(rests).into_iter().for_each(|id| table[id].progress += 2);
    }
    let score = |tie: &Tie| {
        let winner = tie.winner(terms, results);
        [0, 1].map(|side| {
            let (own, halves) =
                (&mut table[usize::from(tie.pair[side])], winner.map_or(1, |winner| 2 * u32::from(winner == side)));
            own.progress = halves + if is_swiss { own.progress } else { 2 * number };
            Contestant { name: own.name.clone(), wins: tie.wins[side], has_won: winner == Some(side) }
        })
    };
    ties.iter().map(score).collect()
}

/// Sorts the table, and drops whoever has no match in it.
fn reorder<K: Ord>(table: &mut Vec<Standing>, key: impl Fn(&Standing) -> K) {
    let mut places = vec![0; table.len()];
    let mut sorted: Vec<_> = table.drain(..).enumerate().filter(|(_, own)| own.total.played() > 0).collect();
    sorted.sort_by_cached_key(|(_, own)| key(own));
    (0..=Id::MAX).zip(&sorted).for_each(|(place, (old, _))| places[*old] = place);
    for (_, mut own) in sorted {
        own.against.iter_mut().for_each(|(other, _)| *other = places[usize::from(*other)]);
        own.against.sort_unstable_by_key(|&(other, _)| other);
        table.push(own);
    }
}

/// Fits the Bradley-Terry model by Zermelo's iteration. Everyone is granted a draw with an average opponent, which
/// keeps the unbeaten finite.
fn rate(table: &mut [Standing]) {
    let mut strengths = vec![1.0; table.len()];
    for _ in 0..MOST_ITERATIONS {
        let refit = |(own, strength): (&Standing, &f64)| {
            let meetings = own
                .against
                .iter()
                .map(|&(other, tally)| f64::from(tally.played()) / (strength + strengths[usize::from(other)]));
            (own.total.points() + 0.5) / (meetings.sum::<f64>() + 1.0 / (strength + 1.0))
        };
        let mut next: Vec<f64> = table.iter().zip(&strengths).map(refit).collect();
        let mean = libm::exp(next.iter().map(|&strength| libm::log(strength)).sum::<f64>() / next.len() as f64);
        next.iter_mut().for_each(|strength| *strength /= mean);
        let has_settled = next.iter().zip(&strengths).all(|(new, old)| (new / old - 1.0).abs() < TOLERANCE);
        strengths = next;
        if has_settled {
            break;
        }
    }
    for (own, strength) in table.iter_mut().zip(strengths) {
        own.rating = (AVERAGE_RATING + RATING_SCALE * libm::log10(strength)).round() as i32;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ratings(won: u32, lost: u32) -> [i32; 2] {
        let (first, second) = (Tally { won, drawn: 0, lost }, Tally { won: lost, drawn: 0, lost: won });
        let mut table = [(first, 1), (second, 0)].map(|(total, other)| Standing {
            total,
            against: [(other, total)].into(),
            ..Standing::default()
        });
        rate(&mut table);
        table.map(|own| own.rating)
    }

    #[test]
    fn odds_of_ten_to_one_are_400_points() {
        assert_eq!(ratings(100_000, 10_000), [1700, 1300]);
        assert_eq!(ratings(3, 3), [1500, 1500]);
    }

    #[test]
    fn the_unbeaten_have_a_finite_rating() {
        assert!((1600..2000).contains(&ratings(10, 0)[0]));
    }
}
