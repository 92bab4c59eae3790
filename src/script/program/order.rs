//! In which order to test the terms that must all hold.

use std::cmp::Reverse;

use super::Test;
use super::reading::Reading;
use crate::script::commands::{CommandSet, Commands};
use crate::script::expression::{Clause, Expression};
use crate::script::value::{Binary, Unary};

/// This bounds the work of compiling.
const MOST_STREAKS: usize = 24;
/// A term that so many controllers in a row need is tested before its equals: if false, it rules them all out.
const LONG_STREAK: u32 = 3;

pub struct Order<'a> {
    /// The commands that are true for as long as a key is down.
    holds: CommandSet,
    /// The terms that the next controllers begin with, and about how many of them do.
    streaks: Vec<(&'a Expression, u32)>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    /// It is nearly always false, and those that follow each other are tested at once.
    Command,
    Shared(Reverse<u32>),
    Hold,
    AtHand,
    Searched,
    Evaluated,
}

impl<'a> Order<'a> {
    pub fn new(commands: &Commands) -> Self {
        let mut holds = CommandSet::default();
        commands.lone_holds.iter().for_each(|&(_, index)| holds.insert(commands.definitions[index].name));
        Self { holds, streaks: Vec::new() }
    }

    /// Notes the terms that one more controller begins with, going from the last to the first.
    pub fn count(&mut self, terms: &[&'a Expression]) {
        let terms = &terms[..terms.len().min(MOST_STREAKS)];
        self.streaks.retain_mut(|(term, count)| {
            *count = if terms.contains(term) { *count + 1 } else { *count / 2 };
            *count > 0
        });
        for &term in terms {
            if self.streaks.len() < MOST_STREAKS && self.streaks.iter().all(|(known, _)| *known != term) {
                self.streaks.push((term, 1));
            }
        }
    }

    /// Puts the one to test first at the end.
    pub fn sort(&self, terms: &mut [&Expression]) {
        terms.sort_by_cached_key(|&term| {
            let streak = self.streaks.iter().find(|&&(known, count)| count >= LONG_STREAK && known == term);
            Reverse(match (self.rank(term), streak) {
                (Rank::Hold | Rank::AtHand | Rank::Searched, Some(&(_, count))) => Rank::Shared(Reverse(count)),
                (rank, _) => rank,
            })
        });
    }

    fn rank(&self, term: &Expression) -> Rank {
        let dearest = |parts: &[Expression]| parts.iter().map(|part| self.rank(part)).fold(Rank::Command, Rank::max);
        match term {
            Expression::Clause(Clause::Command(name), true) if self.holds.contains(*name) => Rank::Hold,
            Expression::Clause(Clause::Command(_), true) => Rank::Command,
            Expression::Binary(Binary::Or, parts) => dearest(&parts[..]),
            Expression::Binary(Binary::And, parts) => dearest(&parts[..]).max(Rank::AtHand),
            Expression::Binary(Binary::Compare(_), parts) if parts[1].constant().is_some() => dearest(&parts[..]),
            Expression::Interval(_, parts) => dearest(&parts[..]),
            Expression::Unary(Unary::Not, operand) => self.rank(operand).max(Rank::AtHand),
            Expression::Number(_) => Rank::AtHand,
            _ => match Reading::of(term).or_else(|| Some(Reading::of_clause(term)?.0)) {
                Some(reading) if reading.elsewhere().is_some() => Rank::Searched,
                Some(Reading { test: Test::NumHelper(_) | Test::Count(..) | Test::AnimElemTime(_), .. }) => {
                    Rank::Searched
                }
                Some(_) => Rank::AtHand,
                None => Rank::Evaluated,
            },
        }
    }
}
