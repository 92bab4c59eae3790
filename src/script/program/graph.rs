//! Triggers as tests and jumps. It is built from the end, so every jump goes to a node that was made before it.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::HashMap;
use foldhash::fast::FixedState;

use super::order::Order;
use super::reading::{Question, Reading, integer};
use super::{END, Label, Range, Test, push};
use crate::script::commands::Commands;
use crate::script::expression::{Clause, Expression};
use crate::script::state::{Controller, TriggerLine};
use crate::script::trigger::Query;
use crate::script::value::{Binary, Unary};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Reading(Reading),
    /// An index into the graph's values, which equal expressions share.
    Value(u32),
    /// A test from which nothing may be inferred. That of `RandomAgainst` has the index of a value.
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
    order: Order<'a>,
}

impl<'a> Graph<'a> {
    pub fn new(commands: &Commands) -> Self {
        let (indices, order) = (HashMap::default(), Order::new(commands));
        Self { nodes: Vec::new(), start: END, values: Vec::new(), effects: Vec::new(), indices, order }
    }

    /// `run` is what to do if its triggers hold, and `waits` its position if it may have to sit a tick out.
    pub fn put_in_front(&mut self, controller: &'a Controller, run: Option<Test>, waits: Option<u32>) {
        let after = self.start;
        let run = run.map_or(after, |run| self.act(run, [after; 2]));
        let run = waits.map_or(run, |position| self.act(Test::StartWait(position), [run; 2]));
        let (only, first) = match &controller.groups[..] {
            [only] => (&only[..], run),
            groups => (&[][..], groups.iter().rfold(after, |fail, group| self.all(group.iter(), false, [fail, run]))),
        };
        self.start = self.all(controller.required.iter().chain(only), true, [after, first]);
        if let Some(position) = waits {
            self.start = self.act(Test::Waits(position), [self.start, after]);
        }
    }

    /// Lines that must all hold. Between two with side effects, the terms may be tested in any order.
    fn all(
        &mut self,
        lines: impl DoubleEndedIterator<Item = &'a TriggerLine>,
        begins_controller: bool,
        [fail, mut pass]: [Label; 2],
    ) -> Label {
        let mut terms = Vec::new();
        for TriggerLine { expression, .. } in lines.rev() {
            if expression.leaves_a_mark() {
                pass = self.in_order(&mut terms, [fail, pass]);
                pass = self.line_with_effects(expression, [fail, pass]);
            } else {
                expression.push_terms_from_last(&mut terms);
            }
        }
        if begins_controller {
            self.order.count(&terms);
        }
        self.in_order(&mut terms, [fail, pass])
    }

    /// Takes the terms, which are listed from the last.
    fn in_order(&mut self, terms: &mut Vec<&'a Expression>, [fail, pass]: [Label; 2]) -> Label {
        self.order.sort(terms);
        terms.drain(..).fold(pass, |pass, term| self.branch(term, [fail, pass]))
    }

    fn line_with_effects(&mut self, line: &'a Expression, next: [Label; 2]) -> Label {
        if line.assigns() {
            return self.effect(line, next);
        }
        // A random draw changes no other trigger, so the pure terms of an `&&` can still be tested first.
        let mut terms = Vec::new();
        line.push_terms_from_last(&mut terms);
        let (draws, mut pure): (Vec<_>, Vec<_>) = terms.into_iter().partition(|term| term.leaves_a_mark());
        // Once one term is false, the rest are drawn in vain.
        let [in_vain, in_earnest] = draws
            .into_iter()
            .fold(next, |next @ [in_vain, _], draw| [self.effect(draw, [in_vain; 2]), self.effect(draw, next)]);
        self.in_order(&mut pure, [in_vain, in_earnest])
    }

