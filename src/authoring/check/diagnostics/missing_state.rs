//! A controller leads to a state that is not defined.

use crate::authoring::check::subject::Subject;
use crate::format::problem::Problem;
use crate::script::controllers::ControllerType::*;

pub fn check(subject: &Subject, problems: &mut Vec<Problem>) {
    for block in &subject.blocks {
        let takes_own_states = block.number("p2getp1state").is_none_or(|(flag, _)| flag != 0);
        // SelfState is left out: in a custom state it means one of the victim's.
        let keys: &[&str] = match block.kind() {
            Some(ChangeState | TargetState) => &["value"],
            Some(Helper | HitOverride) => &["stateno"],
            Some(HitDef | ReversalDef | Projectile) if takes_own_states => &["p1stateno", "p2stateno"],
            Some(HitDef | ReversalDef | Projectile) => &["p1stateno"],
            _ => &[],
        };
        for (number, position) in keys.iter().filter_map(|key| block.number(key)) {
            if number >= 0 && subject.character.state_index(number).is_none() {
                problems.push(block.warning(position, "missing-state", format!("there is no state {number}")));
            }
        }
    }
}
