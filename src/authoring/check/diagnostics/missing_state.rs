//! A controller leads to a state that is not defined.

use crate::authoring::check::subject::{Reference, Subject};
use crate::format::problem::Problem;
use crate::script::controllers::ControllerType::SelfState;
use crate::script::kind::Referent;

pub fn check(subject: &Subject, problems: &mut Vec<Problem>) {
    // In a custom state, SelfState means one of the victim's.
    for block in subject.blocks.iter().filter(|block| block.kind() != Some(SelfState)) {
        for Reference { entry, referent, number, .. } in subject.references(block) {
            let is_victims = entry.is("p2stateno") && block.number("p2getp1state") == Some(0);
            if referent == Referent::State && !is_victims && subject.character.state_index(number).is_none() {
                problems.push(block.warning(entry.value_span, "missing-state", format!("there is no state {number}")));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_characters_own_states_are_looked_up() {
        let text = "
            [Statedef 200]
            [State 200]
            type = ChangeState
            trigger1 = 1
            value = 201
          ;         ^^^ missing-state
            [State 200]
            type = SelfState
            trigger1 = 1
            value = 201
            [State 200]
            type = HitDef
            trigger1 = 1
            p1stateno = 7
          ;             ^ missing-state
            p2stateno = 7
            p2getp1state = 0";
        Subject::assert_finds(check, text);
    }
}
