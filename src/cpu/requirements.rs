//! Reads from a ChangeState's triggers what a player must do, and have, for it to fire.

use crate::script::commands::{CommandSet, UNKNOWN_COMMAND};
use crate::script::expression::{Clause, Expression};
use crate::script::trigger::Query;
use crate::script::value::{Binary, Comparison};
use crate::script::words::StateType;

/// Conditions that are not understood are taken to hold; the pilot finds out by trying.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Requirements {
    pub commands: CommandSet,
    pub power: i32,
    /// The only state from which it can be done.
    pub state: Option<i32>,
    /// A bit for each state type from which it cannot.
    barred: u8,
}

impl Requirements {
    pub fn allows(&self, state_type: StateType) -> bool {
        self.barred & bit(state_type) == 0
    }

    pub fn bar(&mut self, state_type: StateType) {
        self.barred |= bit(state_type);
    }

    /// With a condition that must hold too.
    pub fn and(mut self, condition: &Expression) -> Self {
        match condition {
            &Expression::Clause(Clause::Command(name), true) if name != UNKNOWN_COMMAND => self.commands.insert(name),
            &Expression::Clause(Clause::StateType(state_type), wanted) => {
                self.barred |= if wanted { !bit(state_type) } else { bit(state_type) }
            }
            // A helper that reads keys sees its root's commands.
            Expression::Redirected(other) if matches!(other.trigger, Expression::Clause(Clause::Command(_), _)) => {
                return self.and(&other.trigger);
            }
            Expression::Binary(Binary::And, parts) => return self.and(&parts[0]).and(&parts[1]),
            Expression::Binary(Binary::Or, parts) => return self.and(&parts[0]).or(self.and(&parts[1])),
            Expression::Cond(parts) | Expression::IfElse(parts) => return self.and(&parts[1]).or(self.and(&parts[2])),
            Expression::Binary(Binary::Compare(comparison), parts) => {
                match (&parts[0], comparison, parts[1].constant()) {
                    (
                        Expression::Query(Query::Power),
                        Comparison::Greater | Comparison::GreaterOrEqual,
                        Some(power),
                    ) => {
                        self.power = self.power.max(power.int());
                    }
                    (Expression::Query(Query::StateNo), Comparison::Equal, Some(state)) => {
                        self.state = Some(state.int())
                    }
                    _ => {}
                }
            }
            _ => {}
        }
        self
    }

    /// What two alternatives have in common, or the first that takes commands if theirs differ.
    pub fn or(self, other: Self) -> Self {
        match self.commands == other.commands {
            true => Self {
                commands: self.commands,
                power: self.power.min(other.power),
                state: self.state.filter(|_| self.state == other.state),
                barred: self.barred & other.barred,
            },
            false if self.commands.is_empty() => other,
            false => self,
        }
    }
}

fn bit(state_type: StateType) -> u8 {
    1 << state_type as u8
}
