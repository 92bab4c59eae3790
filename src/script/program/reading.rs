//! Finds the triggers that a step can read by itself, and the comparisons that are tests of a range.

use super::{Argument, Elsewhere, Range, Test};
use crate::script::expression::{Clause, Clock, Expression, Interval, Redirected, TimeTest, Timed};
use crate::script::trigger::{Bank, Counter, Function, Query, Redirect};
use crate::script::value::{Binary, Comparison, Value};

/// A test of the running actor, or of another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Reading {
    pub test: Test,
    redirect: Option<(Redirect, Argument)>,
}

/// It holds for a value in the range, or else for any other.
#[derive(Clone, Copy)]
pub struct Question {
    pub range: Range,
    pub is_negated: bool,
}

impl Reading {
    /// If the expression's value is that of a reading.
    pub fn of(expression: &Expression) -> Option<Self> {
        let (trigger, redirect) = without_redirect(expression)?;
        Some(Self { test: test_of(trigger)?, redirect })
    }

    /// If the expression is a trigger with a comparison of its own, such as `StateType != A`.
    pub fn of_clause(expression: &Expression) -> Option<(Self, Question)> {
        let (trigger, redirect) = without_redirect(expression)?;
        let (test, question, holds_for_bottom) = match trigger {
            Expression::Clause(clause, wanted) => {
                let (test, number) = test_of_clause(clause)?;
                (test, Question { range: Range::only(number), is_negated: !wanted }, false)
            }
            Expression::Timed(timed) => test_of_timed(timed)?,
            _ => return None,
        };
        // A redirect that fails is always false.
        let range = question.range.with_bottom(holds_for_bottom != question.is_negated);
        (redirect.is_none() || !holds_for_bottom).then_some((Self { test, redirect }, Question { range, ..question }))
    }

    /// If it compares a name: the digests for which the names may be the same, and whether it wants them so.
    pub fn of_name(expression: &Expression) -> Option<(Self, Range, bool)> {
        let (Expression::Clause(Clause::Name(query, name), wanted), redirect) = without_redirect(expression)? else {
            return None;
        };
        Some((Self { test: Test::Name(*query), redirect }, Range::only(name.hash.digest()).with_bottom(true), *wanted))
    }

    pub fn elsewhere(self) -> Option<Elsewhere> {
        self.redirect.map(|(redirect, argument)| Elsewhere { redirect, argument, reading: self.test })
    }

    pub fn may_be_bottom(self) -> bool {
        self.redirect.is_some() || self.test.may_give_bottom()
    }

    pub fn depends_on(self, is_changed: impl Fn(u8) -> bool) -> bool {
        matches!(self.test, Test::Variable(index) if is_changed(index))
            || matches!(self.redirect, Some((_, Argument::Variable(index))) if is_changed(index))
    }
}

impl Question {
    /// Any expression as a question about a part of it, or else about all of it.
    pub fn of(expression: &Expression) -> (&Expression, Self) {
        match expression {
            Expression::Binary(Binary::Compare(comparison), parts)
                if let Some(question) = Self::comparing(*comparison, &parts[1]) =>
            {
                (&parts[0], question)
            }
            Expression::Interval(interval, parts) if let Some(question) = Self::within(*interval, &parts[1..]) => {
                (&parts[0], question)
            }
            _ => (expression, Self { range: Range::only(0), is_negated: true }),
        }
    }

    fn comparing(comparison: Comparison, number: &Expression) -> Option<Self> {
        Some(Self {
            range: Range::comparing(comparison, exact(number)?),
            is_negated: comparison == Comparison::NotEqual,
        })
    }

    fn within(interval: Interval, ends: &[Expression]) -> Option<Self> {
        let range = Range::between([exact(&ends[0])?, exact(&ends[1])?], interval.closed);
        Some(Self { range: range.with_bottom(!interval.inside), is_negated: !interval.inside })
    }
}

/// Its place among an actor's integers.
pub fn variable(bank: Bank, index: &Expression) -> Option<u8> {
    let index = integer(index).map(|index| index as usize).filter(|&index| index < bank.size())?;
    match bank {
        Bank::Var => Some(index as u8),
        Bank::SysVar => Some((Bank::Var.size() + index) as u8),
        Bank::FVar | Bank::SysFVar => None,
    }
}

pub fn integer(expression: &Expression) -> Option<i32> {
    if let Some(Value::Int(number)) = expression.constant() { Some(number) } else { None }
}

/// A number small enough to compare alike as an integer, in 32 bits and in 64.
fn exact(expression: &Expression) -> Option<f64> {
    let number = expression.constant().filter(|&value| value != Value::Bottom)?.float();
    (number.abs() < 16_777_216.0).then_some(number.into())
}

fn without_redirect(expression: &Expression) -> Option<(&Expression, Option<(Redirect, Argument)>)> {
    let Expression::Redirected(redirected) = expression else { return Some((expression, None)) };
    let Redirected { redirect, argument, trigger } = &**redirected;
    let argument = match argument {
        None => Argument::Fixed(None),
        Some(Expression::Variable(bank, index)) => Argument::Variable(variable(*bank, index)?),
        Some(number) => Argument::Fixed(Some(number.constant()?.int())),
    };
    Some((trigger, Some((*redirect, argument))))
}

fn test_of(trigger: &Expression) -> Option<Test> {
    Some(match trigger {
        Expression::Query(Query::StateNo) => Test::StateNo,
        Expression::Query(Query::Time | Query::StateTime) => Test::Time,
        Expression::Query(Query::Ctrl) => Test::Ctrl,
        Expression::Query(Query::RoundState) => Test::RoundState,
        Expression::Query(Query::P2StateNo) => Test::P2StateNo,
        Expression::Query(query) if query.is_plain_integer() => Test::Query(*query),
        Expression::Variable(bank, index) => Test::Variable(variable(*bank, index)?),
        Expression::Counter(counter, id) => {
            let id = id.as_ref().map_or(Some(Counter::ANY), |id| integer(id).filter(|&id| id >= 0))?;
            match counter {
                Counter::IsHelper => Test::IsHelper(id),
                Counter::NumHelper => Test::NumHelper(id),
                _ => Test::Count(*counter, id),
            }
        }
        Expression::Function(Function::AnimElemTime, element) => Test::AnimElemTime(integer(element)?),
        _ => return None,
    })
}

/// With the number that it must give.
fn test_of_clause(clause: &Clause) -> Option<(Test, i32)> {
    Some(match *clause {
        Clause::Command(name) => (Test::Command(name), 1),
        Clause::StateType(own) => (Test::StateType, own as i32),
        Clause::MoveType(own) => (Test::MoveType, own as i32),
        Clause::P2StateType(own) => (Test::P2StateType, own as i32),
        Clause::P2MoveType(own) => (Test::P2MoveType, own as i32),
        _ => return None,
    })
}

/// With whether it holds when there is no such time.
fn test_of_timed(Timed { clock, argument, test, wanted }: &Timed) -> Option<(Test, Question, bool)> {
    let question = match test {
        TimeTest::Compare(comparison, number) => Question::comparing(*comparison, number)?,
        TimeTest::Interval(interval, ends) => Question::within(*interval, ends)?,
    };
    let question = Question { is_negated: question.is_negated == *wanted, ..question };
    match *clock {
        Clock::AnimElem => Some((Test::AnimElemTime(integer(argument)?), question, false)),
        Clock::Projectile(function) => Some((Test::ProjectileTime(function, integer(argument)?), question, !wanted)),
        Clock::TimeMod => None,
    }
}
