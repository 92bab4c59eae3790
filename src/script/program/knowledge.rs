//! What is known at a test is what every way to it has found, and nothing since has changed.

use super::graph::{Graph, Subject};
use super::{Label, Range, Test};
use crate::script::controllers::{ControllerType, Operation};
use crate::script::state::Controller;
use crate::script::trigger::{Bank, Counter, Query};

/// These bound the work of compiling. A longer run of known tests takes two jumps.
const LONGEST_SKIP: usize = 200;
const MOST_FACTS: usize = 12;

#[derive(Clone, Copy, PartialEq)]
struct Fact {
    subject: Subject,
    range: Range,
    outcome: bool,
}

pub fn skip_known_tests(graph: &mut Graph, controllers: &[Controller]) {
    // Nothing for a node that no way has led to yet.
    let mut known: Vec<Option<Vec<Fact>>> = vec![None; graph.nodes.len()];
    known.get_mut(graph.start as usize).into_iter().for_each(|start| *start = Some(Vec::new()));
    for index in (0..graph.nodes.len()).rev() {
        let (Some(mut facts), node) = (known[index].take(), graph.nodes[index]) else { continue };
        match node.subject {
            Subject::Action(Test::Run(position)) => {
                let controller = &controllers[position as usize];
                if matches!(controller.kind, ControllerType::ChangeState | ControllerType::SelfState) {
                    continue;
                }
                facts.retain(|fact| survives(fact.subject, controller));
            }
            Subject::Action(Test::Effect(effect)) if graph.effects[effect as usize].assigns() => {
                facts.retain(
                    |fact| matches!(fact.subject, Subject::Reading(test) if !matches!(test, Test::Variable(_))),
                );
            }
            _ => {}
        }
        facts.truncate(MOST_FACTS);
        let count = facts.len();
        for outcome in [false, true] {
            facts.truncate(count);
            facts.extend((!matches!(node.subject, Subject::Action(_))).then_some(Fact {
                subject: node.subject,
                range: node.range,
                outcome,
            }));
            let next = first_unknown(graph, &facts, node.next[usize::from(outcome)]);
            graph.nodes[index].next[usize::from(outcome)] = next;
            match known.get_mut(next as usize) {
                Some(Some(shared)) => shared.retain(|fact| facts.contains(fact)),
                Some(first) => *first = Some(facts.clone()),
                None => {}
            }
        }
    }
}

fn first_unknown(graph: &Graph, facts: &[Fact], mut label: Label) -> Label {
    for _ in 0..LONGEST_SKIP {
        let Some(node) = graph.nodes.get(label as usize) else { break };
        let mut about_it = facts.iter().rev().filter(|fact| fact.subject == node.subject);
        let Some(outcome) = about_it.find_map(|fact| fact.range.implies(fact.outcome, &node.range)) else { break };
        label = node.next[usize::from(outcome)];
    }
    label
}

/// Whether it is sure to be the same after the controller has run.
fn survives(subject: Subject, controller: &Controller) -> bool {
    use ControllerType::*;
    let Subject::Reading(reading) = subject else { return false };
    match reading {
        // An actor can be its own target.
        _ if controller.kind == TargetState => false,
        Test::Command(_)
        | Test::StateNo
        | Test::Time
        | Test::RoundState
        | Test::AiLevel
        | Test::Count(Counter::IsHelper, _) => true,
        Test::Query(query) => matches!(query, Query::PrevStateNo | Query::NumEnemy | Query::NumPartner | Query::PalNo),
        Test::Ctrl => controller.kind != CtrlSet,
        Test::StateType | Test::MoveType => controller.kind != StateTypeSet,
        Test::Variable(index) if !controller.assigns => {
            let assignment = match &controller.operation {
                Operation::VarSet(own) => &own.assignment,
                Operation::VarAdd(own) => &own.assignment,
                _ => return !matches!(controller.kind, ParentVarSet | ParentVarAdd | VarRandom | VarRangeSet),
            };
            let is_another = |own: i32| assignment.bank == Bank::Var && own != i32::from(index);
            matches!(assignment.bank, Bank::FVar | Bank::SysFVar) || assignment.index.constant().is_some_and(is_another)
        }
        _ => false,
    }
}
