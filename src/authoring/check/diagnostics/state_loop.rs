//! States change to each other at once and without end.

use std::collections::{BTreeMap, HashSet};

use crate::authoring::check::subject::{Block, Subject};
use crate::format::problem::Problem;
use crate::script::controllers::ControllerType::{ChangeState, DestroySelf, SelfState};
use crate::script::expression::Expression;
use crate::script::state::TriggerLine;
use crate::script::trigger::Query;
use crate::script::value::Value;

pub fn check(subject: &Subject, problems: &mut Vec<Problem>) {
    // Only a state's first way out is certain to be tested.
    let exits = subject.states().filter_map(|blocks| {
        blocks.iter().find(|block| matches!(block.kind(), Some(ChangeState | SelfState | DestroySelf)))
    });
    let certain =
        exits.filter(|block| block.state.number >= 0 && block.kind() == Some(ChangeState) && fires_at_once(block));
    let exits: BTreeMap<_, _> =
        certain.filter_map(|block| Some((block.state.number, (block.number("value")?, block)))).collect();
    let mut visited = HashSet::new();
    for &start in exits.keys() {
        let (mut path, mut state) = (Vec::new(), start);
        while let Some(&(next, _)) = exits.get(&state).filter(|_| visited.insert(state)) {
            path.push(std::mem::replace(&mut state, next));
        }
        let mut cycle: Vec<_> = path.into_iter().skip_while(|&passed| passed != state).collect();
        // Each loop is reported at its lowest state.
        let Some(lowest) = (0..cycle.len()).min_by_key(|&index| cycle[index]) else { continue };
        cycle.rotate_left(lowest);
        let states: Vec<_> = cycle.iter().chain(&cycle[..1]).map(i32::to_string).collect();
        let message =
            format!("these states lead to each other on their first tick, without end: {}", states.join(" -> "));
        let (_, block) = exits[&cycle[0]];
        problems.push(block.warning(block.section.span, "state-loop", message));
    }
}

fn fires_at_once(block: &Block) -> bool {
    let holds = |line: &TriggerLine| on_entry(&line.expression).is_some_and(Value::is_true);
    block.controller.is_some_and(|controller| controller.is_triggered(holds))
}

/// The value on a state's first tick, if it depends on nothing else.
fn on_entry(expression: &Expression) -> Option<Value> {
    match expression {
        Expression::Query(Query::Time | Query::StateTime) => Some(Value::Int(0)),
        Expression::Unary(operator, operand) => Some(operator.apply(on_entry(operand)?)),
        Expression::Binary(operator, parts) => Some(operator.apply(on_entry(&parts[0])?, on_entry(&parts[1])?)),
        _ => expression.constant(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_loop_is_marked_at_its_lowest_state() {
        let text = "
            [Statedef 210]
            [State 210]
            type = ChangeState
            trigger1 = 1
            value = 200
            [Statedef 200]
            [State 200]
          ; ^^^^^^^^^^^ state-loop
            type = ChangeState
            trigger1 = Time = 0
            value = 210";
        Subject::assert_finds(check, text);
    }
}
