//! Matches of a few lines, for tests. A rule that a recording pins needs no second test, but one here reads better.

use std::sync::Arc;

use super::round::Phase;
use super::world::setup::{Entrant, Setup};
use super::world::slot::{Side, Slot};
use super::{Fight, Inputs};
use crate::content::game_folder::GameFolder;
use crate::content::place::Place;
use crate::script::common::Common;
use crate::script::parser::compile;
use crate::script::rules::Rules;
use crate::script::sample::character;
use crate::script::stage::Stage;

/// Action 0 can be hit, and action 200 reaches across the screen.
const ACTIONS: &str = "[Begin Action 0]\nClsn2Default: 1\nClsn2[0] = -15, -60, 15, 0\n0,0, 0,0, 1\n\
    [Begin Action 200]\nClsn1Default: 1\nClsn1[0] = 0, -60, 300, 0\n0,0, 0,0, 1";

impl Fight {
    /// p1 is about to start its state 200, and p2 stands 140 in front of it. Both have these states.
    pub fn sample(text: &str) -> Self {
        let (character, game) = (Arc::new(character(&format!("{text}\n{ACTIONS}"))), GameFolder::default());
        assert_eq!(character.problems, []);
        let stage =
            Place::bundled().with_files(&[("bare.def", "[Camera]\n[PlayerInfo]\np1startx = -70\np2startx = 70")]);
        let mut fight = Self::new(Setup::new(
            Side::BOTH.map(|side| Entrant::new(character.clone(), side)).into(),
            Stage::load(&stage.find("bare.def").unwrap()).unwrap().into(),
            Common::load(&game.data_file("fight.def").unwrap(), &game).unwrap().into(),
            Rules::default(),
            1,
        ));
        while fight.world.round.phase != Phase::Fighting {
            fight.step(&Inputs::default(), None);
        }
        fight.force_state(Slot::P1, 200, None);
        fight
    }

    /// The value of an expression for p1, after each of the next ticks.
    pub fn values<const TICKS: usize>(&mut self, expression: &str) -> [i32; TICKS] {
        let expression = compile(expression.as_bytes(), self.setup.character(0).vocabulary()).unwrap();
        std::array::from_fn(|_| {
            self.step(&Inputs::default(), None);
            self.evaluate(Slot::P1, &expression).int()
        })
    }
}
