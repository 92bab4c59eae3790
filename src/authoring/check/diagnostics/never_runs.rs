//! A controller never gets to run, or an attack is armed when its action has no box left.

use std::collections::HashSet;

use crate::authoring::check::course::{Course, is_exit};
use crate::authoring::check::routes::{onward, possible_values};
use crate::authoring::check::subject::{Block, Subject};
use crate::authoring::check::terms::{self, implies};
use crate::format::problem::Problem;
use crate::script::controllers::ControllerType::{DestroySelf, HitDef, Null, ReversalDef};
use crate::script::controllers::Operation;
use crate::script::expression::{Clock, Expression};
use crate::script::state::Controller;
use crate::script::trigger::{Function, Query};
use crate::script::value::Value;

/// Authors put a controller off with a time such as this.
const NEVER: i32 = 999;
/// How many ways out above it a controller is compared with.
const MOST_EXITS: usize = 16;

pub fn check(subject: &Subject, problems: &mut Vec<Problem>) {
    let swaps = Swaps::of(subject);
    for blocks in subject.states().filter(|blocks| blocks[0].state.number >= 0) {
        let state = blocks[0].state;
        // A victim plays its own action of that number.
        let course = Course::of(subject.character, state).filter(|course| {
            !subject.routes.victim.contains(&state.number) && !swaps.may_touch([state.number, course.action.number])
        });
        // A player goes on after a DestroySelf.
        let is_only_a_helpers =
            ![&subject.routes.player, &subject.routes.victim].iter().any(|states| states.contains(&state.number))
                && subject.routes.helper.contains(&state.number);
        let mut exits: Vec<&Controller> = Vec::new();
        for (position, (block, controller)) in
            blocks.iter().filter_map(|block| Some((block, block.controller?))).enumerate()
        {
            let ways = terms::ways(controller);
            if controller.kind == Null || ways.iter().all(terms::is_switched_off) {
                continue;
            }
            let timed = course.as_ref().and_then(|course| match course.first_chance(controller, position) {
                Some(tick) => armed_too_late(subject, block, course, tick),
                None => Some(block.warning(block.section.span, "never-runs", why_never(block, course, controller)?)),
            });
            let comes_first = |exit: &&&Controller| {
                let is_as_sure = exit.persistent == 1 && (exit.ignore_hit_pause || !controller.ignore_hit_pause);
                let covers = |way: &terms::Terms| {
                    terms::ways(exit).iter().any(|own| {
                        own.iter().all(|asked| way.iter().any(|known| implies(known, asked) && is_steady(asked)))
                    })
                };
                is_as_sure && exit.operation != controller.operation && ways.iter().all(covers)
            };
            let behind = || {
                exits
                    .iter()
                    .find(comes_first)
                    .map(|exit| block.warning(block.section.span, "never-runs", left_first(exit)))
            };
            problems.extend(timed.or_else(behind));
            let leaves = is_exit(controller) && (controller.kind != DestroySelf || is_only_a_helpers);
            exits.extend(Some(controller).filter(|_| leaves && exits.len() < MOST_EXITS));
        }
    }
}

/// The ChangeAnims of the special states, as a character with several forms has them.
#[derive(Default)]
struct Swaps {
    is_computed: bool,
    /// In their triggers.
    numbers: HashSet<i32>,
}

impl Swaps {
    fn of(subject: &Subject) -> Self {
        let mut swaps = Self::default();
        for controller in
            subject.character.states.iter().filter(|state| state.number < 0).flat_map(|state| &state.controllers)
        {
            let Operation::ChangeAnim(change) = &controller.operation else { continue };
            swaps.is_computed |= possible_values(&change.value.0).is_none();
            controller.trigger_lines().for_each(|line| {
                line.expression.walk(&mut |part| swaps.numbers.extend(part.constant().map(Value::int)))
            });
        }
        swaps
    }

    fn may_touch(&self, numbers: [i32; 2]) -> bool {
        self.is_computed || numbers.iter().any(|number| self.numbers.contains(number))
    }
}

/// Whether no controller between the two is likely to change it.
fn is_steady(term: &Expression) -> bool {
    let mut is_steady = true;
    term.walk(&mut |part| is_steady &= !matches!(part, Expression::Variable(..) | Expression::Counter(..)));
    is_steady
}

