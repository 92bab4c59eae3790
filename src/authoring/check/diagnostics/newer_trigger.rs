//! A trigger is newer than the character's `mugenversion`.

use crate::authoring::check::subject::Subject;
use crate::format::problem::Problem;
use crate::script::expression::{Clause, Expression};
use crate::script::names::Named;
use crate::script::trigger::Special;

pub fn check(subject: &Subject, problems: &mut Vec<Problem>) {
    for block in &subject.blocks {
        block.visit_parts(|span, part| {
            let (name, needed) = match part {
                Expression::Query(query) => (query.name(), query.needs()),
                Expression::Clause(Clause::StageVar(..), _) => (Special::StageVar.name(), Special::StageVar.needs()),
                _ => return,
            };
            if subject.character.info.version < needed {
                let message = format!("`{name}` needs `mugenversion = {needed}` in the DEF");
                problems.push(block.error(span, "newer-trigger", message));
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_trigger_needs_its_version() {
        let text = "
            [Info]
            mugenversion = 1.0
            [Statedef 200]
            [State 200]
            type = Null
            trigger1 = AILevel && Enemy, FrontEdge > 0
          ;                              ^^^^^^^^^ newer-trigger";
        Subject::assert_finds(check, text);
    }
}
