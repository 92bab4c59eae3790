//! A controller's triggers as lists of terms that must all hold, and what one term says about another.

use crate::script::expression::{Clause, Clock, Expression, TimeTest};
use crate::script::state::Controller;
use crate::script::value::{Binary, Comparison, Value};

/// Lists are compared term by term, so a controller with more is left alone.
const MOST_TERMS: usize = 64;
const MOST_GROUPS: usize = 16;

pub type Terms<'a> = Vec<&'a Expression>;

/// For each group, its terms with those of `triggerall`. There are none for a controller that is too large.
pub fn ways(controller: &Controller) -> Vec<Terms<'_>> {
    let groups = controller
        .groups
        .iter()
        .filter(|_| controller.groups.len() <= MOST_GROUPS && controller.required.len() <= MOST_TERMS);
    let ways: Vec<Terms> = groups
        .map(|group| controller.required.iter().chain(group).flat_map(|line| line.expression.terms()).collect())
        .collect();
    if ways.iter().all(|way| way.len() <= MOST_TERMS) { ways } else { Vec::new() }
}

/// Authors switch a controller off so.
pub fn is_switched_off(way: &Terms) -> bool {
    way.iter().any(|term| term.constant().is_some_and(|value| !value.is_true()))
}

/// `X >= 3` as its three parts.
pub fn comparison(term: &Expression) -> Option<(&Expression, Comparison, Value)> {
    let Expression::Binary(Binary::Compare(comparison), parts) = term else { return None };
    Some((&parts[0], *comparison, parts[1].constant()?))
}

pub fn implies(known: &Expression, asked: &Expression) -> bool {
    match (known, asked) {
        _ if asked.constant().is_some_and(Value::is_true) => true,
        _ if known == asked => !known.has_side_effects(),
        (Expression::Clause(Clause::StateType(known), true), Expression::Clause(Clause::StateType(other), false)) => {
            known != other
        }
        _ => {
            comparison(known).zip(comparison(asked)).is_some_and(|((subject, known, bound), (other, asked, limit))| {
                let goes_the_same_way =
                    known == asked && !matches!(known, Comparison::NotEqual) || known == Comparison::Equal;
                subject == other && !subject.has_side_effects() && goes_the_same_way && asked.holds(bound, limit)
            })
        }
    }
}

pub fn exclude_each_other(one: &Expression, other: &Expression) -> bool {
    const AT_ONCE: TimeTest = TimeTest::Compare(Comparison::Equal, Expression::ZERO);
    match (one, other) {
        (Expression::Timed(one), Expression::Timed(other)) => {
            [one, other].iter().all(|own| own.clock == Clock::AnimElem && own.wanted && own.test == AT_ONCE)
                && one.argument != other.argument
        }
        (
            Expression::Clause(one @ (Clause::StateType(_) | Clause::MoveType(_)), true),
            Expression::Clause(other, true),
        ) => std::mem::discriminant(one) == std::mem::discriminant(other) && one != other,
        _ => {
            comparison(one).zip(comparison(other)).is_some_and(|((subject, comparison, value), (same, test, limit))| {
                comparison == Comparison::Equal
                    && subject == same
                    && !subject.has_side_effects()
                    && !test.holds(value, limit)
            })
        }
    }
}

/// Whether any part of its triggers is such.
pub fn asks(controller: &Controller, is_wanted: impl Fn(&Expression) -> bool) -> bool {
    let mut found = false;
    controller.trigger_lines().for_each(|line| line.expression.walk(&mut |part| found |= is_wanted(part)));
    found
}
