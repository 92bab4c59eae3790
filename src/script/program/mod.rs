//! A state's triggers as one flat program of branches, which is what an unobserved tick runs.
//!
//! Most of a tick goes on triggers that are false, so the program finds that out early. It is made in four passes:
//!
//! 1. `graph` turns `&&`, `||` and `!` into jumps, and a comparison with a number into a test of a range. `reading`
//!    finds the triggers that have a test of their own, and `order` says which term to test first.
//! 2. `knowledge` lets each jump pass over the tests whose outcome is known by then.
//! 3. `lowering` makes the steps.
//! 4. `shortcuts` puts one step before a run of tests of commands or of one number.
//!
//! Every side effect (`:=` or `Random`) still happens when it would have: M.U.G.E.N never short-circuits within a line.

mod graph;
mod knowledge;
mod lowering;
mod order;
mod range;
mod reading;
mod shortcuts;

pub use self::range::{Range, WholeRange};
use super::commands::{CommandSet, Commands};
use super::controllers::Operation;
use super::expression::Expression;
use super::state::{COUNTED_CONTROLLERS, Controller};
use super::trigger::{Counter, Function, NameQuery, Query, Redirect};
use super::value::Comparison;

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
    pub elsewhere: Vec<Elsewhere>,
    pub conditions: Vec<Condition>,
    pub values: Vec<Expression>,
    pub effects: Vec<Expression>,
}

/// Its test gives a number, and it is true if that is in its range.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub struct Step {
    pub test: Test,
    pub range: WholeRange,
    /// Where to go if it is false, if it is true, and if the test gives bottom.
    pub next: [Label; 3],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Test {
    // Readings: each gives an integer or bottom, and changes nothing.
    Variable(u8),
    Command(u16),
    StateNo,
    Time,
    Ctrl,
    StateType,
    MoveType,
    RoundState,
    P2StateNo,
    P2StateType,
    P2MoveType,
    /// Any other trigger that is always an integer.
    Query(Query),
    /// These three have an ID from 0 up, or `Counter::ANY`.
    IsHelper(i32),
    NumHelper(i32),
    Count(Counter, i32),
    AnimElemTime(i32),
    /// With an ID. It is bottom without such a contact.
    ProjectileTime(Function, i32),
    /// A digest of it.
    Name(NameQuery),
    Elsewhere(u32),

    /// The number that the step before found.
    Again,
    /// Goes by that number too.
    Switch(u32),
    AnyCommand(u32),
    Condition(u32),
    Random,
    /// Of the number that the step before found, by a divisor above 0.
    Remainder(i32),
    /// Compares `Random` with the subject of a condition.
    RandomAgainst(Comparison, u32),
    /// Any other expression with a side effect, and whether that is more than a draw.
    Effect(bool, u32),
    /// Whether `persistent` makes the controller at this position sit this tick out.
    Waits(u32),
    /// Starts that wait, as the controller is about to run.
    StartWait(u32),
    /// Runs the controller at this position.
    Run(u32),
    /// Does what a VarSet of a plain number would.
    Set(u8, i32),
}

impl Step {
    #[inline(always)]
    pub fn way(&self, number: i32) -> Label {
        if self.range.contains(number) {
            // A branch lets the processor run ahead, where an index would make it wait for the number.
            std::hint::cold_path();
            return self.next[1];
        }
        self.next[0]
    }
}

impl Test {
    fn may_give_bottom(self) -> bool {
        use Test::*;
        matches!(
            self,
            P2StateNo | P2StateType | P2MoveType | AnimElemTime(_) | ProjectileTime(..) | Name(_) | Elsewhere(_)
        )
    }
}

/// A reading of another actor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Elsewhere {
    pub redirect: Redirect,
    pub argument: Argument,
    pub reading: Test,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Argument {
    Fixed(Option<i32>),
    Variable(u8),
}

/// Goes where a run of tests of one number would have. Each label is for the numbers up to its own, and above the one
/// before.
pub type Switch = Vec<(i32, Label)>;

/// Any other expression that changes nothing.
#[derive(Clone, Debug)]
pub struct Condition {
    /// An index into the values.
    pub value: u32,
    pub range: Range,
    /// Where its value is remembered, if other conditions have the same subject.
    pub memory: Option<u8>,
}

/// What a state has a program of its own for.
#[derive(Clone, Copy)]
pub struct Occasion {
    pub in_hit_pause: bool,
    /// Whether someone is told of each controller that fires, so that none may be left out.
    pub is_watched: bool,
}

impl Program {
    /// `persistent` counts only if `counts_waits`.
    pub fn compile(controllers: &[Controller], commands: &Commands, occasion: Occasion, counts_waits: bool) -> Self {
        let mut may_wait = [false; COUNTED_CONTROLLERS];
        for (position, controller) in controllers.iter().enumerate() {
            may_wait[position % COUNTED_CONTROLLERS] |= counts_waits && controller.persistent != 1;
        }
        let mut graph = graph::Graph::new(commands);
        for (position, controller) in controllers.iter().enumerate().rev() {
            if controller.ignore_hit_pause || !occasion.in_hit_pause {
                let (waits, position) = (may_wait[position % COUNTED_CONTROLLERS], position as u32);
                let run = if occasion.is_watched { Some(Test::Run(position)) } else { shortest(controller, position) };
                graph.put_in_front(controller, run, waits.then_some(position));
            }
        }
        knowledge::skip_known_tests(&mut graph, controllers);
        shortcuts::add(lowering::lower(graph))
    }
}

fn push<T>(list: &mut Vec<T>, item: T) -> u32 {
    list.push(item);
    list.len() as u32 - 1
}

/// The least that does what a controller does.
fn shortest(controller: &Controller, position: u32) -> Option<Test> {
    let is_idle = |values: &[Option<Expression>]| !values.iter().flatten().any(Expression::leaves_a_mark);
    match &controller.operation {
        Operation::Null(_) | Operation::ClearClipboard(_) => None,
        Operation::DisplayToClipboard(line) if is_idle(&line.params) => None,
        Operation::AppendToClipboard(append) if is_idle(&append.line.params) => None,
        Operation::VarSet(set)
            if let Some(variable) = reading::variable(set.assignment.bank, &set.assignment.index.0)
                && let Some(value) = set.assignment.value.constant() =>
        {
            Some(Test::Set(variable, value.int()))
        }
        _ => Some(Test::Run(position)),
    }
}
