//! Who can be in each state: the player, a helper, or a victim.

use std::collections::{BTreeSet, HashMap};

use crate::fight::machine::common_states::{INITIALIZE, STAND_HIT};
use crate::script::character::Character;
use crate::script::controllers::{HitDef, Operation};
use crate::script::expression::Expression;
use crate::script::state::{Controller, State};
use crate::script::trigger::Query;
use crate::script::value::{Binary, Value};

/// How far above its base a number such as `1000 + Var(3)` is taken to reach.
const REACH: i32 = 100;

pub type States = BTreeSet<i32>;

#[derive(Default)]
pub struct Routes {
    /// Those that state -1 is sure to lead to, at any remove, and likewise those that a victim is sure to get to.
    moves: States,
    thrown: States,
    /// Those that each may get to, with a guess at the numbers that are computed.
    pub player: States,
    pub helper: States,
    pub victim: States,
    next: HashMap<i32, Vec<i32>>,
}

/// Those that the engine enters and that every character has.
pub fn is_common(number: i32) -> bool {
    matches!(number, 0..=195 | STAND_HIT..=INITIALIZE)
}

/// The numbers that it can give, unless it computes one.
pub fn possible_values(expression: &Expression) -> Option<Vec<i32>> {
    match expression {
        Expression::Number(value) => Some(vec![value.int()]),
        Expression::IfElse(parts) | Expression::Cond(parts) => {
            Some([possible_values(&parts[1])?, possible_values(&parts[2])?].concat())
        }
        _ => None,
    }
}

fn bases(expression: &Expression, own: i32, found: &mut Vec<i32>) {
    match expression {
        Expression::Number(Value::Int(number)) => found.push(*number),
        Expression::Query(Query::StateNo) => found.push(own),
        Expression::IfElse(parts) | Expression::Cond(parts) => {
            parts[1..].iter().for_each(|part| bases(part, own, found))
        }
        Expression::Binary(Binary::Add | Binary::Subtract, parts) => {
            parts.iter().for_each(|part| bases(part, own, found))
        }
        _ => {}
    }
}

pub fn hit_of(controller: &Controller) -> Option<&HitDef> {
    match &controller.operation {
        Operation::HitDef(hit) => Some(hit),
        Operation::ReversalDef(reversal) => Some(&reversal.hit),
        Operation::Projectile(projectile) => Some(&projectile.hit),
        _ => None,
    }
}

/// What names a state that the actor itself goes on to.
pub fn onward(controller: &Controller) -> Option<&Expression> {
    match &controller.operation {
        Operation::ChangeState(change) => Some(&change.value.0),
        Operation::HitOverride(own) => Some(&own.stateno.0).filter(|state| state.constant() != Some(Value::Int(-1))),
        _ => Some(&hit_of(controller)?.p1stateno.as_ref()?.0),
    }
}

/// What names a state that a victim is put in.
pub fn custom(controller: &Controller) -> Option<&Expression> {
    if let Operation::TargetState(target) = &controller.operation {
        return Some(&target.value.0);
    }
    let hit = hit_of(controller)?;
    let is_victims_own = hit.p2getp1state.as_ref().is_some_and(|flag| flag.0 == Expression::ZERO);
    Some(&hit.p2stateno.as_ref().filter(|_| !is_victims_own)?.0)
}

impl Routes {
    pub fn new(character: &Character) -> Self {
        let numbers: States = character.states.iter().map(|state| state.number).collect();
        let named = |state: &State, name: &dyn Fn(&Controller) -> Option<&Expression>, guesses: bool| -> Vec<i32> {
            let guess = |expression| {
                let mut found = Vec::new();
                bases(expression, state.number, &mut found);
                let near = |&base: &i32| numbers.range(base.saturating_sub(REACH / 10)..=base.saturating_add(REACH));
                found.iter().filter(|_| guesses).flat_map(near).copied().collect()
            };
            state
                .controllers
                .iter()
                .filter_map(name)
                .flat_map(|own| possible_values(own).unwrap_or_else(|| guess(own)))
                .collect()
        };
        let everywhere = |name: &dyn Fn(&Controller) -> Option<&Expression>, guesses| {
            character.states.iter().flat_map(|state| named(state, name, guesses)).collect::<Vec<_>>()
        };
        let next =
            |guesses| character.states.iter().map(|state| (state.number, named(state, &onward, guesses))).collect();
        let mut routes = Self { next: next(false), ..Self::default() };
        (routes.moves, routes.thrown) = (routes.reach([-1]), routes.reach(everywhere(&custom, false)));
        routes.next = next(true);
        let returns = everywhere(
            &|own| if let Operation::SelfState(own) = &own.operation { Some(&own.change.value.0) } else { None },
            true,
        );
        routes.player =
            routes.reach(numbers.iter().copied().filter(|&number| number < 0 || is_common(number)).chain(returns));
        routes.helper = routes.reach(everywhere(
            &|own| if let Operation::Helper(helper) = &own.operation { Some(&helper.stateno.0) } else { None },
            true,
        ));
        routes.victim = routes.reach(everywhere(&custom, true));
        routes
    }

    /// These states and all that they lead to. It does not go on from a common state, which leads nearly anywhere.
    pub fn reach(&self, starts: impl IntoIterator<Item = i32>) -> States {
        let mut waiting: Vec<_> = starts.into_iter().collect();
        let mut reached: States = waiting.iter().copied().collect();
        while let Some(state) = waiting.pop() {
            let next = self.next.get(&state).into_iter().flatten();
            waiting.extend(next.filter(|&&next| reached.insert(next) && !is_common(next)));
        }
        reached
    }

    pub fn is_only_a_move(&self, state: i32) -> bool {
        state >= 0
            && !is_common(state)
            && self.moves.contains(&state)
            && !self.helper.contains(&state)
            && !self.victim.contains(&state)
    }

    pub fn is_only_a_victims(&self, state: i32) -> bool {
        self.thrown.contains(&state) && !self.player.contains(&state) && !self.helper.contains(&state)
    }
}