fn left_first(exit: &Controller) -> String {
    format!("this never runs: whenever it would, the controller on line {} has left the state", exit.span.line)
}

/// Nothing if no clock is to blame, which leaves it to other diagnostics.
fn why_never(block: &Block, course: &Course, controller: &Controller) -> Option<String> {
    let (action, elements) = (course.action.number, course.action.elements.len());
    let is_beyond = |element: &Expression| element.constant().is_some_and(|number| number.int() as usize > elements);
    let names_a_missing_element = terms::asks(controller, |part| match part {
        Expression::Timed(timed) => timed.clock == Clock::AnimElem && is_beyond(&timed.argument),
        Expression::Function(Function::AnimElemTime, element) => is_beyond(element),
        _ => false,
    });
    let is_contradictory = terms::ways(controller)
        .iter()
        .all(|way| way.iter().any(|one| way.iter().any(|other| terms::exclude_each_other(one, other))));
    let asks_for_the_end = terms::asks(controller, |part| *part == Expression::Query(Query::AnimTime));
    Some(match course.exit {
        _ if is_contradictory
            || terms::asks(controller, |part| part.constant().is_some_and(|value| value.int() >= NEVER)) =>
        {
            return None;
        }
        _ if names_a_missing_element => format!("this never runs: action {action} ends with element {elements}"),
        _ if asks_for_the_end && course.action.length().is_none() => {
            format!("this never runs: action {action} ends in an element of time -1, so `AnimTime` never comes to 0")
        }
        Some(exit) => format!(
            "this never runs: its time has not come when the controller on line {} leaves, at `Time = {}`",
            block.state.controllers[exit].span.line,
            course.moments.len() - 1
        ),
        None => format!("this never runs: its triggers hold on no tick of action {action}"),
    })
}

fn armed_too_late(subject: &Subject, block: &Block, course: &Course, tick: usize) -> Option<Problem> {
    let (action, character) = (course.action, subject.character);
    let has_box =
        |played| action.element_at(played).is_some_and(|(index, _)| !action.elements[index].attack_boxes.is_empty());
    let last = action.elements.iter().rposition(|element| !element.attack_boxes.is_empty())?;
    let keeps_hits = |number| {
        character
            .state_index(number)
            .is_some_and(|index| character.states[index].header.hitdefpersist.0 != Expression::ZERO)
    };
    let is_carried_on = block
        .state
        .controllers
        .iter()
        .filter_map(onward)
        .any(|next| possible_values(next).is_none_or(|next| next.into_iter().any(keeps_hits)));
    let shown = &course.moments[tick..course.moments.len() - usize::from(course.exit.is_some())];
    let is_late = matches!(block.kind(), Some(HitDef | ReversalDef))
        && !is_carried_on
        && !shown.iter().any(|moment| has_box(moment.played.unwrap_or(i32::MAX)));
    let message = format!(
        "this hits nothing: when it is armed, action {} has no Clsn1 box left; its last is on element {}",
        action.number,
        last + 1
    );
    is_late.then(|| block.warning(block.section.span, "no-attack-box", message))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_faulty_one_is_marked() {
        let text = "
            [Begin Action 200]
            Clsn1: 1
            Clsn1[0] = 0,0, 9,9
            0,0, 0,0, 3
            0,0, 0,0, 3
            [Statedef 200]
            anim = 200
            [State 200, In time]
            type = HitDef
            trigger1 = AnimElem = 1
            [State 200, Late]
          ; ^^^^^^^^^^^^^^^^^ no-attack-box
            type = HitDef
            trigger1 = AnimElem = 2
            [State 200, Beyond]
          ; ^^^^^^^^^^^^^^^^^^^ never-runs
            type = Turn
            trigger1 = AnimElem = 3
            [State 200, End]
            type = ChangeState
            trigger1 = AnimTime = 0
            value = 0
            [State 200, Behind]
          ; ^^^^^^^^^^^^^^^^^^^ never-runs
            type = Turn
            trigger1 = AnimTime = 0";
        Subject::assert_finds(check, text);
    }
}
