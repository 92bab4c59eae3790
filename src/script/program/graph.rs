//! Triggers as tests and jumps. It is built from the end, so every jump goes to a node that was made before it.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::{END, Label, Range, Test};
use crate::script::commands::{CommandSet, Commands};
use crate::script::expression::{Clause, Expression};
use crate::script::state::{Controller, TriggerLine};
use crate::script::trigger::{Bank, Counter, Query, Redirect};
use crate::script::value::{Binary, Comparison, Unary, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    Reading(Test),
    Redirected(Redirect, Test),
    /// An index into the graph's expressions, which equal ones share.
    Value(u32),
    /// `Random`, `Effect`, `Waits` or `Run`.
    Action(Test),
}

#[derive(Clone, Copy)]
pub struct Node {
    pub subject: Subject,
    pub range: Range,
    pub next: [Label; 2],
}

pub struct Graph<'a> {
    pub nodes: Vec<Node>,
    pub start: Label,
    pub values: Vec<&'a Expression>,
    pub effects: Vec<Expression>,
    indices: HashMap<u64, Vec<u32>>,
    /// The commands that are true for as long as a key is down.
    holds: CommandSet,
}

impl<'a> Graph<'a> {
    pub fn new(commands: &Commands) -> Self {
        let mut holds = CommandSet::default();
        commands.lone_holds.iter().for_each(|&index| holds.insert(commands.definitions[index].name));
        Self { nodes: Vec::new(), start: END, values: Vec::new(), effects: Vec::new(), indices: HashMap::new(), holds }
    }

    pub fn put_in_front(&mut self, controller: &'a Controller, position: u32, counts_waits: bool) {
        let after = self.start;
        let run = self.act(Test::Run(position), [after; 2]);
        self.start = match &controller.groups[..] {
            [only] => self.all(controller.required.iter().chain(only), [after, run]),
            groups => {
                let first = groups.iter().rfold(after, |fail, group| self.all(group.iter(), [fail, run]));
                self.all(controller.required.iter(), [after, first])
            }
        };
        if counts_waits && controller.persistent != 1 {
            self.start = self.act(Test::Waits(position), [self.start, after]);
        }
    }

    /// Lines that must all hold. Between two with side effects, the terms may be tested in any order.
    fn all(&mut self, lines: impl DoubleEndedIterator<Item = &'a TriggerLine>, [fail, mut pass]: [Label; 2]) -> Label {
        let mut terms = Vec::new();
        for TriggerLine { expression, .. } in lines.rev() {
            if expression.leaves_a_mark() {
                pass = self.cheapest_first(&mut terms, [fail, pass]);
                pass = self.line_with_effects(expression, [fail, pass]);
            } else {
                terms.extend(expression.terms().into_iter().rev());
            }
        }
        self.cheapest_first(&mut terms, [fail, pass])
    }

    /// Takes the terms, which are listed from the last.
    fn cheapest_first(&mut self, terms: &mut Vec<&'a Expression>, [fail, pass]: [Label; 2]) -> Label {
        terms.sort_by_cached_key(|term| std::cmp::Reverse(self.rank(term)));
        terms.drain(..).fold(pass, |pass, term| self.branch(term, [fail, pass]))
    }

    /// A command is nearly always false, and those that follow each other are tested at once.
    fn rank(&self, term: &Expression) -> u8 {
        match term {
            Expression::Clause(Clause::Command(name), true) => self.holds.contains(*name).into(),
            Expression::Binary(Binary::Or, parts) => self.rank(&parts[0]).max(self.rank(&parts[1])),
            Expression::Binary(Binary::And, parts) => self.rank(&parts[0]).max(self.rank(&parts[1])).max(2),
            Expression::Binary(Binary::Compare(_), parts) if parts[1].constant().is_some() => {
                self.rank(&parts[0]).max(2)
            }
            Expression::Interval(_, parts) => parts.iter().map(|part| self.rank(part)).fold(2, u8::max),
            Expression::Unary(Unary::Not, operand) => self.rank(operand).max(2),
            Expression::Number(_) | Expression::Clause(..) => 2,
            _ => match reading(term) {
                Some(Test::Count(..)) => 3,
                Some(_) => 2,
                None => 4,
            },
        }
    }

