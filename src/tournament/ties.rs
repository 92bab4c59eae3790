//! The ties of a Swiss or a knockout: all the games of one pair in one round.

use super::pairing::Format;
use super::results::{Id, Outcome, Results};
use super::terms::Terms;

/// A level tie in a knockout goes on for at most this many games, and is then settled by lot.
pub const MOST_DECIDERS: u32 = 5;

#[derive(Clone, Copy, Debug)]
pub struct Tie {
    /// In the order of their names.
    pub pair: [Id; 2],
    pub wins: [u32; 2],
    pub games: u32,
}

impl Tie {
    pub fn of<'a>(games: impl IntoIterator<Item = &'a Outcome>) -> Self {
        games.into_iter().fold(Self { pair: [0; 2], wins: [0; 2], games: 0 }, |tie, game| Self {
            pair: game.key.pair,
            wins: [0, 1].map(|side| tie.wins[side] + u32::from(game.won[side])),
            games: tie.games + 1,
        })
    }

    /// Which of the pair has won it, unless it is drawn or not over.
    pub fn winner(self, terms: &Terms, results: &Results) -> Option<usize> {
        let extra = self.games.checked_sub(terms.draw.as_ref()?.games)?;
        match self.wins {
            [one, other] if one != other => Some((other > one).into()),
            _ if terms.format == Format::Knockout && extra >= MOST_DECIDERS => {
                Some(terms.lot(&self.pair.map(|id| results.name(id)).join("\n")) as usize % 2)
            }
            _ => None,
        }
    }
}

/// The ties of each round, in the order in which they were played. The results are settled.
pub fn by_round(results: &Results) -> Vec<Vec<Tie>> {
    let round = |matches: &[Outcome]| {
        let mut ties: Vec<_> = matches.chunk_by(|one, next| one.key.pair == next.key.pair).collect();
        ties.sort_by_key(|games| (games[0].source, games[0].spot.offset));
        ties.into_iter().map(Tie::of).collect()
    };
    results.matches.chunk_by(|one, next| one.key.round == next.key.round).map(round).collect()
}
