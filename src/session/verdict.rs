//! How a match ended.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::fight::Fight;
use crate::fight::round::Ending;
use crate::fight::world::setup::Setup;
use crate::fight::world::slot::Side;

/// How a match ended. Sides are 1 and 2, and 0 is neither.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Verdict {
    /// The winning side, or 0 for a draw.
    pub winner: u8,
    /// Every round that was decided.
    pub rounds: Vec<RoundVerdict>,
    /// The ticks played.
    pub ticks: u32,
    /// Why the match was not played to its end.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub forfeit: Option<String>,
}

/// How a round ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RoundVerdict {
    /// The winning side, or 0 for a draw.
    pub winner: u8,
    /// False if time ran out.
    pub ko: bool,
    /// The life left to each side.
    pub life: [i32; 2],
    /// The tick on which it was decided.
    pub tick: u32,
}

/// Why a match cannot go on.
pub struct Forfeit {
    /// Whether each side is to blame. If both are, or neither, it is a draw.
    pub blamed: [bool; 2],
    pub reason: String,
}

pub fn side_number(side: Option<Side>) -> u8 {
    side.map_or(0, |side| side.number() as u8)
}

impl Forfeit {
    /// The fault that stopped the match, if one did.
    pub fn of_fault(fight: &Fight) -> Option<Self> {
        let fault = fight.world.fault?;
        let entrant = &fight.setup.entrants[fault.entrant];
        let reason = format!("{} {}", entrant.character.name(), fault.kind);
        Some(Self { blamed: Side::BOTH.map(|side| side == entrant.side), reason })
    }
}

impl From<Forfeit> for Verdict {
    fn from(Forfeit { blamed, reason }: Forfeit) -> Self {
        let winner = side_number(Side::with_more(blamed).map(Side::other));
        Self { winner, forfeit: Some(reason), ..Self::default() }
    }
}

impl Verdict {
    /// Of a match that is over.
    pub(crate) fn of(fight: &Fight) -> Self {
        Forfeit::of_fault(fight).map_or_else(|| Self::so_far(fight), |forfeit| Self::forfeited(fight, forfeit))
    }

    pub(super) fn forfeited(fight: &Fight, forfeit: Forfeit) -> Self {
        let Self { rounds, ticks, .. } = Self::so_far(fight);
        Self { rounds, ticks, ..forfeit.into() }
    }

    fn so_far(fight: &Fight) -> Self {
        let round = &fight.world.round;
        let rounds = round.results.iter().map(|result| RoundVerdict {
            winner: side_number(result.winner),
            ko: result.ending == Ending::KnockOut,
            life: result.life,
            tick: result.tick as u32,
        });
        let ticks = fight.world.time as u32;
        Self { winner: side_number(round.leader()), rounds: rounds.collect(), ticks, forfeit: None }
    }

    /// A line for each round and one for the match, given each side's name.
    pub(crate) fn report<'a>(&'a self, names: &'a [String; 2]) -> impl fmt::Display + 'a {
        let outcome = move |winner: u8| match names.get(usize::from(winner).wrapping_sub(1)) {
            Some(name) => format!("{name} (p{winner}) wins"),
            None => "Draw".into(),
        };
        fmt::from_fn(move |out| {
            for (number, round) in (1..).zip(&self.rounds) {
                let (how, [left, right]) = (if round.ko { "by K.O." } else { "on time" }, round.life);
                writeln!(out, "Round {number}: {} {how}, life {left} to {right}", outcome(round.winner))?;
            }
            let sides = if self.winner == 2 { [2, 1] } else { [1, 2] };
            let [won, lost] = sides.map(|side| self.rounds.iter().filter(|round| round.winner == side).count());
            match &self.forfeit {
                Some(reason) => writeln!(out, "{} by forfeit on tick {}: {reason}", outcome(self.winner), self.ticks),
                None => writeln!(out, "{} {won}-{lost} after {} ticks", outcome(self.winner), self.ticks),
            }
        })
    }
}

/// Each side's name: its members', joined.
pub fn team_names(setup: &Setup) -> [String; 2] {
    Side::BOTH
        .map(|side| setup.team(side).map(|entrant| setup.character(entrant).name()).collect::<Vec<_>>().join(" & "))
}