    fn line_with_effects(&mut self, line: &'a Expression, next @ [fail, _]: [Label; 2]) -> Label {
        if line.assigns() {
            return self.effect(line.clone(), next);
        }
        // A random draw changes no other trigger, so the pure terms of an `&&` can still be tested first.
        let (draws, mut pure): (Vec<_>, Vec<_>) = line.terms().into_iter().rev().partition(|term| term.leaves_a_mark());
        let draws =
            draws.into_iter().cloned().reduce(|right, left| Expression::Binary(Binary::And, Box::new([left, right])));
        let draws = draws.unwrap_or(Expression::ZERO);
        let in_vain = if pure.is_empty() { fail } else { self.effect(draws.clone(), [fail; 2]) };
        let in_earnest = self.effect(draws, next);
        self.cheapest_first(&mut pure, [in_vain, in_earnest])
    }

    fn effect(&mut self, expression: Expression, next @ [fail, pass]: [Label; 2]) -> Label {
        if let Expression::Binary(Binary::Compare(comparison), parts) = &expression
            && parts[0] == Expression::Query(Query::Random)
            && let Some(number) = exact(&parts[1]).or((fail == pass && !parts[1].leaves_a_mark()).then_some(0.0))
        {
            let next = if *comparison == Comparison::NotEqual { [pass, fail] } else { next };
            return self.add(Subject::Action(Test::Random), Range::comparing(*comparison, number), next);
        }
        self.effects.push(expression);
        self.act(Test::Effect(self.effects.len() as u32 - 1), next)
    }

    fn branch(&mut self, expression: &'a Expression, [fail, pass]: [Label; 2]) -> Label {
        let unless = |is_negated: bool| if is_negated { [pass, fail] } else { [fail, pass] };
        match expression {
            _ if fail == pass => pass,
            Expression::Number(value) => [fail, pass][usize::from(value.is_true())],
            Expression::Unary(Unary::Not, operand) => self.branch(operand, [pass, fail]),
            Expression::Binary(Binary::And, parts) => {
                parts.iter().rfold(pass, |pass, part| self.branch(part, [fail, pass]))
            }
            Expression::Binary(Binary::Or, parts) => {
                parts.iter().rfold(fail, |fail, part| self.branch(part, [fail, pass]))
            }
            Expression::Clause(clause, wanted)
                if let Some((test, number, is_negated)) = clause_reading(clause, *wanted) =>
            {
                self.add(Subject::Reading(test), Range::only(number), unless(is_negated))
            }
            Expression::Binary(Binary::Compare(comparison), parts) if let Some(number) = exact(&parts[1]) => self
                .range(&parts[0], Range::comparing(*comparison, number), unless(*comparison == Comparison::NotEqual)),
            Expression::Interval(interval, parts)
                if let (Some(low), Some(high)) = (exact(&parts[1]), exact(&parts[2])) =>
            {
                let low = if interval.closed[0] { low } else { low.next_up() };
                let high = if interval.closed[1] { high } else { high.next_down() };
                self.range(&parts[0], Range { low, high, has_bottom: !interval.inside }, unless(!interval.inside))
            }
            _ => self.range(expression, Range::ZERO, [pass, fail]),
        }
    }

    fn range(&mut self, expression: &'a Expression, range: Range, next: [Label; 2]) -> Label {
        match expression {
            _ if let Some(test) = reading(expression) => self.add(Subject::Reading(test), range, next),
            Expression::Redirected(own)
                if let (None, Some(test), Some(_)) = (&own.argument, reading(&own.trigger), range.whole()) =>
            {
                self.add(Subject::Redirected(own.redirect, test), range, next)
            }
            _ => {
                let index = self.index_of(expression);
                self.add(Subject::Value(index), range, next)
            }
        }
    }

