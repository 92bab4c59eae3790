//! Learns a character's moves from the ChangeStates that its commands trigger.

use super::range::{self, Range};
use super::requirements::Requirements;
use crate::format::cmd::{Keys, Stroke};
use crate::script::character::Character;
use crate::script::commands::CommandSet;
use crate::script::controllers::Operation;
use crate::script::state::{Controller, State};
use crate::script::words::StateType;

/// With fewer attacks than this, a character must be reading keys by some scheme of its own.
const FEWEST_ATTACKS: usize = 4;
/// Bounds the cost of a decision.
pub const MOST_MOVES: usize = 160;

#[derive(Clone, Debug)]
pub struct Move {
    pub requirements: Requirements,
    /// The keys to hold meanwhile, as for a fighter who faces right.
    pub held: Keys,
    /// The directions to enter first.
    pub motion: &'static [Keys],
    /// Nothing for a dash, a dodge or a taunt.
    pub range: Option<Range>,
    /// The state that it starts, if that is known.
    pub state: Option<i32>,
}

pub fn learn(character: &Character) -> Vec<Move> {
    let mut moves: Vec<Move> = Vec::new();
    for state in &character.states {
        for found in state.controllers.iter().flat_map(|controller| started_by(character, state, controller)) {
            let is_same = |known: &&mut Move| {
                known.state == found.state && known.requirements.commands == found.requirements.commands
            };
            match moves.iter_mut().find(is_same) {
                Some(known) => known.requirements = known.requirements.or(found.requirements),
                None => moves.push(found),
            }
        }
        if moves.len() >= MOST_MOVES {
            break;
        }
    }
    if moves.iter().filter(|own| own.range.is_some() && own.requirements.state.is_none()).count() < FEWEST_ATTACKS {
        moves.splice(..0, customary());
    }
    moves.truncate(MOST_MOVES);
    moves
}

/// The commands that any of these moves takes.
pub fn commands_of(moves: &[Move]) -> CommandSet {
    moves.iter().fold(CommandSet::default(), |all, own| all.union(own.requirements.commands))
}

fn started_by(character: &Character, state: &State, controller: &Controller) -> Vec<Move> {
    let Operation::ChangeState(change) = &controller.operation else { return Vec::new() };
    let mut anywhere = Requirements::default();
    anywhere.state = (state.number >= 0).then_some(state.number);
    let ways = controller.groups.iter().map(|group| {
        controller.required.iter().chain(group).fold(anywhere, |requirements, line| requirements.and(&line.expression))
    });
    let ways: Vec<_> = ways.filter(|way| !way.commands.is_empty()).collect();
    let Some(target) = range::states(character, &change.value.0).into_iter().next().filter(|_| !ways.is_empty()) else {
        return Vec::new();
    };
    let range = range::of(character, target);
    if range.is_none() && state.number >= 0 {
        return Vec::new();
    }
    let as_move = |mut requirements: Requirements| {
        let held = held_keys(character, requirements.commands);
        // Triggers often leave the stance to a variable, but the state itself tells.
        if target.header.state_type.0.is_some_and(|stance| stance != StateType::Airborne) {
            requirements.bar(StateType::Airborne);
        }
        Move { requirements, held, motion: &[], range, state: Some(target.number) }
    };
    ways.into_iter().map(as_move).collect()
}

/// The keys of the commands that are just a hold, such as `holddown`.
fn held_keys(character: &Character, commands: CommandSet) -> Keys {
    let definitions = character.commands.definitions.iter().filter(|definition| commands.contains(definition.name));
    let holds = definitions.filter_map(|definition| match definition.steps[..] {
        [step] if step.stroke == Stroke::Hold => Some(step.keys),
        _ => None,
    });
    holds.collect::<Keys>().difference(Keys::UP)
}

/// The motions of the genre with each button, entered key by key.
fn customary() -> impl Iterator<Item = Move> {
    const D: Keys = Keys::DOWN;
    const F: Keys = Keys::FORWARD;
    const B: Keys = Keys::BACK;
    const DF: Keys = D.union(F);
    const DB: Keys = D.union(B);
    const MOTIONS: [(&[Keys], Keys, i32); 7] = [
        (&[], Keys::empty(), 0),
        (&[D], D, 0),
        (&[D, DF, F], F, 0),
        (&[D, DB, B], B, 0),
        (&[F, D, DF], DF, 0),
        (&[D, DF, F, D, DF, F], F, 1000),
        (&[D, DB, B, D, DB, B], B, 1000),
    ];
    MOTIONS.into_iter().flat_map(|(motion, last, power)| {
        let mut requirements = Requirements::default();
        requirements.power = power;
        let reach = range::UNKNOWN.reach * if motion.len() > 1 { 2.0 } else { 1.0 };
        let range = Some(Range { reach, startup: range::UNKNOWN.startup + 2 * motion.len() as i32, ..range::UNKNOWN });
        let buttons = Keys::BUTTONS.difference(Keys::START).iter();
        buttons.map(move |button| Move { requirements, held: last | button, motion, range, state: None })
    })
}
