//! A state is written as if someone else were in it: a victim is taken for the thrower, or a player for a helper.

use crate::authoring::check::course::settle;
use crate::authoring::check::routes::{hit_of, is_common};
use crate::authoring::check::subject::{Block, Subject};
use crate::authoring::check::terms::{asks, ways};
use crate::format::problem::Problem;
use crate::script::controllers::{ControllerType, Operation};
use crate::script::expression::{Clause, Expression};
use crate::script::names::Named;
use crate::script::trigger::{Counter, Function, Query, Redirect};
use crate::script::value::Value;
use crate::script::words::MoveType;

/// Every character has its get-hit actions here, and its basic ones below 200.
const SHARED_ACTIONS: std::ops::Range<i32> = 5000..6000;

pub fn check(subject: &Subject, problems: &mut Vec<Problem>) {
    let controllers = || subject.character.states.iter().flat_map(|state| &state.controllers);
    let after_hits = subject.routes.reach(controllers().filter_map(|own| hit_of(own)?.p1stateno.as_ref()?.constant()));
    for blocks in subject.states() {
        let number = blocks[0].state.number;
        if subject.routes.is_only_a_victims(number) && blocks[0].state.header.movetype.0 == Some(MoveType::GetHit) {
            problems.extend(blocks.iter().filter_map(|block| as_thrower(subject, block)));
        } else if subject.routes.is_only_a_move(number) {
            problems.extend(blocks.iter().find_map(as_helper));
            let may_miss = !after_hits.contains(&number)
                && blocks.iter().any(|block| block.kind() == Some(ControllerType::HitDef));
            problems.extend(blocks.iter().filter(|_| may_miss).filter_map(without_target));
        }
    }
}

fn as_thrower(subject: &Subject, block: &Block) -> Option<Problem> {
    let (character, controller) = (subject.character, block.controller?);
    let message = match &controller.operation {
        Operation::ChangeState(change) => {
            let next =
                &character.states[character.state_index(change.value.constant().filter(|&next| is_common(next))?)?];
            let hands_back = next.controllers.iter().any(|own| own.kind == ControllerType::SelfState);
            (!hands_back).then(|| {
                format!(
                    "a victim is in this state, and goes on in this character's state {}: SelfState gives it its own",
                    next.number
                )
            })?
        }
        Operation::ChangeAnim(change) => {
            let action = change
                .value
                .constant()
                .filter(|&action| !is_common(action) && !SHARED_ACTIONS.contains(&action) && action > 0)?;
            // Whoever asks the victim what it has, who it is or what its variables say, means its own action.
            let asks_first = asks(controller, |part| {
                matches!(
                    part,
                    Expression::Function(Function::SelfAnimExist | Function::AnimExist, _)
                        | Expression::Clause(Clause::Name(..), _)
                        | Expression::Variable(..)
                )
            });
            character.animations.index_of(action).filter(|_| !asks_first)?;
            format!(
                "a victim is in this state, and plays its own action {action}, if it has one: ChangeAnim2 gives it this character's"
            )
        }
        _ => return None,
    };
    Some(block.warning(block.section.span, "custom-state", message))
}

fn as_helper(block: &Block) -> Option<Problem> {
    let says = |word: &str| {
        block
            .evaluated
            .iter()
            .any(|entry| entry.value.windows(word.len()).any(|own| own.eq_ignore_ascii_case(word.as_bytes())))
    };
    let mut found = None;
    if (says("parent") || says("root")) && !says("ishelper") {
        block.visit_parts(|span, part| {
            if let Expression::Redirected(own) = part
                && matches!(own.redirect, Redirect::Parent | Redirect::Root)
            {
                let message = format!(
                    "only the player is in this state, and it has no {}, so this reads as 0",
                    own.redirect.name()
                );
                found.get_or_insert(block.warning(span, "missing-redirect", message));
            }
        });
    }
    found
}

/// Nothing but the target decides that it fires, and it does so where there is none.
fn without_target(block: &Block) -> Option<Problem> {
    let is_target = |part: &Expression| matches!(part, Expression::Redirected(own) if own.redirect == Redirect::Target);
    let controller = block.controller.filter(|own| asks(own, is_target) && !own.kind.name().starts_with("Target"))?;
    let on_a_miss = |part: &Expression| match part {
        Expression::Counter(Counter::NumTarget, _) | Expression::Query(Query::MoveHit | Query::MoveContact) => {
            Some(Value::Int(0))
        }
        _ => is_target(part).then_some(Value::Bottom),
    };
    let fires = ways(controller).iter().any(|way| {
        way.iter().any(|term| term.parts().into_iter().any(is_target))
            && way.iter().all(|term| settle(term, &on_a_miss).is_some_and(Value::is_true))
    });
    fires.then(|| {
        block.warning(
            block.section.span,
            "missing-redirect",
            "with no target this reads as 0, so it fires on a miss too: ask `NumTarget` first",
        )
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_faulty_one_is_marked() {
        let text = "
            [Statedef -1]
            [State -1]
            type = ChangeState
            trigger1 = Ctrl
            value = IfElse(Var(0), 200, 210)
            [Statedef 200]
            [State 200, Grab]
            type = HitDef
            trigger1 = Root, Time = 0
          ;            ^^^^^^^^^^ missing-redirect
            p2stateno = 300
            [State 200, Reward]
          ; ^^^^^^^^^^^^^^^^^^^ missing-redirect
            type = Turn
            trigger1 = Target, Life < 100
            [State 200, Asks first]
            type = Turn
            trigger1 = NumTarget && Target, Life < 100
            [Statedef 300]
            movetype = H
            [State 300, Fall]
          ; ^^^^^^^^^^^^^^^^^ custom-state
            type = ChangeState
            trigger1 = Time = 9
            value = 5100";
        Subject::assert_finds(check, text);
    }
}
