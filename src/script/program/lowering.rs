//! Turns the graph's nodes into steps, and puts one step before each run that it can stand for.

use super::graph::{Graph, Node, Subject};
use super::{Condition, Label, MEMORY, Program, Step, Switch, Test, WholeRange};
use crate::script::commands::CommandSet;
use crate::script::expression::Expression;

/// The tests that one step may stand for. With fewer it would not pay, and with more it would take long to make.
const COMMANDS_AT_ONCE: [usize; 2] = [3, 32];
const CASES_AT_ONCE: [usize; 2] = [5, 64];

pub fn lower(graph: Graph) -> Program {
    let mut uses = vec![0_u32; graph.values.len()];
    graph.nodes.iter().for_each(|node| {
        if let Subject::Value(index) = node.subject {
            uses[index as usize] += 1
        }
    });
    let mut remembered: Vec<_> = (0..uses.len()).filter(|&index| uses[index] > 1).collect();
    remembered.sort_by_key(|&index| std::cmp::Reverse(uses[index]));
    remembered.truncate(MEMORY);

    let mut program = Program::default();
    let mut step = |&Node { subject, range, next }: &Node| {
        let (test, whole) = match subject {
            Subject::Reading(test) | Subject::Action(test) => (test, range.whole()),
            Subject::Redirected(redirect, test) => {
                (Test::Redirected(push(&mut program.redirected, (redirect, test, range.has_bottom))), range.whole())
            }
            Subject::Value(index) => {
                let memory = remembered.iter().position(|&own| own == index as usize).map(|place| place as u8);
                let condition = Condition { subject: graph.values[index as usize].clone(), range, memory };
                (Test::Condition(push(&mut program.conditions, condition)), Some(WholeRange::TRUE))
            }
        };
        Step { test, range: whole.unwrap_or(WholeRange::TRUE), next: if whole.is_some() { next } else { [next[0]; 2] } }
    };
    let plain: Vec<_> = graph.nodes.iter().map(&mut step).collect();
    let assigns: Vec<_> = graph.effects.iter().map(Expression::assigns).collect();
    program.effects = graph.effects.into_iter().zip(assigns).collect();
    add_shortcuts(program, &plain, graph.start)
}

fn push<T>(list: &mut Vec<T>, item: T) -> u32 {
    list.push(item);
    list.len() as u32 - 1
}

/// Copies the steps that can be reached, in the order in which they are met.
fn add_shortcuts(program: Program, plain: &[Step], start: Label) -> Program {
    let mut copier = Copier { program, plain, labels: vec![[None; 2]; plain.len()] };
    copier.program.start = copier.copy(start, true);
    for index in 0.. {
        let Some(&Step { test, next, .. }) = copier.program.steps.get(index) else { break };
        if let Test::Switch(switch) = test {
            let mut ways = std::mem::take(&mut copier.program.switches[switch as usize].ways);
            ways.iter_mut().for_each(|(_, label)| *label = copier.copy(*label, true));
            copier.program.switches[switch as usize].ways = ways;
            continue;
        }
        copier.program.steps[index].next = [false, true].map(|outcome| {
            let label = next[usize::from(outcome)];
            // Within a run, a shortcut has been tried already or would not pay.
            let is_within = plain.get(label as usize).is_some_and(|next| match (test, next.test) {
                (Test::AnyCommand(_), _) => outcome,
                (Test::Command(_), Test::Command(_)) => !outcome,
                (own, other) => own == other,
            });
            copier.copy(label, !is_within)
        });
    }
    copier.program
}

struct Copier<'a> {
    program: Program,
    plain: &'a [Step],
    /// The copies of each plain step, without a shortcut and with one.
    labels: Vec<[Option<Label>; 2]>,
}

impl Copier<'_> {
    /// The new step still leads to plain labels.
    fn copy(&mut self, label: Label, may_cut_short: bool) -> Label {
        let Some(&step) = self.plain.get(label as usize) else { return label };
        if let Some(known) = self.labels[label as usize][usize::from(may_cut_short)] {
            return known;
        }
        let copy = match may_cut_short.then(|| self.any_command(label).or_else(|| self.switch(label))) {
            Some(Some(shortcut)) => push(&mut self.program.steps, shortcut),
            Some(None) => self.copy(label, false),
            None => push(&mut self.program.steps, step),
        };
        self.labels[label as usize][usize::from(may_cut_short)] = Some(copy);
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
        Some(Step { test, range: WholeRange::TRUE, next: [end, first] })
    }

    fn switch(&mut self, first: Label) -> Option<Step> {
        let reading = Some(self.plain[first as usize].test)
            .filter(|test| matches!(test, Test::StateNo | Test::Time | Test::Variable(_) | Test::Query(_)))?;
        let mut run = vec![first];
        for index in 0..CASES_AT_ONCE[1] {
            let Some(&label) = run.get(index) else { break };
            for next in self.plain[label as usize].next {
                run.extend(
                    self.plain
                        .get(next as usize)
                        .filter(|step| step.test == reading && !run.contains(&next))
                        .map(|_| next),
                );
            }
        }
        let ranges = Some(&run)
            .filter(|run| run.len() >= CASES_AT_ONCE[0])?
            .iter()
            .map(|&label| self.plain[label as usize].range);
        let mut ends: Vec<_> =
            ranges.flat_map(|range| [range.low.saturating_sub(1), range.high()]).chain([i32::MAX]).collect();
        ends.sort_unstable();
        ends.dedup();
        run.sort_unstable();
        let way = |number: i32| {
            let mut label = first;
            while let Ok(Step { range, next, .. }) = run.binary_search(&label).map(|_| self.plain[label as usize]) {
                label = next[usize::from(range.contains(number))];
            }
            (number, label)
        };
        let switch = Switch { reading, ways: ends.into_iter().map(way).collect() };
        Some(Step {
            test: Test::Switch(push(&mut self.program.switches, switch)),
            range: WholeRange::TRUE,
            next: [first; 2],
        })
    }
}
