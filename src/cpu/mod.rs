//! The CPU player. It reads a match between ticks and chooses inputs, with a random generator of its own.

mod dice;
mod moves;
mod pilot;
mod range;
mod requirements;
mod skill;
mod tells;

use std::sync::Arc;

pub use self::dice::Dice;
use self::pilot::Pilot;
use crate::fight::Inputs;
use crate::fight::world::World;
use crate::fight::world::setup::Setup;

pub const MAX_LEVEL: i32 = 8;

/// Plays every entrant that has an AI level.
#[derive(Clone, Debug)]
pub struct Cpu {
    /// By entrant.
    pilots: Vec<Option<Pilot>>,
}

impl Cpu {
    pub fn new(setup: &Setup) -> Self {
        let mut pilots: Vec<Option<Pilot>> = Vec::new();
        for (index, entrant) in setup.entrants.iter().enumerate() {
            let (level, seed) = (entrant.ai_level, u64::from(setup.seed) << 32 | index as u64);
            let mut twins = pilots
                .iter()
                .zip(&setup.entrants)
                .filter(|(_, other)| Arc::ptr_eq(&other.character, &entrant.character));
            let pilot = (level > 0).then(|| match twins.find_map(|(pilot, _)| pilot.as_ref()) {
                Some(twin) => twin.twin(level, seed),
                None => Pilot::new(&entrant.character, level, seed),
            });
            pilots.push(pilot);
        }
        Self { pilots }
    }

    pub fn copy_from(&mut self, source: &Self) {
        self.pilots.clone_from(&source.pilots);
    }

    /// Sets the inputs of its own players for the next tick, and leaves the people's.
    pub fn choose(&mut self, world: &World, inputs: &mut Inputs) {
        for (actor, input) in world.actors.iter().zip(inputs).filter(|(actor, _)| actor.exists) {
            if let Some(pilot) = &mut self.pilots[actor.entrant] {
                *input = pilot.choose(world, actor);
            }
        }
    }
}
