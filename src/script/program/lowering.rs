//! Turns the graph's nodes into steps, and puts one step before each run that it can stand for.

use std::collections::HashMap;

use super::graph::{Graph, Node, Subject};
use super::{Condition, END, Label, MEMORY, Program, Step, Switch, Test, WholeRange};
use crate::script::commands::CommandSet;

/// The tests that one step may stand for. With fewer it would not pay, and with more it would take long to make.
const COMMANDS_AT_ONCE: [usize; 2] = [3, 32];
const CASES_AT_ONCE: [usize; 2] = [4, 48];

pub fn lower(graph: Graph) -> Program {
    let (memories, mut program, mut indices) = (memories(&graph), Program::default(), HashMap::new());
    let mut step = |&Node { subject, range, next }: &Node| {
        let mut condition = |index: u32| {
            let (subject, memory) = (graph.values[index as usize].clone(), memories[index as usize]);
            push(&mut program.conditions, Condition { subject, range, memory })
        };
        let (test, whole) = match subject {
            Subject::Reading(reading) if let Some(own) = reading.elsewhere() => (
                Test::Elsewhere(*indices.entry(own).or_insert_with(|| push(&mut program.elsewhere, own))),
                range.whole(),
            ),
            Subject::Reading(reading) => (reading.test, range.whole()),
            Subject::Value(index) => (Test::Condition(condition(index)), Some(WholeRange::TRUE)),
            Subject::Action(Test::RandomAgainst(comparison, index)) => {
                (Test::RandomAgainst(comparison, condition(index)), range.whole())
            }
            Subject::Action(test) => (test, range.whole()),
        };
        let next = [false, whole.is_some(), range.has_bottom].map(|outcome| next[usize::from(outcome)]);
        Step { test, range: whole.unwrap_or(WholeRange::TRUE), next }
    };
    let plain: Vec<_> = graph.nodes.iter().map(&mut step).collect();
    program.effects = graph.effects;
    Copier { program, plain: &plain, labels: vec![[None; 4]; plain.len()], originals: Vec::new() }
        .copy_from(graph.start)
}

/// Where each value is remembered. Those that are tested most have a place.
fn memories(graph: &Graph) -> Vec<Option<u8>> {
    let mut uses = vec![0_u32; graph.values.len()];
    for node in &graph.nodes {
        if let Subject::Value(index) | Subject::Action(Test::RandomAgainst(_, index)) = node.subject {
            uses[index as usize] += 1
        }
    }
    let mut shared: Vec<_> = (0..uses.len()).filter(|&index| uses[index] > 1).collect();
    shared.sort_by_key(|&index| std::cmp::Reverse(uses[index]));
    let mut memories = vec![None; uses.len()];
    shared.into_iter().zip(0..MEMORY as u8).for_each(|(index, place)| memories[index] = Some(place));
    memories
}

fn push<T>(list: &mut Vec<T>, item: T) -> u32 {
    list.push(item);
    list.len() as u32 - 1
}

struct Copier<'a> {
    program: Program,
    plain: &'a [Step],
    /// The copies of each plain step, by `Arrival`.
    labels: Vec<[Option<Label>; 4]>,
    /// The plain step that each copy is of.
    originals: Vec<Label>,
}

/// What the step before has done.
#[derive(Clone, Copy, PartialEq)]
enum Arrival {
    Afresh,
    /// It has tested a command, so a shortcut for commands has been tried already or would not pay.
    AmongCommands,
    /// It has read the number that this one tests.
    WithNumber,
    /// It has tested that number again, so the same goes for a switch.
    AmongCases,
}

