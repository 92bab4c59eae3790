//! The CPU player. It reads a match between ticks and chooses inputs, with a random generator of its own.

mod dice;
mod moves;
mod pilot;
mod range;
mod requirements;
mod skill;
mod tells;

pub use self::dice::Dice;
use self::pilot::Pilot;
use crate::fight::Inputs;
use crate::fight::world::World;
use crate::fight::world::setup::Setup;
use crate::fight::world::slot::Slot;

pub const MAX_LEVEL: i32 = 8;

/// Plays every entrant that has an AI level.
#[derive(Clone, Debug)]
pub struct Cpu {
    /// By entrant.
    pilots: Vec<Option<Pilot>>,
}

impl Cpu {
    pub fn new(setup: &Setup) -> Self {
        let pilots = setup.entrants.iter().enumerate().map(|(index, entrant)| {
            let seed = u64::from(setup.seed) << 32 | index as u64;
            (entrant.ai_level > 0).then(|| Pilot::new(&entrant.character, entrant.ai_level, seed))
        });
        Self { pilots: pilots.collect() }
    }

    pub fn copy_from(&mut self, source: &Self) {
        self.pilots.clone_from(&source.pilots);
    }

    /// Sets the inputs of its own players for the next tick, and leaves the people's.
    pub fn choose(&mut self, world: &World, inputs: &mut Inputs) {
        for (slot, actor) in Slot::PLAYERS.into_iter().zip(&world.actors) {
            if actor.exists
                && let Some(pilot) = &mut self.pilots[actor.entrant]
            {
                inputs[slot] = pilot.choose(world, slot);
            }
        }
    }
}
