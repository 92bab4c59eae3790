//! Turns each of the graph's nodes into a step.

use foldhash::HashMap;

use super::graph::{Graph, Node, Subject};
use super::{Condition, END, MEMORY, Program, Step, Test, WholeRange, push};

pub fn lower(graph: Graph) -> Program {
    let (memories, mut indices) = (memories(&graph), HashMap::default());
    let values = graph.values.iter().copied().cloned().collect();
    let mut program = Program { start: graph.start, values, effects: graph.effects, ..Program::default() };
    let step = |&Node { subject, range, next }: &Node| {
        let mut condition =
            |value: u32| push(&mut program.conditions, Condition { value, range, memory: memories[value as usize] });
        let test = match subject {
            Subject::Reading(reading) => reading.elsewhere().map_or(reading.test, |own| {
                Test::Elsewhere(*indices.entry(own).or_insert_with(|| push(&mut program.elsewhere, own)))
            }),
            Subject::Value(value) => Test::Condition(condition(value)),
            Subject::Action(Test::RandomAgainst(comparison, value)) => {
                Test::RandomAgainst(comparison, condition(value))
            }
            Subject::Action(test) => test,
        };
        let whole = if let Test::Condition(_) = test { Some(WholeRange::TRUE) } else { range.whole() };
        let on_bottom = if test.may_give_bottom() { next[usize::from(range.has_bottom)] } else { END };
        Step {
            test,
            range: whole.unwrap_or(WholeRange::TRUE),
            next: [next[0], next[usize::from(whole.is_some())], on_bottom],
        }
    };
    program.steps = graph.nodes.iter().map(step).collect();
    program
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
