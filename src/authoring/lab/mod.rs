//! Plays a character by its real inputs, for frame data, `diff` and `combos`.

pub mod drill;
pub mod moves;
pub mod technique;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use self::drill::{Drill, Terms};
use crate::content::game_folder::GameFolder;
use crate::fight::world::setup::{Entrant, Setup};
use crate::fight::world::slot::{Side, Slot};
use crate::fight::{Fight, Inputs};
use crate::format::problem::LoadError;
use crate::script::character::{Character, GAME_WIDTH};
use crate::script::constants::Constant;
use crate::session::direction::skip_intro;
use crate::session::{case, take};

/// Enough for a dummy to crouch, and the most that is waited for control.
const LEAD_IN: [u32; 2] = [6, 120];
/// How near the screen's edge a cornered player is put, in game units.
const CORNER_MARGIN: f64 = 15.0;

/// Where on the stage a drill is played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Spot {
    #[default]
    Middle,
    OpponentsCorner,
    OwnCorner,
}

/// Two characters on a stage, with the stock rules.
pub struct Lab {
    pub setup: Setup,
    /// The ticks after the intro before a drill presses anything.
    pub lead_in: u32,
    /// Matches whose intro has been played.
    ready: Mutex<HashMap<Terms, Fight>>,
}

impl Lab {
    pub fn new(characters: [Arc<Character>; 2], stage: Option<PathBuf>, game: &GameFolder) -> Result<Self, LoadError> {
        let entrants = characters.into_iter().zip(Side::BOTH).map(|(character, side)| Entrant::new(character, side));
        let mut lab =
            Self { setup: case::setup(entrants.collect(), stage, None, game)?, lead_in: 0, ready: Mutex::default() };
        let mut fight = lab.ready(lab.terms());
        while lab.lead_in < LEAD_IN[1] && !fight.world.actors[..2].iter().all(|actor| actor.ctrl) {
            fight.step(&Inputs::default(), None);
            lab.lead_in += 1;
        }
        lab.lead_in += LEAD_IN[0];
        Ok(lab)
    }

    pub fn character(&self) -> &Character {
        self.setup.character(0)
    }

    /// The usual ones: both have full power.
    pub fn terms(&self) -> Terms {
        let power = [0, 1].map(|entrant| self.setup.character(entrant).constants.whole(Constant::Power));
        Terms { seed: self.setup.seed, skip_intro: true, life: [None; 2], power, ai_level: [0; 2] }
    }

    /// A drill in which nobody does anything yet, with `gap` game units between their fronts.
    pub fn facing_off(&self, spot: Spot, gap: f64) -> Drill {
        let (stage, characters) = (&self.setup.stage, [0, 1].map(|entrant| self.setup.character(entrant)));
        let apart = gap + characters.iter().map(|own| own.constants[Constant::GroundFront] * own.unit).sum::<f64>();
        let (bounds, reach) = (&stage.settings.camera, GAME_WIDTH / 2.0 - CORNER_MARGIN);
        let (camera, left) = match spot {
            Spot::Middle => (0.0, -apart / 2.0),
            Spot::OpponentsCorner => (bounds.bound_right, bounds.bound_right * stage.unit + reach - apart),
            Spot::OwnCorner => (bounds.bound_left, bounds.bound_left * stage.unit - reach),
        };
        let mut drill = Drill { camera: Some(camera), ..Drill::new(self.terms()) };
        for ((part, x), character) in drill.parts.iter_mut().zip([left, left + apart]).zip(characters) {
            part.x = Some((x / character.unit).round());
        }
        drill
    }

    /// The match as it stands before a drill's first tick.
    pub fn start(&self, drill: &Drill) -> Fight {
        let mut fight = self.ready(drill.terms);
        drill.camera.into_iter().for_each(|x| take::place_camera(&mut fight, x));
        for (slot, part) in [Slot::P1, Slot::P2].into_iter().zip(&drill.parts) {
            take::place(&mut fight, slot, [part.x, None]);
        }
        fight
    }

    fn ready(&self, terms: Terms) -> Fight {
        let known = || self.ready.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        if let Some(fight) = known().get(&terms) {
            return fight.clone();
        }
        let mut setup = Setup { seed: terms.seed, ..self.setup.clone() };
        for (index, entrant) in setup.entrants.iter_mut().enumerate() {
            (entrant.life, entrant.power) = (terms.life[index], Some(terms.power[index]));
            entrant.ai_level = terms.ai_level[index];
        }
        let mut fight = Fight::new(setup);
        if terms.skip_intro {
            skip_intro(&mut fight);
        }
        known().insert(terms, fight.clone());
        fight
    }
}
