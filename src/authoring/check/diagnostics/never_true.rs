//! A trigger can never be true, whatever the state plays.

use crate::authoring::check::subject::{Block, Subject};
use crate::authoring::check::terms::{self, comparison, exclude_each_other};
use crate::format::problem::{Problem, Span};
use crate::script::constants::Constant;
use crate::script::controllers::ControllerType;
use crate::script::expression::Expression;
use crate::script::state::TriggerLine;
use crate::script::trigger::Query;
use crate::script::value::{Comparison, Value};

pub fn check(subject: &Subject, problems: &mut Vec<Problem>) {
    let most_power = Value::Int(subject.character.constants.whole(Constant::Power));
    for block in &subject.blocks {
        let Some(controller) = block.controller.filter(|own| own.kind != ControllerType::Null) else { continue };
        let mut faults: Vec<_> = terms::ways(controller).iter().filter(|way| !terms::is_switched_off(way)).filter_map(|way| {
            let spell = |term: &Expression| term.spell(&subject.character.commands);
            let clash = || {
                let assigns = way.iter().any(|term| term.has_side_effects());
                let mut pairs = way.iter().flat_map(|one| way.iter().map(move |other| (*one, *other)));
                let (one, other) = pairs.find(|(one, other)| !assigns && exclude_each_other(one, other))?;
                Some((other, format!("this and `{}` are never true together, and lines with one number must all be", spell(one))))
            };
            let is_beyond = |term: &&Expression| {
                matches!(comparison(term), Some((Expression::Query(Query::Power), test @ (Comparison::Greater | Comparison::GreaterOrEqual | Comparison::Equal), wanted))
                    if !test.holds(most_power, wanted) && most_power.int() <= wanted.int())
            };
            let beyond = way.iter().copied().find(is_beyond).map(|term| (term, format!("power never goes above the {most_power} of [Data]")));
            let (term, message) = beyond.or_else(clash)?;
            let has_term = |line: &&TriggerLine| line.expression.terms().into_iter().any(|own| std::ptr::eq(own, term));
            Some(block.warning(controller.trigger_lines().find(has_term)?.span, "never-true", message))
        }).collect();
        faults.dedup();
        problems.append(&mut faults);
    }
}

pub fn check_part(block: &Block, span: Span, part: &Expression) -> Option<Problem> {
    let Expression::Interval(_, parts) = part else { return None };
    let (low, high) = (parts[1].constant()?, parts[2].constant()?);
    let message = || format!("no number lies from {low} up to {high}: the lower end comes first");
    Comparison::Greater.holds(low, high).then(|| block.warning(span, "never-true", message()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_faulty_one_is_marked() {
        let text = "
            [Statedef 200]
            [State 200]
            type = Turn
            trigger1 = AnimElem = 1
            trigger1 = AnimElem = 2
          ;            ^^^^^^^^^^^^ never-true
            trigger2 = Power >= 3000
            trigger3 = Power > 3000
          ;            ^^^^^^^^^^^^ never-true";
        Subject::assert_finds(check, text);
    }
}
