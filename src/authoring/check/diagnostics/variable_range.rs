//! A variable's index is out of range.

use crate::authoring::check::subject::{Block, Subject};
use crate::format::problem::{Problem, Span};
use crate::script::expression::Expression;
use crate::script::kind::Referent;
use crate::script::names::Named;
use crate::script::trigger::Bank;

pub fn check(subject: &Subject, problems: &mut Vec<Problem>) {
    for block in &subject.blocks {
        for (entry, declared) in subject.settings(block) {
            if let Some(Referent::Variable(bank)) = declared.referent {
                problems
                    .extend(block.number(&declared.key).and_then(|index| beyond(block, entry.value_span, bank, index)));
            }
        }
    }
}

pub fn check_part(block: &Block, span: Span, part: &Expression) -> Option<Problem> {
    let Expression::Variable(bank, index) = part else { return None };
    beyond(block, span, *bank, index.constant()?.int())
}

fn beyond(block: &Block, span: Span, bank: Bank, index: i32) -> Option<Problem> {
    let (name, last) = (bank.name(), bank.size() as i32 - 1);
    let message = || format!("there is no {name}({index}): they go from 0 to {last}");
    (!(0..=last).contains(&index)).then(|| block.warning(span, "variable-range", message()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_variable_itself_is_marked() {
        let text = "
            [Statedef 200]
            [State 200]
            type = VarSet
            trigger1 = Var(59) || Var(70) > 1
          ;                       ^^^^^^^ variable-range
            var (60) = (FVar(40) := 1)
          ; ^^^^^^^^ variable-range
          ;             ^^^^^^^^ variable-range
            [State 200]
            type = VarAdd
            trigger1 = 1
            fv = 40
          ;      ^^ variable-range
            value = 1";
        let both = |subject: &Subject, problems: &mut Vec<Problem>| {
            check(subject, problems);
            crate::authoring::check::diagnostics::check_parts(subject, problems);
        };
        Subject::assert_finds(both, text);
    }
}
