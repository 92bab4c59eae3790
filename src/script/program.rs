//! A state's triggers as one flat program of branches, which is what an unobserved tick runs.
//!
//! Most of a tick goes on triggers that are false, so the program finds that out early: `&&`, `||` and `!` become
//! jumps, a comparison with a number becomes one range test, and a jump passes over every later test whose outcome it
//! already implies. Every side effect (`:=` or `Random`) of a line still happens, since M.U.G.E.N never
//! short-circuits within a line.

use super::expression::{Clause, Expression};
use super::state::Controller;
use super::trigger::Bank;
use super::value::{Binary, Comparison, Unary, Value};

/// An index into a program's steps. One past the last step ends it.
pub type Label = u32;
const END: Label = Label::MAX;
/// Bounds the work of compiling; a longer run of implied tests takes two jumps.
const LONGEST_SKIP: usize = 200;

#[derive(Clone, Debug)]
pub struct Program {
    pub steps: Vec<Step>,
    pub start: Label,
}

#[derive(Clone, Debug)]
pub struct Step {
    pub test: Test,
    /// Where to go if the test is false, and if it is true.
    pub next: [Label; 2],
}

#[derive(Clone, Debug, PartialEq)]
pub enum Test {
    Command(u16),
    /// The actor's own integer variable with this index.
    Variable(u8, Range),
    Value(Expression, Range),
    /// An expression with a side effect, from which nothing may be inferred.
    Impure(Expression),
    /// Whether `persistent` makes the controller at this position sit this tick out.
    Waits(u32),
    /// Runs the controller at this position.
    Run(u32),
}

/// A set of values: those between two ends, and perhaps bottom.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    low: f64,
    high: f64,
    has_bottom: bool,
}

impl Range {
    const ZERO: Self = Self { low: 0.0, high: 0.0, has_bottom: true };

    #[inline]
    pub fn contains(&self, value: Value) -> bool {
        let number = match value {
            Value::Int(number) => f64::from(number),
            Value::Float(number) => number.into(),
            Value::Bottom => return self.has_bottom,
        };
        self.low <= number && number <= self.high
    }

    fn is_within(&self, other: &Self) -> bool {
        other.low <= self.low && self.high <= other.high && (other.has_bottom || !self.has_bottom)
    }

    fn is_apart_from(&self, other: &Self) -> bool {
        (self.high < other.low || other.high < self.low) && !(self.has_bottom && other.has_bottom)
    }

    /// The values that compare so with `number`; for `!=`, the values that do not.
    fn comparing(comparison: Comparison, number: f64) -> Self {
        let (low, high) = match comparison {
            Comparison::Equal | Comparison::NotEqual => (number, number),
            Comparison::Less => (f64::NEG_INFINITY, number.next_down()),
            Comparison::LessOrEqual => (f64::NEG_INFINITY, number),
            Comparison::Greater => (number.next_up(), f64::INFINITY),
            Comparison::GreaterOrEqual => (number, f64::INFINITY),
        };
        Self { low, high, has_bottom: low <= 0.0 && 0.0 <= high }
    }
}

impl Test {
    /// What `other` must give, now that this has given `outcome` and nothing has changed.
    fn implies(&self, outcome: bool, other: &Self) -> Option<bool> {
        let (known, asked) = match (self, other) {
            (Self::Command(one), Self::Command(other)) if one == other => return Some(outcome),
            (Self::Variable(one, known), Self::Variable(other, asked)) if one == other => (known, asked),
            (Self::Value(one, known), Self::Value(other, asked)) if one == other => (known, asked),
            _ => return None,
        };
        match outcome {
            true if known.is_within(asked) => Some(true),
            true if known.is_apart_from(asked) => Some(false),
            false if asked.is_within(known) => Some(false),
            _ => None,
        }
    }
}

impl Program {
    /// Compiles the controllers that `runs` picks. `persistent` counts only if `counts_waits`.
    pub fn compile(controllers: &[Controller], runs: impl Fn(&Controller) -> bool, counts_waits: bool) -> Self {
        // It is built from the end, so that every jump's target is known when the jump is made.
        let mut program = Self { steps: Vec::new(), start: END };
        for (position, controller) in controllers.iter().enumerate().rev().filter(|(_, controller)| runs(controller)) {
            let after = program.start;
            let run = program.add(Test::Run(position as u32), [after; 2]);
            let mut start = after;
            for group in controller.groups.iter().rev() {
                start = group.iter().rfold(run, |pass, line| program.line(&line.expression, [start, pass]));
            }
            start = controller.required.iter().rfold(start, |pass, line| program.line(&line.expression, [after, pass]));
            if counts_waits && controller.persistent != 1 {
                start = program.add(Test::Waits(position as u32), [start, after]);
            }
            program.start = start;
        }
        program.steps.shrink_to_fit();
        program
    }

    fn line(&mut self, expression: &Expression, next: [Label; 2]) -> Label {
        let mut assigns = false;
        expression.walk(&mut |part| assigns |= matches!(part, Expression::Assign(..)));
        if assigns {
            return self.add(Test::Impure(expression.clone()), next);
        }
        // A random draw changes no other trigger, so the pure terms of an `&&` can still be tested first.
        let (impure, pure): (Vec<_>, Vec<_>) = expression.terms().into_iter().partition(|term| term.leaves_a_mark());
        let [fail, pass] = match impure
            .into_iter()
            .cloned()
            .reduce(|left, right| Expression::Binary(Binary::And, Box::new([left, right])))
        {
            Some(draws) => [[next[0]; 2], next].map(|next| self.add(Test::Impure(draws.clone()), next)),
            None => next,
        };
        pure.into_iter().rfold(pass, |pass, term| self.branch(term, [fail, pass]))
    }

    fn branch(&mut self, expression: &Expression, [fail, pass]: [Label; 2]) -> Label {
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
            Expression::Clause(Clause::Command(name), wanted) => self.add(Test::Command(*name), unless(!wanted)),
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

    fn range(&mut self, subject: &Expression, range: Range, next: [Label; 2]) -> Label {
        let test = match subject {
            Expression::Variable(Bank::Var, index)
                if let Some(Value::Int(index)) = index.constant()
                    && (index as usize) < Bank::Var.size() =>
            {
                Test::Variable(index as u8, Range { has_bottom: false, ..range })
            }
            _ => Test::Value(subject.clone(), range),
        };
        self.add(test, next)
    }

    fn add(&mut self, test: Test, next: [Label; 2]) -> Label {
        let next = [false, true].map(|outcome| self.skip_implied(&test, outcome, next[usize::from(outcome)]));
        self.steps.push(Step { test, next });
        self.steps.len() as Label - 1
    }

    fn skip_implied(&self, test: &Test, outcome: bool, mut label: Label) -> Label {
        for _ in 0..LONGEST_SKIP {
            let Some(step) = self.steps.get(label as usize) else { break };
            let Some(implied) = test.implies(outcome, &step.test) else { break };
            label = step.next[usize::from(implied)];
        }
        label
    }
}

/// A number small enough to compare alike as an integer, in 32 bits and in 64.
fn exact(expression: &Expression) -> Option<f64> {
    let number = expression.constant().filter(|&value| value != Value::Bottom)?.float();
    (number.abs() < 16_777_216.0).then_some(number.into())
}
