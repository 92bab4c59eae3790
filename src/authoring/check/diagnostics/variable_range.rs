//! A variable's index is out of range.

use crate::authoring::check::subject::Subject;
use crate::format::problem::Problem;
use crate::script::expression::Expression;
use crate::script::kind::Referent;
use crate::script::names::Named;
use crate::script::trigger::Bank;
use crate::script::value::Value;

pub fn check(subject: &Subject, problems: &mut Vec<Problem>) {
    for block in &subject.blocks {
        let mut check = |span, bank: Bank, index: Option<i32>| {
            let (name, last) = (bank.name(), bank.size() as i32 - 1);
            if let Some(index) = index.filter(|index| !(0..=last).contains(index)) {
                let message = format!("there is no {name}({index}): they go from 0 to {last}");
                problems.push(block.warning(span, "variable-range", message));
            }
        };
        for (entry, declared) in subject.settings(block) {
            if let Some(Referent::Variable(bank)) = declared.referent {
                check(entry.value_span, bank, block.number(&declared.key));
            }
        }
        block.visit_parts(|span, part| {
            if let Expression::Variable(bank, index) = part {
                check(span, *bank, index.constant().map(Value::int));
            }
        });
    }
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
        Subject::assert_finds(check, text);
    }
}
