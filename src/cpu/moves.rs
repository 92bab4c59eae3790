//! Learns a character's moves from the ChangeStates that its commands trigger.

use foldhash::HashMap;

use super::range::{self, Range, Ranges};
use super::requirements::Requirements;
use crate::format::cmd::Keys;
use crate::script::character::Character;
use crate::script::commands::{CommandSet, Commands, UNKNOWN_COMMAND};
use crate::script::controllers::Operation;
use crate::script::state::{Controller, State, TriggerLine};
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
    let (mut moves, mut indices) = (Vec::<Move>::new(), HashMap::default());
    let (mut ranges, holds) = (Ranges::new(character), holds_by_name(&character.commands));
    for state in &character.states {
        for found in
            state.controllers.iter().flat_map(|controller| started_by(character, &mut ranges, state, controller))
        {
            let commands = found.requirements.commands;
            let index = *indices.entry((found.state, commands)).or_insert(moves.len());
            match moves.get_mut(index) {
                Some(known) => known.requirements = known.requirements.or(found.requirements),
                None => {
                    moves.push(Move { held: commands.iter().map(|name| holds[usize::from(name)]).collect(), ..found })
                }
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

fn started_by(character: &Character, ranges: &mut Ranges, state: &State, controller: &Controller) -> Vec<Move> {
    let Operation::ChangeState(change) = &controller.operation else { return Vec::new() };
    let mut anywhere = Requirements::default();
    anywhere.state = (state.number >= 0).then_some(state.number);
    let with =
        |known: Requirements, lines: &[TriggerLine]| lines.iter().fold(known, |all, line| all.and(&line.expression));
    let required = with(anywhere, &controller.required);
    let ways = controller.groups.iter().map(|group| with(required, group));
    let ways: Vec<_> = ways.filter(|way| !way.commands.is_empty()).collect();
    let Some(target) = range::states(character, &change.value.0).into_iter().next().filter(|_| !ways.is_empty()) else {
        return Vec::new();
    };
    let range = ranges.of(target);
    if range.is_none() && state.number >= 0 {
        return Vec::new();
    }
    let as_move = |mut requirements: Requirements| {
        // Triggers often leave the stance to a variable, but the state itself tells.
        if target.header.state_type.0.is_some_and(|stance| stance != StateType::Airborne) {
            requirements.bar(StateType::Airborne);
        }
        Move { requirements, held: Keys::empty(), motion: &[], range, state: Some(target.number) }
    };
    ways.into_iter().map(as_move).collect()
}

/// For each command's name, the keys of its definitions that are just a hold, such as `holddown`.
fn holds_by_name(commands: &Commands) -> Vec<Keys> {
    let mut holds = vec![Keys::empty(); UNKNOWN_COMMAND.into()];
    for definition in commands.lone_holds.iter().map(|&(_, index)| &commands.definitions[index]) {
        holds[usize::from(definition.name)] |= definition.steps[0].keys.difference(Keys::UP);
    }
    holds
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