impl Copier<'_> {
    /// Copies the steps that can be reached, in the order in which they are met.
    fn copy_from(mut self, start: Label) -> Program {
        self.program.start = self.copy(start, Arrival::Afresh);
        for index in 0.. {
            let Some(&Step { test, next, .. }) = self.program.steps.get(index) else { break };
            if let Test::Switch(switch) = test {
                let mut ways = std::mem::take(&mut self.program.switches[switch as usize]);
                ways.iter_mut().for_each(|(_, label)| *label = self.copy(*label, Arrival::Afresh));
                self.program.switches[switch as usize] = ways;
                continue;
            }
            let original = self.plain[self.originals[index] as usize].test;
            self.program.steps[index].next = [0, 1, 2].map(|outcome| {
                let following = self.plain.get(next[outcome] as usize).map(|step| step.test);
                let has_number = outcome < 2 && following == Some(original) && is_worth_keeping(original);
                let arrival = match (test, following) {
                    (Test::AnyCommand(_), _) if outcome == 1 => Arrival::AmongCommands,
                    (Test::Command(_), Some(Test::Command(_))) if outcome == 0 => Arrival::AmongCommands,
                    (Test::Again, _) if has_number => Arrival::AmongCases,
                    _ if has_number => Arrival::WithNumber,
                    _ => Arrival::Afresh,
                };
                let may_happen = outcome < 2 || test.may_give_bottom() || next[0] == next[1];
                if may_happen { self.copy(next[outcome], arrival) } else { END }
            });
        }
        self.program
    }

    /// The new step still leads to plain labels.
    fn copy(&mut self, label: Label, arrival: Arrival) -> Label {
        let Some(&step) = self.plain.get(label as usize) else { return label };
        if let Some(known) = self.labels[label as usize][arrival as usize] {
            return known;
        }
        let step = match arrival {
            Arrival::Afresh => self.any_command(label).unwrap_or(step),
            Arrival::AmongCommands => step,
            Arrival::WithNumber if let Some(switch) = self.switch(label) => switch,
            Arrival::WithNumber | Arrival::AmongCases => Step { test: Test::Again, ..step },
        };
        self.originals.push(label);
        let copy = push(&mut self.program.steps, step);
        self.labels[label as usize][arrival as usize] = Some(copy);
        copy
    }

    /// If none of a run of commands is true, it goes to where they all lead.
    fn any_command(&mut self, first: Label) -> Option<Step> {
        let (mut names, mut count, mut end) = (CommandSet::default(), 0, first);
        while let Some(&Step { test: Test::Command(name), next, .. }) =
            self.plain.get(end as usize).filter(|_| count < COMMANDS_AT_ONCE[1])
        {
            names.insert(name);
            (count, end) = (count + 1, next[0]);
        }
        let test =
            (count >= COMMANDS_AT_ONCE[0]).then(|| Test::AnyCommand(push(&mut self.program.command_sets, names)))?;
        Some(Step { test, range: WholeRange::TRUE, next: [end, first, END] })
    }

    fn switch(&mut self, first: Label) -> Option<Step> {
        let reading = self.plain[first as usize].test;
        let case = |label: Label| self.plain.get(label as usize).filter(|step| step.test == reading);
        std::iter::successors(case(first), |step| case(step.next[0]).or(case(step.next[1])))
            .nth(CASES_AT_ONCE[0] - 1)?;
        // Each part is some numbers, where they have got to, and by how many tests. The lowest is taken first.
        let (mut ways, mut parts): (Switch, _) = (Vec::new(), vec![([i32::MIN, i32::MAX], first, 0)]);
        while let Some(([low, high], mut label, mut depth)) = parts.pop() {
            let mut last = high;
            while let Some(Step { range, next, .. }) = case(label).filter(|_| depth < CASES_AT_ONCE[1]) {
                let end = if low < range.low {
                    range.low - 1
                } else if low <= range.high() {
                    range.high()
                } else {
                    last
                };
                if end < last {
                    parts.push(([end + 1, last], label, depth));
                    last = end;
                }
                (label, depth) = (next[usize::from(range.contains(low))], depth + 1);
            }
            ways.pop_if(|(_, earlier)| *earlier == label);
            ways.push((last, label));
            if ways.len() > 4 * CASES_AT_ONCE[1] {
                return None;
            }
        }
        let test = Test::Switch(push(&mut self.program.switches, ways));
        Some(Step { test, range: WholeRange::TRUE, next: [END; 3] })
    }
}

/// Whether it is a reading that the next step may take over.
fn is_worth_keeping(test: Test) -> bool {
    use Test::*;
    test.may_give_bottom() || matches!(test, Variable(_) | StateNo | Time | Query(_) | IsHelper(_) | Count(..))
}
