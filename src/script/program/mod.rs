//! A state's triggers as one flat program of branches, which is what an unobserved tick runs.
//!
//! Most of a tick goes on triggers that are false, so the program finds that out early. It is made in three passes:
//!
//! 1. `graph` turns `&&`, `||` and `!` into jumps, and a comparison with a number into a test of a range.
//! 2. `knowledge` lets each jump pass over the tests whose outcome is known by then.
//! 3. `lowering` gives each test its type, and puts one step before a run of tests of commands or of one number.
//!
//! Every side effect (`:=` or `Random`) still happens when it would have: M.U.G.E.N never short-circuits within a line.

mod graph;
mod knowledge;
mod lowering;
mod range;

pub use self::range::{Range, WholeRange};
use super::commands::{CommandSet, Commands};
use super::expression::Expression;
use super::state::Controller;
use super::trigger::{Counter, Query, Redirect};

/// An index into a program's steps. One past the last step ends it.
pub type Label = u32;
const END: Label = Label::MAX;
/// How many values a program remembers between two controllers: one for each bit of a word.
pub const MEMORY: usize = 64;

#[derive(Clone, Debug, Default)]
pub struct Program {
    pub steps: Vec<Step>,
    pub start: Label,
    // What a test is too small to hold. It has an index into one of these.
    pub command_sets: Vec<CommandSet>,
    pub switches: Vec<Switch>,
    pub redirected: Vec<(Redirect, Test, bool)>,
    pub conditions: Vec<Condition>,
    /// Each with whether it assigns, and does not only draw a number.
    pub effects: Vec<(Expression, bool)>,
}

/// Its test gives a number, and it is true if that is in its range.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub test: Test,
    pub range: WholeRange,
    /// Where to go if it is false, and if it is true.
    pub next: [Label; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Test {
    // Readings: each is an integer that the actor has at hand.
    Variable(u8),
    Command(u16),
    StateNo,
    Time,
    Ctrl,
    StateType,
    MoveType,
    RoundState,
    Power,
    AiLevel,
    /// Whether there is a P2, and its type is among these bits.
    P2StateType(u8),
    P2MoveType(u8),
    /// Any other trigger that is always an integer.
    Query(Query),
    /// With an ID from 0 up, or `Counter::ANY`.
    Count(Counter, i32),

    AnyCommand(u32),
    Switch(u32),
    /// A reading of another actor, with the outcome if there is none.
    Redirected(u32),
    Condition(u32),
    Random,
    /// An expression with a side effect, from which nothing may be inferred.
    Effect(u32),
    /// Whether `persistent` makes the controller at this position sit this tick out.
    Waits(u32),
    /// Runs the controller at this position.
    Run(u32),
}

/// Goes where a run of tests of one reading would have.
#[derive(Clone, Debug)]
pub struct Switch {
    pub reading: Test,
    /// Each label is for the numbers up to its own, and above the one before.
    pub ways: Vec<(i32, Label)>,
}

/// Any other expression that changes nothing.
#[derive(Clone, Debug)]
pub struct Condition {
    pub subject: Expression,
    pub range: Range,
    /// Where its value is remembered, if other conditions have the same subject.
    pub memory: Option<u8>,
}

impl Program {
    /// Compiles the controllers that `runs` picks. `persistent` counts only if `counts_waits`.
    pub fn compile(
        controllers: &[Controller],
        commands: &Commands,
        runs: impl Fn(&Controller) -> bool,
        counts_waits: bool,
    ) -> Self {
        let mut graph = graph::Graph::new(commands);
        for (position, controller) in controllers.iter().enumerate().rev().filter(|(_, controller)| runs(controller)) {
            graph.put_in_front(controller, position as u32, counts_waits);
        }
        knowledge::skip_known_tests(&mut graph, controllers);
        lowering::lower(graph)
    }
}
