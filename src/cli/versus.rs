//! The arguments that every command that sets a match up shares, and the way from them to a `Setup`.

use std::path::{Path, PathBuf};

use super::game_flags::GameFlags;
use crate::cpu::MAX_LEVEL;
use crate::fight::world::setup::Setup;
use crate::fight::world::slot::Slot;
use crate::format::problem::{LoadError, Severity};
use crate::report::terminal;
use crate::script::character::Character;
use crate::session::game::{self, Game, fresh_seed};

/// Problems shown for each character; `check` lists them all.
const SHOWN_PROBLEMS: usize = 3;

// Who plays, and where.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct Players {
    /// The left player: a .def, its folder, a .zip, or a name in ./chars or among the bundled characters
    pub p1: PathBuf,
    /// The right player
    pub p2: PathBuf,
    /// The left player's partner
    #[arg(long, value_name = "CHARACTER")]
    pub p3: Option<PathBuf>,
    /// The right player's partner
    #[arg(long, value_name = "CHARACTER")]
    pub p4: Option<PathBuf>,
    /// Partners fight one after another, and not at once
    #[arg(long)]
    pub turns: bool,
    /// A .def, its folder, a .zip, or a name in ./stages or among the bundled stages
    #[arg(long, value_name = "STAGE")]
    pub stage: Option<PathBuf>,
    /// The same seed gives the same match
    #[arg(long, value_name = "N")]
    pub seed: Option<u32>,
}

// How long a match lasts, and the game whose rules it follows otherwise.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct Terms {
    /// The rounds that win the match [default: the lifebar's, usually 2]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(game::MOST_ROUNDS)))]
    pub rounds: Option<u32>,
    /// The round clock's starting count, or -1 for no clock [default: mugen.cfg's, or 99]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = clap::value_parser!(i32).range(-1..=i64::from(game::LONGEST_TIME)))]
    pub time: Option<i32>,
    #[command(flatten)]
    pub game: GameFlags,
}

impl Terms {
    pub fn open(&self) -> Result<Game, LoadError> {
        let mut game = Game::open(&self.game.options())?;
        game.rules.rounds_to_win = self.rounds.or(game.rules.rounds_to_win);
        game.rules.time = self.time.map_or(game.rules.time, |time| time.try_into().ok());
        Ok(game)
    }
}

impl Players {
    /// Loads everything and warns of what is wrong with it. `levels` are each side's, with 0 for a person, whose
    /// partner is then the CPU unless they take turns. Entrants come in the order p1, p2, p3, p4.
    pub fn setup(&self, game: &Game, levels: [i32; 2]) -> Result<Setup, LoadError> {
        let mut loaded: Vec<(&Path, _)> = Vec::new();
        let mut entrants = Vec::new();
        for (slot, name) in self.names() {
            let character = match loaded.iter().find(|(known, _)| *known == name) {
                Some((_, character)) => std::sync::Arc::clone(character),
                None => game.character(name).inspect(|character| warn_of_problems(character))?,
            };
            loaded.push((name, character.clone()));
            let is_helping = slot.member() > 0 && !self.turns && levels[slot.side()] == 0;
            game::enter(
                &mut entrants,
                character,
                slot.side(),
                if is_helping { MAX_LEVEL } else { levels[slot.side()] },
            );
        }
        let seed = self.seed.unwrap_or_else(fresh_seed);
        let take_turns = [&self.p3, &self.p4].map(|partner| self.turns && partner.is_some());
        Ok(Setup { take_turns, ..game.setup(entrants, game.stage(self.stage.as_deref())?, seed) })
    }

    /// Each player that there is, with its slot.
    pub fn names(&self) -> impl Iterator<Item = (Slot, &Path)> {
        let names = [Some(&self.p1), Some(&self.p2), self.p3.as_ref(), self.p4.as_ref()];
        Slot::PLAYERS.into_iter().zip(names).filter_map(|(slot, name)| Some((slot, name?.as_path())))
    }
}

/// Reads `LEVEL[,LEVEL]`.
pub fn levels(text: &str) -> Result<[i32; 2], String> {
    let level = |text: &str| text.trim().parse().ok().filter(|level| (0..=MAX_LEVEL).contains(level));
    let (left, right) = text.split_once(',').unwrap_or((text, text));
    let levels = level(left).zip(level(right)).map(<[i32; 2]>::from);
    levels.ok_or_else(|| format!("expected a level from 1 to {MAX_LEVEL}, or 0 for no CPU, or one for each side: 8,3"))
}

/// Tells of the lines for which M.U.G.E.N would refuse the character, and which we play without.
fn warn_of_problems(character: &Character) {
    let mut errors = character.problems.iter().filter(|problem| problem.severity == Severity::Error);
    errors.by_ref().take(SHOWN_PROBLEMS).for_each(terminal::warn);
    if let more @ 1.. = errors.count() {
        terminal::warn(format_args!("and {more} more in {}; `statedef check` lists them", character.definition));
    }
}
