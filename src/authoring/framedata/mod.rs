//! Measures a character's moves by playing each: at nothing, at a dummy that stands, and at one that guards.

mod exchange;
mod pictures;
pub mod tables;
mod trial;
mod whiff;

use std::collections::BTreeMap;
use std::fmt;

use rayon::prelude::*;
use serde::Serialize;

use self::trial::Trial;
pub use self::trial::{Staging, Start};
use self::whiff::Whiff;
use super::lab::Lab;
use super::lab::moves::{self, Move};
use crate::fight::actor::Actor;
use crate::fight::event::ControllerRef;
use crate::script::controllers::Operation;
use crate::script::words::MoveType;
use crate::session::direction::Dummy;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Figures {
    /// The ticks before the first one on which it can hit.
    pub startup: Option<i32>,
    /// From that tick to the last such one. A projectile or a helper has none.
    pub active: Option<i32>,
    pub recovery: Option<i32>,
    /// The ticks without control, if it hits nothing.
    pub total: Option<i32>,
    pub damage: Option<i32>,
    pub guard_damage: Option<i32>,
    /// How many ticks sooner than its victim the attacker has control.
    pub on_hit: Option<i32>,
    pub on_guard: Option<i32>,
    pub knocks_down: bool,
    /// The stances that guard it: `high`, `low`, `both` or `none`.
    pub guard: Option<&'static str>,
    pub hits: Option<i32>,
    /// The ticks for which a guard is free between two of its hits.
    pub gaps: Vec<i32>,
    /// What it costs.
    pub power: i32,
    pub invincible: Vec<Invincible>,
    pub cancels: Vec<Cancel>,
}

/// Its ticks count from 1, and leave out pauses.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Invincible {
    pub from: i32,
    pub to: i32,
    pub against: &'static str,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Cancel {
    pub from: i32,
    pub to: i32,
    /// States.
    pub into: Vec<i32>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Row {
    pub state: i32,
    /// The label of the controller that enters it.
    pub name: String,
    #[serde(flatten)]
    pub figures: Figures,
    pub command: Option<String>,
    /// What could not be measured and why, or what it took.
    pub note: Option<String>,
    /// How it was made to hit.
    #[serde(skip)]
    pub staging: Option<Staging>,
    /// The attacker on each element that it shows, if it hits nothing.
    #[serde(skip)]
    poses: Vec<(i32, Actor)>,
}

/// The lab has the character on both sides.
pub fn measure_all(lab: &Lab) -> Vec<Row> {
    let moves = lab.moves();
    let unreached =
        named_in_state_minus_one(lab).into_iter().filter(|(state, _)| moves.iter().all(|own| own.state != *state));
    let starts: Vec<_> =
        moves.iter().map(Start::Entered).chain(unreached.map(|(state, name)| Start::Forced(state, name))).collect();
    let mut rows: Vec<Row> = Vec::new();
    for row in starts.par_iter().filter_map(|start| measure(lab, start, &moves)).collect::<Vec<_>>() {
        if rows.iter().all(|known| (known.state, &known.figures) != (row.state, &row.figures)) {
            rows.push(row);
        }
    }
    rows.sort_by_key(|row| row.state);
    rows
}

fn named_in_state_minus_one(lab: &Lab) -> BTreeMap<i32, String> {
    let (character, mut named) = (lab.character(), BTreeMap::new());
    let Some(state) = character.state_index(-1) else { return named };
    for (index, controller) in character.states[state].controllers.iter().enumerate() {
        let Operation::ChangeState(change) = &controller.operation else { continue };
        change.value.0.walk(&mut |part| {
            let exists =
                |number: &i32| !moves::is_basic(*number) && *number > 0 && character.state_index(*number).is_some();
            if let Some(number) = part.constant().map(|value| value.int()).filter(exists) {
                named.entry(number).or_insert_with(|| {
                    moves::label(&lab.setup, ControllerRef { entrant: 0, state, controller: index })
                });
            }
        });
    }
    named
}