    fn index_of(&mut self, expression: &'a Expression) -> u32 {
        let alike = self.indices.entry(fingerprint(expression)).or_default();
        alike.iter().copied().find(|&index| self.values[index as usize] == expression).unwrap_or_else(|| {
            alike.push(self.values.len() as u32);
            self.values.push(expression);
            self.values.len() as u32 - 1
        })
    }

    fn act(&mut self, test: Test, next: [Label; 2]) -> Label {
        self.add(Subject::Action(test), Range::only(1), next)
    }

    fn add(&mut self, subject: Subject, range: Range, next: [Label; 2]) -> Label {
        let range = if matches!(subject, Subject::Reading(_)) { Range { has_bottom: false, ..range } } else { range };
        self.nodes.push(Node { subject, range, next });
        self.nodes.len() as Label - 1
    }
}

fn reading(expression: &Expression) -> Option<Test> {
    use Query::*;
    Some(match expression {
        Expression::Query(StateNo) => Test::StateNo,
        Expression::Query(Time | StateTime) => Test::Time,
        Expression::Query(Ctrl) => Test::Ctrl,
        Expression::Query(RoundState) => Test::RoundState,
        Expression::Query(Power) => Test::Power,
        Expression::Query(AiLevel) => Test::AiLevel,
        Expression::Query(query) if query.is_plain_integer() => Test::Query(*query),
        Expression::Variable(bank @ (Bank::Var | Bank::SysVar), index) => {
            let Some(Value::Int(index)) = index.constant().filter(|index| (index.int() as usize) < bank.size()) else {
                return None;
            };
            Test::Variable((index as usize + if *bank == Bank::Var { 0 } else { Bank::Var.size() }) as u8)
        }
        Expression::Counter(counter, None) => Test::Count(*counter, Counter::ANY),
        Expression::Counter(counter, Some(id)) if let Some(Value::Int(id @ 0..)) = id.constant() => {
            Test::Count(*counter, id)
        }
        _ => return None,
    })
}

/// The reading, the number that it must be, and whether it must not be that instead.
fn clause_reading(clause: &Clause, wanted: bool) -> Option<(Test, i32, bool)> {
    // With no P2, neither `=` nor `!=` holds.
    let bits = |index: u8| if wanted { 1 << index } else { !(1 << index) };
    Some(match *clause {
        Clause::Command(name) => (Test::Command(name), 1, !wanted),
        Clause::StateType(own) => (Test::StateType, own as i32, !wanted),
        Clause::MoveType(own) => (Test::MoveType, own as i32, !wanted),
        Clause::P2StateType(own) => (Test::P2StateType(bits(own as u8)), 1, false),
        Clause::P2MoveType(own) => (Test::P2MoveType(bits(own as u8)), 1, false),
        _ => return None,
    })
}

/// A number small enough to compare alike as an integer, in 32 bits and in 64.
fn exact(expression: &Expression) -> Option<f64> {
    let number = expression.constant().filter(|&value| value != Value::Bottom)?.float();
    (number.abs() < 16_777_216.0).then_some(number.into())
}

/// Equal expressions have the same one.
fn fingerprint(expression: &Expression) -> u64 {
    let mut hasher = DefaultHasher::new();
    expression.walk(&mut |part| match part {
        Expression::Number(value) => (value.int(), value.float().to_bits()).hash(&mut hasher),
        Expression::Query(query) => query.hash(&mut hasher),
        Expression::Binary(operator, _) => std::mem::discriminant(operator).hash(&mut hasher),
        Expression::Clause(Clause::Name(_, name) | Clause::StageVar(_, name), _) => name.text.hash(&mut hasher),
        _ => std::mem::discriminant(part).hash(&mut hasher),
    });
    hasher.finish()
}
