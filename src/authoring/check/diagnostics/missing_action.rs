//! An action that a state shows is not defined.

use crate::authoring::check::subject::{Block, Reference, Subject};
use crate::format::problem::Problem;
use crate::script::controllers::ControllerType::*;
use crate::script::expression::Expression;
use crate::script::kind::Referent;
use crate::script::trigger::Function;
use crate::script::words::MoveType;

pub fn check(subject: &Subject, problems: &mut Vec<Problem>) {
    for block in subject.blocks.iter().filter(|block| !may_show_anothers(block) && !asks_first(block)) {
        for Reference { entry, referent, number, .. } in subject.references(block) {
            if matches!(referent, Referent::Action(_)) && subject.character.animations.index_of(number).is_none() {
                problems.push(block.warning(
                    entry.value_span,
                    "missing-action",
                    format!("there is no action {number}"),
                ));
            }
        }
    }
}

/// A hit state may be a custom one, in which these show the victim's actions.
fn may_show_anothers(block: &Block) -> bool {
    match block.kind() {
        None | Some(ChangeState | ChangeAnim) => block.state.header.movetype.0 == Some(MoveType::GetHit),
        kind => kind == Some(SelfState),
    }
}

/// Whether its triggers test that an action exists.
fn asks_first(block: &Block) -> bool {
    let mut asks = false;
    for line in block.controller.iter().flat_map(|controller| controller.trigger_lines()) {
        line.expression.walk(&mut |part| {
            asks |= matches!(part, Expression::Function(Function::AnimExist | Function::SelfAnimExist, _))
        });
    }
    asks
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn own_actions_are_looked_up() {
        let text = "
            [Begin Action 200]
            0,0, 0,0, 1
            [Statedef 200]
            anim = 201
          ;        ^^^ missing-action
            [State 200]
            type = HitDef
            trigger1 = 1
            sparkno = S7
          ;           ^^ missing-action
            guard.sparkno = 7
            [State 200]
            type = Explod
            trigger1 = 1
            anim = F7
            [State 200]
            type = ChangeAnim
            trigger1 = 1
            value = 200";
        Subject::assert_finds(check, text);
    }

    #[test]
    fn a_victims_action_and_one_that_is_asked_for_are_not() {
        let text = "
            [Statedef 200]
            movetype = H
            [State 200]
            type = ChangeAnim
            trigger1 = 1
            value = 7
            [State 200]
            type = ChangeAnim2
            trigger1 = 1
            value = 7
          ;         ^ missing-action
            [State 200]
            type = ChangeAnim2
            trigger1 = AnimExist(7)
            value = 7";
        Subject::assert_finds(check, text);
    }
}
