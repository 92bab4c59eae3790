//! Everything about a match that never changes: who plays, where, and by which rules.

use std::sync::Arc;

use super::slot::Side;
use crate::fight::actor::animation::Source;
use crate::fight::actor::variables::Variables;
use crate::script::animations::Animations;
use crate::script::character::Character;
use crate::script::common::Common;
use crate::script::constants::Constant;
use crate::script::rules::Rules;
use crate::script::stage::Stage;
use crate::script::words::TeamMode;

#[derive(Clone, Debug)]
pub struct Setup {
    /// The left team's and the right team's, in any mix. Each team needs at least one.
    pub entrants: Vec<Entrant>,
    /// Whether each team's members fight one after another, and not at once.
    pub take_turns: [bool; 2],
    pub stage: Arc<Stage>,
    pub common: Arc<Common>,
    pub rules: Rules,
    pub seed: u32,
    /// For `MatchNo`.
    pub match_number: i32,
    /// For `IsHomeTeam`.
    pub home: Side,
    /// The rounds that came before this match's first, in survival.
    pub earlier_rounds: i32,
}

/// A character entered for a match.
#[derive(Clone, Debug)]
pub struct Entrant {
    pub character: Arc<Character>,
    /// 0 for the left team and 1 for the right.
    pub side: Side,
    /// From 1 to 12.
    pub palette: i32,
    /// From 1 to 8 if the CPU plays it, and otherwise 0.
    pub ai_level: i32,
    /// Its full life, and its power at the start of each round, where they are not the usual.
    pub life: Option<i32>,
    pub power: Option<i32>,
    pub carried: Option<Carried>,
}

/// What a player of survival brings from the round before.
#[derive(Clone, Copy, Debug)]
pub struct Carried {
    pub life: i32,
    pub variables: Variables,
    pub rounds_existed: i32,
}

impl Entrant {
    pub fn new(character: Arc<Character>, side: Side) -> Self {
        Self { character, side, palette: 1, ai_level: 0, life: None, power: None, carried: None }
    }
}

impl Setup {
    /// A single match, in which the members of a team fight at once.
    pub fn new(entrants: Vec<Entrant>, stage: Arc<Stage>, common: Arc<Common>, rules: Rules, seed: u32) -> Self {
        let (match_number, home, earlier_rounds) = (1, Side::Left, 0);
        Self { entrants, take_turns: [false; 2], stage, common, rules, seed, match_number, home, earlier_rounds }
    }

    pub fn character(&self, entrant: usize) -> &Character {
        &self.entrants[entrant].character
    }

    /// The life that its constants and the rules give an entrant, and each of its helpers.
    pub fn full_life(&self, entrant: usize) -> i32 {
        let life = i64::from(self.character(entrant).constants.whole(Constant::Life));
        (life * i64::from(self.rules.life_percent) / 100).clamp(1, i32::MAX.into()) as i32
    }

    pub fn animations(&self, source: Source) -> &Animations {
        match source {
            Source::Entrant(entrant) => &self.character(entrant).animations,
            Source::Common => &self.common.effects,
        }
    }

    /// The indices of a team's entrants.
    pub fn team(&self, side: Side) -> impl Iterator<Item = usize> {
        (0..self.entrants.len()).filter(move |&entrant| self.entrants[entrant].side == side)
    }

    pub fn team_mode(&self, side: Side) -> TeamMode {
        match self.team(side).count() {
            _ if self.take_turns[side] => TeamMode::Turns,
            ..=1 => TeamMode::Single,
            _ => TeamMode::Simul,
        }
    }
}
