//! In state -1, an earlier ChangeState takes the input of a later one.

use crate::authoring::check::subject::Subject;
use crate::authoring::check::terms::{self, Terms, implies};
use crate::format::cmd::Stroke;
use crate::format::problem::Problem;
use crate::script::commands::{Commands, Definition};
use crate::script::controllers::Operation;
use crate::script::expression::{Clause, Expression};
use crate::script::state::Controller;
use crate::script::trigger::Query;

/// Each is compared with all before it.
const MOST_MOVES: usize = 600;

struct Rule<'a> {
    controller: &'a Controller,
    target: &'a Expression,
    ways: Vec<Terms<'a>>,
}

pub fn check(subject: &Subject, problems: &mut Vec<Problem>) {
    let (commands, mut earlier) = (&subject.character.commands, Vec::<Rule>::new());
    for block in subject.blocks.iter().filter(|block| block.state.number == -1) {
        let Some(controller @ Controller { operation: Operation::ChangeState(change), .. }) = block.controller else {
            continue;
        };
        let mut ways = terms::ways(controller);
        ways.retain(|way| !terms::is_switched_off(way));
        let taker = |way: &Terms| {
            let holds = |asked: &&Expression| {
                way.iter().any(|known| implies(known, asked) || ends_with(commands, known, asked))
            };
            earlier
                .iter()
                .find(|rule| rule.ways.iter().any(|own| own.iter().all(holds)))
                .filter(|_| way.iter().any(|term| command(term).is_some()))
        };
        // A motion that still comes out as a cancel is lost from rest all the same. A button's follow-up is meant so.
        let from_rest = |way: &&Terms| {
            way.contains(&&Expression::Query(Query::Ctrl)) && way.iter().any(|term| is_motion(commands, term))
        };
        let judged = ways.iter().filter(|way| from_rest(way) || !ways.iter().any(|way| from_rest(&way)));
        if let Some(rule) = judged
            .map(taker)
            .collect::<Option<Vec<_>>>()
            .unwrap_or_default()
            .first()
            .filter(|rule| *rule.target != change.value.0)
        {
            let message = format!(
                "this command starts another move: the ChangeState on line {} is true whenever this one is, and comes first",
                rule.controller.span.line
            );
            problems.push(block.warning(block.section.span, "shadowed-move", message));
        }
        // The first ChangeState that fires ends the state.
        earlier.extend((earlier.len() < MOST_MOVES).then_some(Rule { controller, target: &change.value.0, ways }));
    }
}

fn command(term: &Expression) -> Option<u16> {
    if let Expression::Clause(Clause::Command(name), true) = term { Some(*name) } else { None }
}

fn is_motion(commands: &Commands, term: &Expression) -> bool {
    command(term).is_some_and(|name| {
        commands.definitions.iter().any(|definition| definition.name == name && definition.steps.len() > 2)
    })
}

/// Whether every way to enter one command enters the other with its last key.
fn ends_with(commands: &Commands, known: &Expression, asked: &Expression) -> bool {
    let Some((known, asked)) = command(known).zip(command(asked)) else { return false };
    let named = |name| commands.definitions.iter().filter(move |definition| definition.name == name);
    let is_entered = |long: &Definition| {
        let is_possible = long.steps.len() <= long.time.max(1) as usize;
        is_possible
            && named(asked).any(|short| {
                short.steps.len() == 1 && long.steps.ends_with(&short.steps) && short.steps[0].stroke != Stroke::Hold
            })
    };
    named(known).next().is_some() && named(known).all(is_entered)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_faulty_one_is_marked() {
        let text = "
            [Command]
            name = x
            command = x
            [Command]
            name = ball
            command = D, F, x
            [Statedef -1]
            [State -1, Punch]
            type = ChangeState
            trigger1 = Command = \"x\" && Ctrl
            value = 200
            [State -1, Ball]
          ; ^^^^^^^^^^^^^^^^ shadowed-move
            type = ChangeState
            trigger1 = Command = \"ball\" && Ctrl && StateType = S
            value = 1000
            [State -1, Cancel]
            type = ChangeState
            trigger1 = Command = \"ball\" && MoveContact
            value = 1000";
        Subject::assert_finds(check, text);
    }
}
