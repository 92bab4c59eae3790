//! Sums results up and rates the characters. The order of the results has no bearing on it.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::AddAssign;

use super::record::Record;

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
    /// Against each character that it has met, by place in the table.
    pub against: BTreeMap<usize, Tally>,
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
}

impl Standings {
    pub fn of(records: &[Record]) -> Self {
        let names: Vec<_> = records.iter().flat_map(Record::names).collect::<BTreeSet<_>>().into_iter().collect();
        let blank = |name: &&str| Standing { name: (*name).into(), ..Standing::default() };
        let (mut table, mut forfeits): (Vec<_>, _) = (names.iter().map(blank).collect(), BTreeMap::new());
        for record in records {
            let (players, verdict) =
                (record.names().map(|name| names.partition_point(|own| *own < name)), &record.verdict);
            for side in 0..2 {
                let (won, lost) = (usize::from(verdict.winner) == 1 + side, usize::from(verdict.winner) == 2 - side);
                let tally = Tally { won: won.into(), drawn: (!won && !lost).into(), lost: lost.into() };
                let own = &mut table[players[side]];
                own.total += tally;
                *own.against.entry(players[1 - side]).or_default() += tally;
                own.forfeits += u32::from(lost && verdict.forfeit.is_some());
            }
            verdict.forfeit.iter().for_each(|reason| *forfeits.entry(reason.clone()).or_default() += 1);
        }
        rate(&mut table);

        let mut ranking: Vec<_> = (0..table.len()).collect();
        ranking.sort_by_key(|&index| std::cmp::Reverse((table[index].rating, table[index].total.won)));
        let ranks: BTreeMap<_, _> = ranking.iter().copied().zip(0..).collect();
        let ranked = |&index: &usize| {
            let own = &table[index];
            Standing {
                against: own.against.iter().map(|(other, &tally)| (ranks[other], tally)).collect(),
                ..own.clone()
            }
        };
        let games = records.iter().map(|record| record.game as usize).max().unwrap_or(0);
        let whole = (names.len() * names.len().saturating_sub(1) / 2).saturating_mul(games);
        let (matches, missing) = (records.len(), whole.saturating_sub(records.len()));
        Self { table: ranking.iter().map(ranked).collect(), forfeits, matches, missing }
    }
}

/// Fits the Bradley-Terry model by Zermelo's iteration. Everyone is granted a draw with an average opponent, which
/// keeps the unbeaten finite.
fn rate(table: &mut [Standing]) {
    let mut strengths = vec![1.0; table.len()];
    for _ in 0..MOST_ITERATIONS {
        let refit = |(own, strength): (&Standing, &f64)| {
            let meetings =
                own.against.iter().map(|(&other, tally)| f64::from(tally.played()) / (strength + strengths[other]));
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
