//! A variable's index is out of range.

use crate::authoring::check::subject::Subject;
use crate::format::problem::Problem;
use crate::script::controllers::ControllerType::*;
use crate::script::expression::Expression;
use crate::script::names::Named;
use crate::script::trigger::Bank;

pub fn check(subject: &Subject, problems: &mut Vec<Problem>) {
    for block in &subject.blocks {
        let sets = matches!(block.kind(), Some(VarSet | VarAdd | ParentVarSet | ParentVarAdd | VarRandom));
        for (entry, expressions) in &block.expressions {
            let mut check = |bank: Bank, index: &Expression| {
                let (name, last) = (bank.name(), bank.size() as i32 - 1);
                if let Some(index) =
                    index.constant().map(|index| index.int()).filter(|index| !(0..=last).contains(index))
                {
                    let message = format!("there is no {name}({index}): they go from 0 to {last}");
                    problems.push(block.warning(entry.position, "variable-range", message));
                }
            };
            match expressions.first() {
                Some(index) if sets && entry.is("v") => check(Bank::Var, index),
                Some(index) if sets && entry.is("fv") => check(Bank::FVar, index),
                _ => {}
            }
            let in_key = if sets && entry.names_variable() {
                block.list(&[entry.key, entry.after_key].concat())
            } else {
                Vec::new()
            };
            for expression in expressions.iter().chain(&in_key) {
                expression.walk(&mut |part| match part {
                    Expression::Variable(bank, index) => check(*bank, index),
                    Expression::Assign(bank, parts) => check(*bank, &parts[0]),
                    _ => {}
                });
            }
        }
    }
}
