//! A match with its past: every input, and the last seconds in full, to step back through.

use std::collections::VecDeque;
use std::sync::Arc;

use super::clipboard::Clipboards;
use super::meters::Meters;
use crate::fight::event::{Detail, Event, Observer};
use crate::fight::world::World;
use crate::fight::world::setup::Setup;
use crate::fight::{Fight, Inputs};
use crate::session::bout::Bout;

/// Ten seconds.
pub const KEPT_TICKS: usize = 600;

/// What the overlays have gathered from the ticks so far.
#[derive(Clone, Default)]
pub struct Notes {
    pub clipboards: Clipboards,
    pub meters: Meters,
}

/// A snapshot, with what the overlays showed of it.
#[derive(Clone)]
pub struct Moment {
    bout: Bout,
    notes: Notes,
}

pub struct Timeline {
    bout: Bout,
    observer: Observer,
    pub notes: Notes,
    /// What was played on each tick.
    pub inputs: Vec<Inputs>,
    /// The moment before each of the last ticks.
    past: VecDeque<Moment>,
    /// Whether more than the inputs has changed the match, so that they would not play it again.
    pub is_edited: bool,
}

impl Timeline {
    pub fn new(setup: Arc<Setup>) -> Self {
        let (observer, (notes, inputs, past)) = (Observer::new(Detail::Warnings), Default::default());
        Self { bout: Bout::new(setup), observer, notes, inputs, past, is_edited: false }
    }

    pub fn fight(&self) -> &Fight {
        &self.bout.fight
    }

    pub fn edit(&mut self) -> &mut World {
        self.is_edited = true;
        &mut self.bout.fight.world
    }

    /// Of the last tick.
    pub fn events(&self) -> &[Event] {
        &self.observer.events
    }

    /// The CPU chooses for its own players.
    pub fn step(&mut self, inputs: Inputs) {
        self.advance(|bout, observer| bout.step(inputs, Some(observer)));
    }

    /// Plays a tick as it was recorded.
    pub fn repeat(&mut self, inputs: Inputs) {
        self.advance(|bout, observer| {
            bout.fight.step(&inputs, Some(observer));
            inputs
        });
    }

    fn advance(&mut self, play: impl FnOnce(&mut Bout, &mut Observer) -> Inputs) {
        if self.bout.fight.is_over() {
            return self.observer.events.clear();
        }
        let before = self.moment();
        self.observer.events.clear();
        let inputs = play(&mut self.bout, &mut self.observer);
        self.inputs.push(inputs);
        let (fight, events) = (&self.bout.fight, &self.observer.events);
        self.notes.clipboards.follow(fight, events);
        self.notes.meters.follow(&before.bout.fight.world, &fight.world, events, inputs[0].keys);
        if self.past.len() == KEPT_TICKS {
            self.past.pop_front();
        }
        self.past.push_back(before);
    }

    /// Goes back as many of these ticks as are kept.
    pub fn rewind(&mut self, ticks: usize) {
        let kept = self.past.len().saturating_sub(ticks);
        self.inputs.truncate(self.inputs.len() - (self.past.len() - kept));
        let moment = self.past.drain(kept..).next();
        if let Some(moment) = moment {
            self.go_to(moment);
        }
    }

    pub fn moment(&self) -> Moment {
        Moment { bout: self.bout.clone(), notes: self.notes.clone() }
    }

    /// Returns to a moment that `inputs` led to.
    pub fn restore(&mut self, moment: &Moment, inputs: &[Inputs]) {
        self.past.clear();
        self.inputs = inputs.to_vec();
        self.go_to(moment.clone());
    }

    pub fn rebind(&mut self, setup: Arc<Setup>) {
        self.is_edited = true;
        self.bout.rebind(setup);
    }

    fn go_to(&mut self, moment: Moment) {
        let current = self.fight().setup.clone();
        (self.bout, self.notes) = (moment.bout, moment.notes);
        // The content may have been reloaded since.
        if !Arc::ptr_eq(&current, &self.fight().setup) {
            self.bout.rebind(current);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fight::world::slot::Side;
    use crate::session::game::{self, Game};

    #[test]
    fn the_cpu_goes_back_too() {
        let (game, mut entrants) = (Game::bundled(&Default::default()).unwrap(), Vec::new());
        Side::BOTH
            .into_iter()
            .for_each(|side| game::enter(&mut entrants, game.character("mira".as_ref()).unwrap(), side, 8));
        let mut timeline = Timeline::new(game.setup(entrants, game.stage(None).unwrap(), 1).into());
        (0..600).for_each(|_| timeline.step(Inputs::default()));
        let played = timeline.inputs.clone();
        timeline.rewind(200);
        (0..200).for_each(|_| timeline.step(Inputs::default()));
        assert!(timeline.inputs == played && played[400..].iter().any(|inputs| *inputs != Inputs::default()));
    }
}
