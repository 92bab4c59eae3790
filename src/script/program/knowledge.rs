//! What is known at a test is what every way to it has found, and nothing since has changed.

use super::graph::{Graph, Node, Subject};
use super::reading::{Reading, variable};
use super::{END, Label, Range, Test};
use crate::script::controllers::{Assignment, ControllerType, Operation};
use crate::script::state::Controller;
use crate::script::trigger::{Bank, Query};

/// These bound the work of compiling. A longer run of known tests takes two jumps.
const LONGEST_SKIP: usize = 200;
const LONGEST_LOOK_AHEAD: usize = 12;
const MOST_FACTS: usize = 12;

#[derive(Clone, Copy, PartialEq)]
struct Fact {
    subject: Subject,
    range: Range,
    outcome: bool,
}

impl Fact {
    fn decides(&self, node: &Node) -> Option<Label> {
        let outcome = (self.subject == node.subject).then(|| self.range.implies(self.outcome, &node.range))??;
        Some(node.next[usize::from(outcome)])
    }
}

pub fn skip_known_tests(graph: &mut Graph, controllers: &[Controller]) {
    // Nothing for a node that no way has led to yet.
    let mut known: Vec<Option<Vec<Fact>>> = vec![None; graph.nodes.len()];
    known.get_mut(graph.start as usize).into_iter().for_each(|start| *start = Some(Vec::new()));
    for index in (0..graph.nodes.len()).rev() {
        let (Some(mut facts), node) = (known[index].take(), graph.nodes[index]) else { continue };
        let mut keep = |survives: &dyn Fn(Reading) -> bool| {
            facts.retain(|fact| matches!(fact.subject, Subject::Reading(reading) if survives(reading)));
        };
        match node.subject {
            Subject::Action(Test::Run(position)) => match &controllers[position as usize] {
                Controller { kind: ControllerType::ChangeState | ControllerType::SelfState, .. } => continue,
                controller => keep(&|reading| survives(reading, controller)),
            },
            Subject::Action(Test::Set(variable, _)) => keep(&|reading| !reading.depends_on(|own| own == variable)),
            Subject::Action(Test::Effect(true, _)) => {
                keep(&|reading| !reading.depends_on(|_| true));
            }
            _ => {}
        }
        facts.truncate(MOST_FACTS);
        let count = facts.len();
        for outcome in [false, true] {
            let found = is_pure(&node).then_some(Fact { subject: node.subject, range: node.range, outcome });
            facts.truncate(count);
            facts.extend(found);
            let next = first_unknown(&graph.nodes, &facts, node.next[usize::from(outcome)]);
            graph.nodes[index].next[usize::from(outcome)] = next;
            match known.get_mut(next as usize) {
                Some(Some(shared)) => shared.retain(|fact| facts.contains(fact)),
                Some(first) => *first = Some(facts.clone()),
                None => {}
            }
        }
    }
}

fn is_pure(node: &Node) -> bool {
    !matches!(node.subject, Subject::Action(_))
}

fn first_unknown(nodes: &[Node], facts: &[Fact], mut label: Label) -> Label {
    for _ in 0..LONGEST_SKIP {
        let Some(node) = nodes.get(label as usize) else { break };
        let decided = facts.iter().rev().find_map(|fact| fact.decides(node));
        let Some(next) = decided.or_else(|| look_ahead(nodes, facts.last()?, node)) else { break };
        label = next;
    }
    label
}

/// Where a chain of terms is sure to lead, because the fact makes a later one of them false.
fn look_ahead<'a>(nodes: &'a [Node], fact: &Fact, mut node: &'a Node) -> Option<Label> {
    let fail = if node.next.contains(&END) { END } else { node.next[0].min(node.next[1]) };
    for _ in 0..LONGEST_LOOK_AHEAD {
        let side = node.next.iter().position(|&next| next == fail).filter(|_| is_pure(node))?;
        node = nodes.get(node.next[1 - side] as usize)?;
        if fact.decides(node) == Some(fail) {
            return Some(fail);
        }
    }
    None
}

/// Whether it is sure to be the same after the controller has run.
fn survives(reading: Reading, controller: &Controller) -> bool {
    use ControllerType::*;
    let is_changed = |index: u8| match &controller.operation {
        _ if controller.assigns => true,
        Operation::VarSet(set) => may_name(&set.assignment, index),
        Operation::VarAdd(add) => may_name(&add.assignment, index),
        _ => matches!(controller.kind, ParentVarSet | ParentVarAdd | VarRandom | VarRangeSet),
    };
    match (controller.kind, reading.test) {
        _ if reading.depends_on(is_changed) => false,
        (VarSet | VarAdd | ParentVarSet | ParentVarAdd | VarRandom | VarRangeSet | Null, _) => true,
        (
            AssertSpecial | AttackMulSet | DefenceMulSet | HitBy | NotHitBy | HitOverride | PlayerPush | ScreenBound,
            _,
        ) => true,
        (AfterImage | AfterImageTime | AngleDraw | PalFx | PlaySnd | SprPriority | StopSnd | Trans, _) => true,
        // An actor can be its own target.
        (TargetState, _) => false,
        _ if reading.elsewhere().is_some() => false,
        (_, Test::Variable(_) | Test::Command(_) | Test::StateNo | Test::Time | Test::RoundState) => true,
        (_, Test::IsHelper(_) | Test::Name(_)) => true,
        (_, Test::Query(query)) => {
            matches!(query, Query::AiLevel | Query::PrevStateNo | Query::NumEnemy | Query::NumPartner | Query::PalNo)
        }
        (kind, Test::Ctrl) => kind != CtrlSet,
        (kind, Test::StateType | Test::MoveType) => kind != StateTypeSet,
        _ => false,
    }
}

fn may_name(Assignment { bank, index, .. }: &Assignment, wanted: u8) -> bool {
    matches!(bank, Bank::Var | Bank::SysVar) && variable(*bank, &index.0).is_none_or(|own| own == wanted)
}
