//! Estimates from a state's controllers and animations how far and how soon it strikes.

use foldhash::HashMap;

use crate::script::character::Character;
use crate::script::constants::Constant;
use crate::script::controllers::Operation;
use crate::script::expression::Expression;
use crate::script::parameter::Length;
use crate::script::state::State;
use crate::script::value::{Binary, Unary};

/// How many states on a move may strike.
const DEPTH: u32 = 2;
/// States under this are standing, walking, jumping and guarding.
const FIRST_MOVE_STATE: i32 = 200;
const PROJECTILE: Range = Range { reach: 280.0, startup: 18, is_projectile: true };
/// For an attack whose boxes cannot be found.
pub const UNKNOWN: Range = Range { reach: 60.0, startup: 10, is_projectile: false };

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    /// From the axis, in game units.
    pub reach: f64,
    /// In ticks.
    pub startup: i32,
    pub is_projectile: bool,
}

/// The states that an expression for a state's number may mean.
pub fn states<'a>(character: &'a Character, number: &Expression) -> Vec<&'a State> {
    let indices = outcomes(number).into_iter().filter_map(|number| character.state_index(number as i32));
    indices.map(|index| &character.states[index]).collect()
}

/// The likely values of an expression: in `200 + 10 * var(1)` that is 200.
fn outcomes(expression: &Expression) -> Vec<f64> {
    match expression {
        Expression::Number(value) => vec![value.float().into()],
        Expression::Unary(Unary::Negate, part) => outcomes(part).into_iter().map(|value| -value).collect(),
        Expression::Cond(parts) | Expression::IfElse(parts) => parts[1..].iter().flat_map(outcomes).collect(),
        Expression::Binary(Binary::Add, parts) => {
            parts.iter().flat_map(outcomes).reduce(f64::max).into_iter().collect()
        }
        _ => Vec::new(),
    }
}

/// Remembers what it has found, as many moves lead to the same states.
pub struct Ranges<'a> {
    character: &'a Character,
    /// By state number and depth.
    known: HashMap<(i32, u32), Option<Range>>,
}

impl<'a> Ranges<'a> {
    pub fn new(character: &'a Character) -> Self {
        Self { character, known: HashMap::default() }
    }

    /// Nothing, if the state does not attack.
    pub fn of(&mut self, state: &State) -> Option<Range> {
        self.recall(state, DEPTH)
    }

    fn recall(&mut self, state: &State, depth: u32) -> Option<Range> {
        if let Some(&range) = self.known.get(&(state.number, depth)) {
            return range;
        }
        let range = self.search(state, depth);
        self.known.insert((state.number, depth), range);
        range
    }

    fn search(&mut self, state: &State, depth: u32) -> Option<Range> {
        let character = self.character;
        let operations = || state.controllers.iter().map(|controller| &controller.operation);
        let speed = forward_speed(character, state);
        if operations().any(|operation| matches!(operation, Operation::HitDef(_))) {
            let range = first_strike(character, state).unwrap_or(UNKNOWN);
            return Some(Range { reach: range.reach + speed * range.startup.clamp(4, 14) as f64, ..range });
        }
        let mut later = |number: &Expression| {
            let mut next = states(character, number).into_iter().filter(|next| next.number >= FIRST_MOVE_STATE);
            next.find_map(|next| self.recall(next, depth.checked_sub(1)?))
        };
        operations().find_map(|operation| match operation {
            Operation::Projectile(_) => Some(PROJECTILE),
            Operation::Helper(helper) => later(&helper.stateno.0).map(|_| PROJECTILE),
            Operation::ChangeState(change) => later(&change.value.0).map(|range| Range {
                reach: range.reach + speed * 12.0,
                startup: range.startup + 12,
                ..range
            }),
            _ => None,
        })
    }
}

fn first_strike(character: &Character, state: &State) -> Option<Range> {
    let changes = state.controllers.iter().filter_map(|controller| match &controller.operation {
        Operation::ChangeAnim(change) => Some(&change.value),
        _ => None,
    });
    let numbers = state.header.anim.iter().chain(changes).flat_map(|number| outcomes(&number.0));
    let mut actions = numbers.filter_map(|number| character.animations.get(number as i32));
    let element = actions.find_map(|action| action.elements.iter().find(|element| !element.attack_boxes.is_empty()))?;
    let reach = element.attack_boxes.iter().map(|attack| f64::from(attack.right)).fold(0.0, f64::max);
    let scale = character.constants[Constant::XScale] * character.unit;
    Some(Range { reach: reach * scale, startup: element.start.clamp(0, 600), is_projectile: false })
}

fn forward_speed(character: &Character, state: &State) -> f64 {
    let set = state.controllers.iter().filter_map(|controller| match &controller.operation {
        Operation::VelSet(set) => set.to.x.as_ref(),
        _ => None,
    });
    let speeds = state.header.velset[0].iter().chain(set).flat_map(|Length(speed)| outcomes(speed));
    (speeds.fold(0.0, f64::max) * character.unit).min(10.0)
}
