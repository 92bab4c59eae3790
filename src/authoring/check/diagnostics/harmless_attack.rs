//! An attack can never hit: it has no attack box, no attr, or a state that is not attacking.

use std::collections::HashSet;

use crate::authoring::check::subject::{Block, Subject};
use crate::format::problem::Problem;
use crate::script::controllers::ControllerType::{self, *};
use crate::script::words::MoveType;

pub fn check(subject: &Subject, problems: &mut Vec<Problem>) {
    let actions = subject.character.animations.actions.iter();
    let harmless = actions.filter(|action| action.elements.iter().all(|element| element.attack_boxes.is_empty()));
    let harmless = harmless.map(|action| action.number).collect();
    subject.states().for_each(|blocks| check_state(blocks, &harmless, problems));
}

/// `harmless` are the actions that have no attack box.
fn check_state(blocks: &[Block], harmless: &HashSet<i32>, problems: &mut Vec<Problem>) {
    let kinds: HashSet<_> = blocks.iter().filter_map(Block::kind).collect();
    for block in blocks.iter().filter(|block| matches!(block.kind(), Some(HitDef | Projectile | ReversalDef))) {
        let (state, span) = (block.state, block.section.span);
        // What a special state's controllers act on depends on the current state.
        let is_settled_without = |kind: ControllerType| state.number >= 0 && !kinds.contains(&kind);
        let has_attr = block.section.text("attr").is_some();
        let action = match block.kind() {
            Some(Projectile) => block.number("projanim").filter(|_| has_attr),
            _ if is_settled_without(ChangeAnim) && is_settled_without(ChangeAnim2) => {
                state.header.anim.as_ref().and_then(|anim| anim.constant())
            }
            _ => None,
        };
        if let Some(action) = action.filter(|action| harmless.contains(action)) {
            let message = format!("action {action} has no Clsn1 box, so this hits nothing");
            problems.push(block.warning(span, "no-attack-box", message));
        }
        let is_idle = state.header.movetype.0 == Some(MoveType::Idle) && is_settled_without(StateTypeSet);
        let fault = match block.kind() {
            Some(HitDef) if is_idle => "its Statedef lacks `movetype = A`",
            Some(HitDef) if block.section.entry("attr").is_none() => "it has no `attr`",
            _ => continue,
        };
        problems.push(block.warning(span, "hitdef-without-attack", format!("this hits nothing, because {fault}")));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_attack_needs_a_box_and_a_move_type() {
        let text = "
            [Begin Action 200]
            0,0, 0,0, 1
            [Statedef 200]
            movetype = A
            anim = 200
            [State 200]
          ; ^^^^^^^^^^^ no-attack-box
            type = HitDef
            trigger1 = 1
            attr = S, NA
            [Statedef 210]
            [State 210]
          ; ^^^^^^^^^^^ hitdef-without-attack
            type = HitDef
            trigger1 = 1
            attr = S, NA";
        Subject::assert_finds(check, text);
    }
}
