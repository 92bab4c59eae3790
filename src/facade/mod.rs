//! The library's public face. It wraps the engine's types, so that they stay free to change.

mod play;
mod view;

use std::path::Path;
use std::sync::Arc;

pub use self::play::{ForeignSnapshot, Match, Snapshot};
pub use self::view::{Actor, Event};
use crate::cpu::MAX_LEVEL;
use crate::fight::world::setup::Setup;
use crate::fight::world::slot::Side;
use crate::format::problem::LoadError;
use crate::script;
use crate::session::game::{self, GameOptions};

/// Where characters and stages are looked for, with the lifebar and the rules that are set there.
#[derive(Clone, Debug)]
pub struct Game(game::Game);

/// A loaded character. Clones share it, between matches and threads.
#[derive(Clone, Debug)]
pub struct Character(Arc<script::character::Character>);

/// A loaded stage. Clones share it, between matches and threads.
#[derive(Clone, Debug)]
pub struct Stage(Arc<script::stage::Stage>);

/// How a match is played. Start from the default and set fields.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The same seed and the same keys give the same match.
    pub seed: u32,
    /// The CPU's level for p1 and for p2, from 1 to 8. A side at 0, the default, is played by your keys.
    pub ai: [u8; 2],
    /// The rounds that win the match, if not the game's.
    pub rounds: Option<u32>,
    /// The round clock's starting count, if not the game's. `Some(None)` is no clock.
    pub time: Option<Option<u32>>,
}

impl Game {
    /// The bundled content and M.U.G.E.N's stock rules. Other content can still be loaded by its path.
    pub fn bundled() -> Result<Self, LoadError> {
        game::Game::bundled(&GameOptions::default()).map(Self)
    }

    /// A folder laid out as M.U.G.E.N's. What it lacks is taken from the bundled content.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, LoadError> {
        game::Game::open(&GameOptions { game: Some(folder.as_ref().to_owned()), ..GameOptions::default() }).map(Self)
    }

    /// Loads a character, given its `.def`, its folder, its `.zip` or its name.
    pub fn character(&self, name: impl AsRef<Path>) -> Result<Character, LoadError> {
        self.0.character(name.as_ref()).map(Character)
    }

    /// Loads a stage, given its `.def`, its folder, its `.zip` or its name.
    pub fn stage(&self, name: impl AsRef<Path>) -> Result<Stage, LoadError> {
        self.0.stage(Some(name.as_ref())).map(Stage)
    }

    /// Starts a match of p1, on the left, against p2. It reads no file.
    pub fn start(&self, players: [&Character; 2], stage: &Stage, options: &Options) -> Match {
        let mut entrants = Vec::new();
        for (side, character) in Side::BOTH.into_iter().zip(players) {
            game::enter(&mut entrants, character.0.clone(), side, i32::from(options.ai[side]).min(MAX_LEVEL));
        }
        let mut setup: Setup = self.0.setup(entrants, stage.0.clone(), options.seed);
        setup.rules.rounds_to_win = options.rounds.or(setup.rules.rounds_to_win);
        setup.rules.time = options.time.unwrap_or(setup.rules.time);
        Match::new(setup)
    }
}

impl Character {
    /// The name that the lifebar shows.
    pub fn name(&self) -> String {
        self.0.name()
    }
}

impl Stage {
    /// The name that menus show.
    pub fn name(&self) -> String {
        self.0.name()
    }
}
