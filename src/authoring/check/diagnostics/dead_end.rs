//! A player, a victim or a helper is left in a state for good, or comes out of it with no control.

use std::collections::HashSet;

use crate::authoring::check::course::is_exit;
use crate::authoring::check::routes::{self, States, is_common, onward, possible_values};
use crate::authoring::check::subject::{Block, Subject};
use crate::authoring::check::terms::asks;
use crate::fight::machine::common_states::{CROUCH, STAND};
use crate::format::problem::Problem;
use crate::script::controllers::ControllerType::{self, *};
use crate::script::controllers::Operation;
use crate::script::expression::Expression;
use crate::script::state::{Controller, State};
use crate::script::trigger::{Counter, Query};
use crate::script::value::Binary;
use crate::script::words::Physics;

/// How many throws and helpers are followed, each of which takes a search.
const MOST_FOLLOWED: usize = 2000;

struct Survey<'a> {
    subject: &'a Subject<'a>,
    /// The kinds of controller that the special states have.
    special: HashSet<ControllerType>,
    /// The states that a special state's way out asks for by number, as ranges.
    watched: Vec<[i32; 2]>,
}

pub fn check(subject: &Subject, problems: &mut Vec<Problem>) {
    let special =
        || subject.character.states.iter().filter(|state| state.number < 0).flat_map(|state| &state.controllers);
    let mut watched = Vec::new();
    for line in special().filter(|own| is_exit(own) || own.kind == CtrlSet).flat_map(Controller::trigger_lines) {
        line.expression.walk(&mut |part| watched.extend(state_range(part)));
    }
    watched.sort_unstable();
    watched.dedup();
    let survey = Survey { subject, special: special().map(|own| own.kind).collect(), watched };
    for blocks in subject.states().filter(|blocks| subject.routes.is_only_a_move(blocks[0].state.number)) {
        problems.extend(survey.endless_move(&blocks[0]));
        if withholds_control(blocks[0].state) && !survey.special.contains(&CtrlSet) {
            problems.extend(blocks.iter().filter_map(|block| survey.no_control(block)));
        }
    }
    let makers = subject.blocks.iter().filter(|block| {
        matches!(block.kind(), Some(HitDef | Helper)) && subject.routes.is_only_a_move(block.state.number)
    });
    problems.extend(
        makers
            .take(MOST_FOLLOWED)
            .filter_map(|block| survey.held_victim(block).or_else(|| survey.immortal_helper(block))),
    );
}

fn state_range(part: &Expression) -> Option<[i32; 2]> {
    let ends = match part {
        Expression::Binary(Binary::Compare(_), parts) if parts[0] == Expression::Query(Query::StateNo) => {
            [&parts[1]; 2]
        }
        Expression::Interval(interval, parts) if interval.inside && parts[0] == Expression::Query(Query::StateNo) => {
            [&parts[1], &parts[2]]
        }
        _ => return None,
    };
    Some([ends[0].constant()?.int(), ends[1].constant()?.int()])
}

fn has(state: &State, kind: ControllerType) -> bool {
    state.controllers.iter().any(|own| own.kind == kind)
}

fn withholds_control(state: &State) -> bool {
    state.header.ctrl.as_ref().is_some_and(|ctrl| ctrl.0 == Expression::ZERO) && !has(state, CtrlSet)
}

fn is_endless(state: &State) -> bool {
    let may_land = !matches!(state.header.physics.0, Some(Physics::Standing | Physics::Crouching | Physics::None))
        || has(state, StateTypeSet);
    !may_land && !state.controllers.iter().any(|own| is_exit(own) || onward(own).is_some())
}

