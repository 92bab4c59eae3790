//! Finds a character's moves by entering commands, and seeing what comes out.

use std::collections::{BTreeMap, HashSet};

use rayon::prelude::*;

use super::drill::Drill;
use super::technique::{Performance, Technique};
use super::{Lab, Spot};
use crate::authoring::explain::Citation;
use crate::fight::Fight;
use crate::fight::event::{ControllerRef, Detail, Event, Observer};
use crate::fight::machine::common_states as common;
use crate::fight::world::setup::Setup;
use crate::fight::world::slot::Slot;
use crate::script::commands::CommandSet;
use crate::script::controllers::ControllerType;
use crate::script::words::StateType;

/// Throws and close attacks need the first, and far attacks the second. In game units.
const GAPS: [f64; 2] = [0.0, 110.0];
/// How many ticks after its last key a move may start. Characters that buffer their own input take a few.
pub const LATEST_START: u32 = 4;
/// Bounds the work on a character whose every input does something else.
const MOST_MOVES: usize = 300;

#[derive(Clone, Debug)]
pub struct Move {
    pub state: i32,
    /// The label of the controller that enters it.
    pub name: String,
    pub technique: Technique,
    /// A distance at which it comes out.
    pub gap: f64,
    /// Those that were true as it started.
    pub commands: CommandSet,
}

impl Move {
    pub fn title(&self) -> String {
        let is_telling = self.name.chars().any(char::is_alphabetic);
        if is_telling { self.name.clone() } else { format!("State {}", self.state) }
    }
}

/// Standing, walking, jumping and guarding, which the engine does for everyone.
pub fn is_basic(state: i32) -> bool {
    use common::*;
    let moving =
        [STAND, STAND_TO_CROUCH, CROUCH, CROUCH_TO_STAND, WALK, JUMP_START, AIR_JUMP_START, JUMP, JUMP_DOWN, LAND];
    moving.contains(&state) || GUARDS.contains(&state) || GUARD_HITS.contains(&state)
}

/// The move that p1 began on this tick, if any, and the ChangeState that began it.
pub fn started(fight: &Fight, events: &[Event]) -> Option<(i32, ControllerRef)> {
    let mut changes = events.windows(2).filter_map(|pair| match *pair {
        [Event::Fired { source, .. }, Event::StateChanged { actor, from, to }] => {
            let is_chosen = source.state(&fight.setup).number < 0 || is_basic(from);
            let changes = source.controller(&fight.setup).kind == ControllerType::ChangeState;
            (actor.slot == Slot::P1 && is_chosen && changes && !is_basic(to)).then_some((to, source))
        }
        _ => None,
    });
    changes.next_back()
}

/// What follows the comma in a controller's header.
pub fn label(setup: &Setup, source: ControllerRef) -> String {
    let header = Citation::at(setup, source, source.controller(setup).span).text;
    header.split_once(',').map_or("", |(_, label)| label.trim_end_matches(']').trim()).into()
}

/// A move as one input brought it out.
struct Sighting {
    own: Move,
    source: ControllerRef,
    /// The state that it is in when its first tick ends, and whether it began in the air.
    variant: (i32, bool),
    is_written: bool,
}

impl Lab {
    /// A drill in which p1 does only this.
    pub fn drill(&self, performance: &Performance, spot: Spot, gap: f64) -> Drill {
        let mut drill = self.facing_off(spot, gap);
        drill.parts[0].press(self.lead_in, performance.facing(1.0));
        drill
    }

    /// Sorted by state. A state is listed again for each button that leads to it, since a variable may tell them apart.
    pub fn moves(&self) -> Vec<Move> {
        let candidates = Technique::candidates(&self.character().commands);
        let sightings = candidates.par_iter().flat_map_iter(|(technique, is_written)| {
            // What a far opponent changes is nearly always a plain button.
            let gaps = &GAPS[..if *is_written || technique.steps.len() <= 2 { 2 } else { 1 }];
            gaps.iter().filter_map(|&gap| self.sight(technique, gap, *is_written))
        });
        let mut by_state = BTreeMap::<_, Vec<Sighting>>::new();
        for sighting in sightings.collect::<Vec<_>>() {
            by_state.entry((sighting.own.state, sighting.variant)).or_default().push(sighting);
        }
        by_state.into_values().flat_map(simplest).take(MOST_MOVES).collect()
    }

    /// The move that this input gives at that distance.
    pub fn move_by(&self, technique: &Technique, gap: f64) -> Option<Move> {
        Some(self.sight(technique, gap, true)?.own)
    }

    fn sight(&self, technique: &Technique, gap: f64, is_written: bool) -> Option<Sighting> {
        let performance = technique.quickly();
        let drill = self.drill(&performance, Spot::Middle, gap);
        let (mut fight, mut observer) = (self.start(&drill), Observer::new(Detail::Controllers));
        (0..drill.parts[0].end() + LATEST_START).find_map(|tick| {
            let is_airborne = fight.world.actors[0].state_type == StateType::Airborne;
            drill.step(tick, &mut fight, &mut observer);
            let (state, source) =
                started(&fight, &observer.events).filter(|_| tick >= self.lead_in + performance.finish)?;
            let actor = &fight.world.actors[0];
            let own = Move {
                state,
                name: label(&fight.setup, source),
                technique: technique.clone(),
                gap,
                commands: actor.commands,
            };
            Some(Sighting { own, source, variant: (actor.state.number, is_airborne), is_written })
        })
    }
}

/// A motion that means nothing still gives its button's attack, and so does a second button beside that one.
fn simplest(mut sightings: Vec<Sighting>) -> Vec<Move> {
    let length = |sighting: &Sighting| (sighting.own.technique.approach, sighting.own.technique.steps.len());
    let fingers = |sighting: &Sighting| sighting.own.technique.buttons().bits().count_ones();
    sightings.sort_by_key(|sighting| (length(sighting), fingers(sighting), !sighting.is_written));
    let (shortest, fewest) = (length(&sightings[0]), fingers(&sightings[0]));
    let mut seen = HashSet::new();
    sightings.retain(|sighting| {
        let is_plain = fingers(sighting) == fewest || sighting.is_written && shortest.1 > 2;
        length(sighting) == shortest && is_plain && seen.insert((sighting.source, sighting.own.technique.buttons()))
    });
    sightings.into_iter().map(|sighting| sighting.own).collect()
}