/// Nothing for what neither attacks, parries nor dodges, such as a dash or a taunt. `others` are what it may be
/// cancelled into, and what the dummy may attack with.
pub fn measure(lab: &Lab, start: &Start, others: &[Move]) -> Option<Row> {
    let trial = Trial { lab, start };
    let whiff = Whiff::of(&trial)?;
    let (state, name, command) = match start {
        Start::Entered(own) => (own.state, own.name.clone(), Some(own.technique.to_string())),
        Start::Forced(state, name) => (*state, name.clone(), None),
    };
    let character = lab.character();
    let is_meant_to_attack = character
        .state_index(state)
        .is_some_and(|index| character.states[index].header.movetype.0 == Some(MoveType::Attack));
    let may_touch = is_meant_to_attack || whiff.live.is_some() || whiff.awaits_an_attack;
    if !may_touch && whiff.invincible.is_empty() && whiff.power == 0 {
        return None;
    }
    let hit = may_touch
        .then(|| {
            trial
                .stagings(whiff.awaits_an_attack, others)
                .find_map(|staging| Some((trial.exchange(&staging)?, staging)))
        })
        .flatten();
    let (startup, active) =
        (whiff.live.map(|[first, _]| first), whiff.live.filter(|_| whiff.is_own).map(|[first, last]| last - first + 1));
    let mut figures = Figures {
        startup,
        active,
        recovery: whiff.total.zip(startup).map(|(total, startup)| (total - startup - active.unwrap_or(0)).max(0)),
        total: whiff.total,
        power: whiff.power,
        invincible: whiff.invincible.clone(),
        ..Figures::default()
    };
    if let Some((hit, staging)) = &hit {
        (figures.damage, figures.on_hit, figures.knocks_down) = (Some(hit.damage), hit.advantage, hit.knocks_down);
        (figures.hits, figures.startup) = (Some(hit.hits), startup.or(Some(hit.first_contact)));
        figures.cancels = trial.cancels(staging, others);
        if staging.provocation.is_none() && staging.dummy != Dummy::Jump {
            measure_guards(&trial, staging, &mut figures);
        }
    }
    let staging = hit.map(|(_, staging)| staging);
    let note = note(&whiff, staging.as_ref(), may_touch, command.is_some());
    Some(Row { state, name, figures, command, note, staging, poses: whiff.poses })
}

fn measure_guards(trial: &Trial, staging: &Staging, figures: &mut Figures) {
    let stances = [Dummy::Guard, Dummy::CrouchGuard].map(|dummy| trial.exchange(&Staging { dummy, ..staging.clone() }));
    let guarded = stances.iter().flatten().find(|own| own.is_guarded);
    // A move that passes over one stance is safe to guard in it.
    let [high, low] =
        stances.each_ref().map(|own| usize::from(own.as_ref().map_or(guarded.is_some(), |own| own.is_guarded)));
    figures.guard = Some([["none", "low"], ["high", "both"]][high][low]);
    if let Some(guarded) = guarded {
        (figures.guard_damage, figures.on_guard, figures.gaps) =
            (Some(guarded.damage), guarded.advantage, guarded.gaps.clone());
    }
}

fn note(whiff: &Whiff, staging: Option<&Staging>, may_touch: bool, is_entered: bool) -> Option<String> {
    let how = match staging {
        Some(Staging { provocation: Some(_), .. }) => Some("measured against an attack, which it answers"),
        Some(Staging { dummy: Dummy::Jump, .. }) => Some("it reaches only a dummy that jumps"),
        Some(_) => None,
        None if !may_touch => Some("it does not attack"),
        None if whiff.awaits_an_attack => Some("it waits for an attack, and did not answer the dummy's"),
        None if whiff.live.is_some() => {
            Some("its attack lands on no dummy that stands, crouches or jumps, near or far")
        }
        None => Some("no attack comes out: no HitDef or Projectile was armed while it had a Clsn1 box"),
    };
    let forced = (!is_entered).then_some("no command gives it from rest, so it was started directly");
    let endless = whiff.total.is_none().then_some("it never gave control back");
    Some([forced, how, endless].into_iter().flatten().collect::<Vec<_>>().join("; ")).filter(|note| !note.is_empty())
}

fn span(from: i32, to: i32) -> String {
    if from == to { from.to_string() } else { format!("{from}-{to}") }
}

/// Such as `3, 4`, or `none`.
pub fn list(items: &[impl fmt::Display]) -> String {
    if items.is_empty() { "none".into() } else { items.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ") }
}

impl fmt::Display for Invincible {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} ({})", span(self.from, self.to), self.against)
    }
}

impl fmt::Display for Cancel {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} (into {})", span(self.from, self.to), list(&self.into))
    }
}