    fn effect(&mut self, expression: &'a Expression, next @ [fail, pass]: [Label; 2]) -> Label {
        let is_random = |part: &Expression| *part == Expression::Query(Query::Random);
        let (subject, question) = Question::of(expression);
        let Expression::Binary(operator, parts) = subject else {
            let is_plain = is_random(subject);
            return if is_plain {
                self.ask(Subject::Action(Test::Random), question, next)
            } else {
                self.any_effect(expression, next)
            };
        };
        match (*operator, (0..2).find(|&side| is_random(&parts[side]) && !parts[1 - side].leaves_a_mark())) {
            (_, Some(_)) if fail == pass => self.act(Test::Random, next),
            (Binary::Remainder, Some(0)) if let Some(divisor @ 1..) = integer(&parts[1]) => {
                let remainder = self.ask(Subject::Action(Test::Remainder(divisor)), question, next);
                self.act(Test::Random, [remainder; 2])
            }
            (Binary::Compare(comparison), Some(side)) => {
                let comparison = if side == 0 { comparison } else { comparison.reversed() };
                let test = Test::RandomAgainst(comparison, self.index_of(&parts[1 - side]));
                self.ask(Subject::Action(test), question, next)
            }
            _ => self.any_effect(expression, next),
        }
    }

    fn any_effect(&mut self, expression: &Expression, next: [Label; 2]) -> Label {
        let index = push(&mut self.effects, expression.clone());
        self.act(Test::Effect(expression.assigns(), index), next)
    }

    fn branch(&mut self, expression: &'a Expression, next @ [fail, pass]: [Label; 2]) -> Label {
        match expression {
            _ if fail == pass => pass,
            Expression::Number(value) => next[usize::from(value.is_true())],
            Expression::Unary(Unary::Not, operand) => self.branch(operand, [pass, fail]),
            Expression::Binary(Binary::And, parts) => {
                parts.iter().rfold(pass, |pass, part| self.branch(part, [fail, pass]))
            }
            Expression::Binary(Binary::Or, parts) => {
                parts.iter().rfold(fail, |fail, part| self.branch(part, [fail, pass]))
            }
            _ if let Some((reading, question)) = Reading::of_clause(expression) => {
                self.ask(Subject::Reading(reading), question, next)
            }
            _ if let Some((reading, range, wanted)) = Reading::of_name(expression) => {
                let in_full = self.compare(expression, next);
                self.add(Subject::Reading(reading), range, [next[usize::from(!wanted)], in_full])
            }
            _ => self.compare(expression, next),
        }
    }

    fn compare(&mut self, expression: &'a Expression, next: [Label; 2]) -> Label {
        let (part, question) = Question::of(expression);
        let subject = Reading::of(part).map_or_else(|| Subject::Value(self.index_of(part)), Subject::Reading);
        self.ask(subject, question, next)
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

    fn ask(&mut self, subject: Subject, Question { range, is_negated }: Question, [fail, pass]: [Label; 2]) -> Label {
        self.add(subject, range, if is_negated { [pass, fail] } else { [fail, pass] })
    }

    fn add(&mut self, subject: Subject, range: Range, next: [Label; 2]) -> Label {
        let range =
            if let Subject::Reading(reading) = subject { range.of_integers(reading.may_be_bottom()) } else { range };
        self.nodes.push(Node { subject, range, next });
        self.nodes.len() as Label - 1
    }
}

/// Equal expressions have the same one.
fn fingerprint(expression: &Expression) -> u64 {
    let mut hasher = FixedState::default().build_hasher();
    expression.walk(&mut |part| match part {
        Expression::Number(value) => (value.int(), value.float().to_bits()).hash(&mut hasher),
        Expression::Query(query) => query.hash(&mut hasher),
        Expression::Binary(operator, _) => std::mem::discriminant(operator).hash(&mut hasher),
        Expression::Clause(Clause::Name(_, name) | Clause::StageVar(_, name), _) => name.text.hash(&mut hasher),
        _ => std::mem::discriminant(part).hash(&mut hasher),
    });
    hasher.finish()
}
