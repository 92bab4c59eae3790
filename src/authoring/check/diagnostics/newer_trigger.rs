//! A trigger is newer than the character's `mugenversion`.

use crate::authoring::check::subject::Block;
use crate::format::problem::{Problem, Span};
use crate::script::expression::{Clause, Expression};
use crate::script::names::Named;
use crate::script::trigger::Special;

pub fn check_part(block: &Block, span: Span, part: &Expression) -> Option<Problem> {
    let (name, needed) = match part {
        Expression::Query(query) => (query.name(), query.needs()),
        Expression::Clause(Clause::StageVar(..), _) => (Special::StageVar.name(), Special::StageVar.needs()),
        _ => return None,
    };
    let message = || format!("`{name}` needs `mugenversion = {needed}` in the DEF");
    (block.character.info.version < needed).then(|| block.error(span, "newer-trigger", message()))
}

#[cfg(test)]
mod tests {
    use crate::authoring::check::diagnostics::check_parts;
    use crate::authoring::check::subject::Subject;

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
        Subject::assert_finds(check_parts, text);
    }
}