impl Survey<'_> {
    fn state(&self, number: i32) -> Option<&State> {
        self.subject.character.state_index(number).map(|index| &self.subject.character.states[index])
    }

    /// The controllers of some states, unless one of them leads somewhere unknown.
    fn controllers(&self, states: &States) -> Option<Vec<&Controller>> {
        let controllers: Vec<_> =
            states.iter().filter_map(|&number| self.state(number)).flat_map(|state| &state.controllers).collect();
        controllers
            .iter()
            .filter_map(|own| onward(own))
            .all(|next| possible_values(next).is_some())
            .then_some(controllers)
    }

    fn endless_move(&self, header: &Block) -> Option<Problem> {
        let number = header.state.number;
        let is_watched = || self.watched.iter().any(|[low, high]| (low..=high).contains(&&number));
        let message =
            "nothing leads out of this state and it has no control, so the player stays in it until it is hit";
        (is_endless(header.state) && withholds_control(header.state) && !is_watched())
            .then(|| header.warning(header.section.span, "no-way-out", message))
    }

    fn no_control(&self, block: &Block) -> Option<Problem> {
        let Operation::ChangeState(change) = &block.controller?.operation else { return None };
        let next = self.state(change.value.constant().filter(|next| [STAND, CROUCH].contains(next))?)?;
        let is_helpless = change.ctrl.is_none() && next.header.ctrl.is_none() && !has(next, CtrlSet);
        let message = format!("state {} gives no control, so the player is left helpless: add `ctrl = 1`", next.number);
        is_helpless.then(|| block.warning(block.section.span, "no-control", message))
    }

    fn held_victim(&self, block: &Block) -> Option<Problem> {
        let held = self.state(routes::custom(block.controller?)?.constant()?.int())?;
        let thrower = self.subject.routes.reach([block.state.number]);
        let may_free = |own: &&Controller| {
            matches!(own.kind, TargetState | HitDef | Helper | Projectile)
                && !std::ptr::eq(*own, block.controller.unwrap_or(own))
        };
        let is_freed = !is_endless(held)
            || self.special.contains(&TargetState)
            || self.controllers(&thrower)?.iter().any(may_free);
        let message = format!(
            "the victim stays in state {} for good: it has no way out, and no TargetState follows",
            held.number
        );
        (!is_freed).then(|| block.warning(block.section.span, "no-way-out", message))
    }

    fn immortal_helper(&self, block: &Block) -> Option<Problem> {
        let controller = block.controller?;
        let Operation::Helper(helper) = &controller.operation else { return None };
        let states = self.subject.routes.reach([helper.stateno.constant()?]);
        // One that is made only where there is none is meant to last.
        let is_meant = asks(controller, |part| matches!(part, Expression::Counter(Counter::NumHelper, _)));
        let is_known = states.iter().all(|&number| !is_common(number) && self.state(number).is_some())
            && !self.special.contains(&DestroySelf);
        let ends = self.controllers(&states)?.iter().any(|own| matches!(own.kind, DestroySelf | SelfState));
        let message =
            "this helper is never destroyed: none of its states has a DestroySelf, so each use leaves one more";
        (is_known && !is_meant && !ends).then(|| block.warning(block.section.span, "immortal-helper", message))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_faulty_one_is_marked() {
        let text = "
            [Statedef -1]
            [State -1]
            type = ChangeState
            trigger1 = Ctrl
            value = IfElse(Var(0), 200, 210)
            [Statedef 200]
          ; ^^^^^^^^^^^^^^ no-way-out
            ctrl = 0
            [State 200, Ball]
          ; ^^^^^^^^^^^^^^^^^ immortal-helper
            type = Helper
            trigger1 = Time = 0
            stateno = 300
            [Statedef 210]
            ctrl = 0
            [State 210, Grab]
          ; ^^^^^^^^^^^^^^^^^ no-way-out
            type = HitDef
            trigger1 = Time = 0
            p2stateno = 300
            [State 210, End]
          ; ^^^^^^^^^^^^^^^^ no-control
            type = ChangeState
            trigger1 = Time = 9
            value = 0
            [Statedef 300]
            [State 300]
            type = Turn
            trigger1 = 1";
        Subject::assert_finds(check, text);
    }
}
