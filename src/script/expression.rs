//! A compiled expression: a tree with every name already resolved.

use super::constants::Constant;
use super::names::NameHash;
use super::trigger::{Axis, Bank, Counter, Function, HitVar, Math, NameQuery, Query, Redirect, StageVar, VectorQuery};
use super::value::{Binary, Comparison, Unary, Value};
use super::words::{Attributes, MoveType, StateType, TeamMode};

#[derive(Clone, Debug, PartialEq)]
pub enum Expression {
    Number(Value),
    Query(Query),
    Vector(VectorQuery, Axis),
    Constant(Constant),
    HitVar(HitVar),
    Function(Function, Box<Expression>),
    Counter(Counter, Option<Box<Expression>>),
    Variable(Bank, Box<Expression>),
    /// True if the clause gives the flag, which is false for `!=`.
    Clause(Clause, bool),
    /// `AnimElem = 2, >= 3` and its kin.
    Timed(Box<Timed>),
    Redirected(Box<Redirected>),
    Math(Math, Box<Expression>),
    /// Base and number.
    Log(Box<[Expression; 2]>),
    Cond(Box<[Expression; 3]>),
    IfElse(Box<[Expression; 3]>),
    Unary(Unary, Box<Expression>),
    Binary(Binary, Box<[Expression; 2]>),
    /// The tested value, the low end and the high end.
    Interval(Interval, Box<[Expression; 3]>),
    /// Index and value.
    Assign(Bank, Box<[Expression; 2]>),
}

/// A trigger that only exists compared with a word.
#[derive(Clone, Debug, PartialEq)]
pub enum Clause {
    /// An index into the character's command names.
    Command(u16),
    StateType(StateType),
    P2StateType(StateType),
    MoveType(MoveType),
    P2MoveType(MoveType),
    TeamMode(TeamMode),
    HitDefAttr(Attributes),
    Name(NameQuery, Box<QuotedName>),
    StageVar(StageVar, Box<QuotedName>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct QuotedName {
    pub hash: NameHash,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Timed {
    pub clock: Clock,
    /// The element, the divisor or the projectile's id.
    pub argument: Expression,
    pub test: TimeTest,
    /// False to negate the whole test.
    pub wanted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clock {
    AnimElem,
    TimeMod,
    /// One of the `Proj…Time` functions.
    Projectile(Function),
}

#[derive(Clone, Debug, PartialEq)]
pub enum TimeTest {
    Compare(Comparison, Expression),
    Interval(Interval, [Expression; 2]),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Redirected {
    pub redirect: Redirect,
    pub argument: Option<Expression>,
    pub trigger: Expression,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval {
    /// Whether the low and the high end belong to it.
    pub closed: [bool; 2],
    /// False for `!=`.
    pub inside: bool,
}

impl Interval {
    /// One real among the three makes them all reals. Bottom is neither inside nor outside (`expressions/intervals`).
    pub fn holds(self, value: Value, [low, high]: [Value; 2]) -> bool {
        let is_real = [low, high].iter().any(|end| matches!(end, Value::Float(_)));
        let tested = if is_real { value.float().into() } else { value };
        let [above, below] = self.closed.map(|closed| if closed { Comparison::LessOrEqual } else { Comparison::Less });
        value != Value::Bottom && (above.holds(low, tested) && below.holds(tested, high)) == self.inside
    }
}

impl Expression {
    pub const ZERO: Self = Self::Number(Value::Int(0));

    pub fn constant(&self) -> Option<Value> {
        match self {
            Self::Number(value) => Some(*value),
            _ => None,
        }
    }

    /// Calls `visit` on this expression and on every part of it.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        let mut each = |parts: &'a [Self]| parts.iter().for_each(|part| part.walk(visit));
        match self {
            Self::Number(_) | Self::Query(_) | Self::Vector(..) | Self::Constant(_) | Self::HitVar(_) => {}
            Self::Clause(..) | Self::Counter(_, None) => {}
            Self::Function(_, part)
            | Self::Counter(_, Some(part))
            | Self::Variable(_, part)
            | Self::Math(_, part)
            | Self::Unary(_, part) => each(std::slice::from_ref(part)),
            Self::Log(parts) | Self::Binary(_, parts) | Self::Assign(_, parts) => each(&parts[..]),
            Self::Cond(parts) | Self::IfElse(parts) | Self::Interval(_, parts) => each(&parts[..]),
            Self::Redirected(redirected) => {
                each(redirected.argument.as_slice());
                each(std::slice::from_ref(&redirected.trigger));
            }
            Self::Timed(timed) => {
                each(std::slice::from_ref(&timed.argument));
                match &timed.test {
                    TimeTest::Compare(_, time) => each(std::slice::from_ref(time)),
                    TimeTest::Interval(_, ends) => each(ends),
                }
            }
        }
    }

    /// The triggers that its operators join, from left to right: what an author wants to see the values of.
    pub fn parts(&self) -> Vec<&Self> {
        match self {
            Self::Number(_) => Vec::new(),
            Self::Unary(_, operand) => operand.parts(),
            Self::Binary(_, operands) => operands.iter().flat_map(Self::parts).collect(),
            Self::Interval(_, operands) => operands.iter().flat_map(Self::parts).collect(),
            part => vec![part],
        }
    }

    /// The operands of a chain of `&&`.
    pub fn terms(&self) -> Vec<&Self> {
        let mut terms = Vec::new();
        self.push_terms_from_last(&mut terms);
        terms.reverse();
        terms
    }

    pub fn push_terms_from_last<'a>(&'a self, terms: &mut Vec<&'a Self>) {
        match self {
            Self::Binary(Binary::And, parts) => parts.iter().rev().for_each(|part| part.push_terms_from_last(terms)),
            _ => terms.push(self),
        }
    }

    pub fn assigns(&self) -> bool {
        let mut found = false;
        self.walk(&mut |part| found |= matches!(part, Self::Assign(..)));
        found
    }

    /// Whether evaluating it changes the match: by `:=`, or by drawing a random number.
    pub fn has_side_effects(&self) -> bool {
        let mut found = false;
        self.walk(&mut |part| found |= matches!(part, Self::Assign(..) | Self::Query(Query::Random)));
        found
    }

    /// Whether a state that skips it may play differently.
    pub fn leaves_a_mark(&self) -> bool {
        let mut found = false;
        self.walk(&mut |part| match part {
            Self::Query(query) => found |= *query == Query::Random || query.measures_to_an_edge(),
            _ => found |= matches!(part, Self::Assign(..)),
        });
        found
    }
}
