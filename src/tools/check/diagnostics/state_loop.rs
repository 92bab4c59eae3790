//! States change to each other at once and without end.

use std::collections::HashMap;

use crate::format::problem::Problem;
use crate::script::controllers::ControllerType::{ChangeState, DestroySelf, SelfState};
use crate::script::expression::Expression;
use crate::script::trigger::Query;
use crate::script::value::Value;
use crate::tools::check::subject::Block;
use crate::tools::check::subject::Subject;

pub fn check(subject: &Subject, problems: &mut Vec<Problem>) {
    // Only a state's first way out is certain to be tested.
    let states = subject.blocks.chunk_by(|one, next| one.state.number == next.state.number);
    let exits = states.filter_map(|blocks| {
        blocks.iter().find(|block| matches!(block.kind(), Some(ChangeState | SelfState | DestroySelf)))
    });
    let certain =
        exits.filter(|block| block.state.number >= 0 && block.kind() == Some(ChangeState) && fires_at_once(block));
    let next: HashMap<_, _> =
        certain.filter_map(|block| Some((block.state.number, (block.number("value")?.0, block)))).collect();
    for (&start, (_, block)) in &next {
        let onwards = std::iter::successors(Some(start), |state| next.get(state).map(|&(to, _)| to));
        // Each loop is reported at its lowest state.
        let path: Vec<_> = onwards.take(next.len() + 1).take_while(|&state| state >= start).collect();
        if let Some(length) = path[1..].iter().position(|&state| state == start) {
            let states: Vec<_> = path[..length + 2].iter().map(i32::to_string).collect();
            let message =
                format!("these states lead to each other on their first tick, without end: {}", states.join(" -> "));
            problems.push(block.warning(block.section.position, "state-loop", message));
        }
    }
}

fn fires_at_once(block: &Block) -> bool {
    let holds = |line: &crate::script::state::TriggerLine| on_entry(&line.expression).is_some_and(Value::is_true);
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
