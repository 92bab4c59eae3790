//! A case: a scripted match in a TOML file, as the conformance recordings and the scenarios use it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::de::Error;
use serde::{Deserialize, Deserializer};
use toml::Spanned;

use super::direction::{Dummy, intro_inputs};
use super::game::lifebar_of;
use super::replay::{Recorder, Replay};
use super::runs::KeyRuns;
use super::take::{Condition, Cue, Deed, Take};
use crate::content::game_folder::GameFolder;
use crate::content::place::Place;
use crate::cpu::MAX_LEVEL;
use crate::format::printable::printable;
use crate::format::problem::Location;
use crate::format::text::Text;
use crate::script::expression::Expression;
use crate::script::parser;

use crate::fight::world::random::Random;
use crate::fight::world::setup::{Entrant, Setup};
use crate::fight::world::slot::Slot;
use crate::fight::{Fight, Inputs};
use crate::format::document::Document;
use crate::format::problem::LoadError;
use crate::script::character::{Character, Overlays};
use crate::script::common::Common;
use crate::script::rules::Rules;
use crate::script::stage::Stage;

/// Nearly two days of play.
const MAX_TICKS: u32 = 10_000_000;

/// A case as it is written. Keys that it does not know are left to other readers, such as the scenarios'.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct CaseFile {
    /// Relative to the case file, like every path in it.
    pub stage: Option<PathBuf>,
    /// A `fight.def`, in place of the game's.
    pub lifebar: Option<PathBuf>,
    #[serde(deserialize_with = "within_limit")]
    pub ticks: u32,
    pub seed: Option<u32>,
    /// The round clock's starting count, as in `mugen.cfg`: a negative one is no clock.
    pub time: Option<i32>,
    /// Tick 0 is then the first on which the players can act.
    #[serde(default)]
    pub skip_intro: bool,
    /// Its x before tick 0, in the stage's units.
    pub camera: Option<f64>,
    pub p1: Player,
    pub p2: Player,
    pub p3: Option<Player>,
    pub p4: Option<Player>,
}

#[derive(Clone, Debug, Default, Deserialize)]
pub struct Player {
    pub character: PathBuf,
    pub palette: Option<i32>,
    pub life: Option<i32>,
    pub power: Option<i32>,
    /// What `AILevel` gives. No CPU presses keys for it.
    pub ai_level: Option<i32>,
    #[serde(default)]
    pub inputs: KeyRuns,
    /// Its place on the stage before tick 0, in its own units.
    pub x: Option<f64>,
    pub y: Option<f64>,
    #[serde(default)]
    pub dummy: Dummy,
    #[serde(default)]
    pub actions: Vec<Spanned<Action>>,
    pub states: Option<Spanned<String>>,
    pub commands: Option<Spanned<String>>,
    pub animations: Option<Spanned<String>>,
}

/// Something that a player does from one tick, or once a condition holds.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Action {
    #[serde(default)]
    pub tick: u32,
    /// Makes this command true.
    pub command: Option<String>,
    pub state: Option<i32>,
    pub inputs: Option<KeyRuns>,
    pub when: Option<String>,
    pub after: Option<u32>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PlayerName {
    P1,
    P2,
    P3,
    P4,
}

impl PlayerName {
    pub fn slot(self) -> Slot {
        Slot::PLAYERS[self as usize]
    }
}

fn within_limit<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    match u64::deserialize(deserializer)?.try_into() {
        Ok(ticks @ ..=MAX_TICKS) => Ok(ticks),
        _ => Err(D::Error::custom(format!("more than the limit of {MAX_TICKS} ticks"))),
    }
}

/// A case with its content loaded.
pub struct Case {
    pub file: CaseFile,
    pub setup: Setup,
    pub(super) cues: Vec<Cue>,
    /// A replay's, in place of the file's.
    recorded: Option<Vec<Inputs>>,
}

impl Case {
    pub fn load(path: &Path, game: &GameFolder) -> Result<Self, LoadError> {
        Self::parse(&Place::on_disk(path).read_document()?, path, game)
    }

    /// `path` is what the paths in it are relative to.
    pub fn parse(document: &Document, path: &Path, game: &GameFolder) -> Result<Self, LoadError> {
        let file: CaseFile = document.parse()?;
        let beside = |name: &Path| beside(path.parent().unwrap_or(path), name);
        let (mut entrants, mut cues) = (Vec::new(), Vec::new());
        for (slot, player) in file.players() {
            let overlay = |quoted: &Option<Spanned<String>>| quoted.as_ref().map(|quoted| document.quoted_text(quoted));
            let overlays = Overlays {
                states: overlay(&player.states),
                commands: overlay(&player.commands),
                animations: overlay(&player.animations),
            };
            let character = Character::load(&game.find_character(&beside(&player.character))?, game, &overlays)?;
            for action in &player.actions {
                let start = action.span().start;
                let cue = action.get_ref().resolve(slot, &character, file.ticks, document.locate(start));
                cues.push(cue.map_err(|message| document.fault(start, message))?);
            }
            let palette = match player.palette {
                Some(0) => character.info.default_palette(slot.index()),
                chosen => chosen.unwrap_or(1),
            };
            let (life, power, ai_level) = (player.life, player.power, player.ai_level.unwrap_or(0).clamp(0, MAX_LEVEL));
            entrants.push(Entrant { palette, life, power, ai_level, ..Entrant::new(Arc::new(character), slot.side()) });
        }
        let [stage, lifebar] = [&file.stage, &file.lifebar].map(|name| name.as_deref().map(beside));
        let stock = setup(entrants, stage, lifebar, game)?;
        let time = file.time.map_or(stock.rules.time, |time| time.try_into().ok());
        let setup = Setup { seed: file.seed.unwrap_or(stock.seed), rules: Rules { time, ..stock.rules }, ..stock };
        Ok(Self { file, setup, cues, recorded: None })
    }

    pub fn of_replay(replay: Replay) -> Self {
        let file = CaseFile { ticks: replay.inputs.len() as u32, ..CaseFile::default() };
        Self { file, setup: Setup::clone(&replay.setup), cues: Vec::new(), recorded: Some(replay.inputs) }
    }

    /// Nothing, if it does more than inputs can: places anyone, or forces a state.
    pub fn to_replay(&self) -> Option<Replay> {
        let is_placed =
            self.file.camera.is_some() || self.file.players().any(|(_, player)| player.x.or(player.y).is_some());
        if is_placed || self.cues.iter().any(|cue| matches!(cue.deed, Deed::State(_))) {
            return None;
        }
        let (mut take, mut fight, mut recorder) =
            (Take::new(self), Fight::new(self.setup.clone()), Recorder::default());
        let intro = (0..take.fight.world.time as u32).map(intro_inputs);
        for inputs in intro.chain((0..self.file.ticks).map(|_| take.step(None))) {
            fight.step(&inputs, None);
            recorder.record(&fight, &inputs);
        }
        Some(recorder.into_replay(fight.setup))
    }

    pub fn character(&self, slot: Slot) -> Option<&Character> {
        self.file.players().position(|(own, _)| own == slot).map(|entrant| self.setup.character(entrant))
    }

    /// The written keys alone.
    pub fn inputs(&self, tick: u32) -> Inputs {
        if let Some(recorded) = &self.recorded {
            return recorded.get(tick as usize).copied().unwrap_or_default();
        }
        let [p1, p2] = [&self.file.p1, &self.file.p2].map(|player| player.inputs.at(tick).into());
        // A partner that the CPU does not play follows its leader's keys (`triggers/simul`).
        [p1, p2, p1, p2]
    }
}

/// What has no extension and is not in the folder is a name, for the game to look up.
fn beside(folder: &Path, name: &Path) -> PathBuf {
    let joined = join(folder, name);
    match Place::on_disk("").find_path(&joined).as_ref().and_then(Place::disk_path) {
        Some(found) => found.to_owned(),
        None if name.extension().is_some() => joined,
        None => name.to_owned(),
    }
}

/// `hero/tests` and `../hero.def` give `hero/hero.def`, which reads better in messages.
fn join(folder: &Path, name: &Path) -> PathBuf {
    match (name.strip_prefix(".."), folder.parent()) {
        (Ok(rest), Some(above)) if folder.file_name().is_some() && !folder.is_symlink() && rest != "" => {
            join(above, rest)
        }
        _ => folder.join(name),
    }
}

/// A case is a quick-versus match with the stock rules and no last round.
pub fn setup(
    entrants: Vec<Entrant>,
    stage: Option<PathBuf>,
    lifebar: Option<PathBuf>,
    game: &GameFolder,
) -> Result<Setup, LoadError> {
    let stage = stage.unwrap_or_else(|| GameFolder::first_bundled("stages").into());
    let common = Common::load(&lifebar.map_or_else(|| lifebar_of(game), |path| Ok(Place::on_disk(path)))?, game)?;
    let mut rules = Rules::default();
    rules.read_lifebar(&common.text);
    let stage = Arc::new(Stage::load(&game.find_stage(&stage)?)?);
    Ok(Setup::new(entrants, stage, Arc::new(common), Rules { rounds_to_win: None, ..rules }, Random::DEFAULT_SEED))
}

impl Action {
    fn resolve(&self, slot: Slot, character: &Character, ticks: u32, location: Location) -> Result<Cue, String> {
        if self.tick >= ticks {
            return Err(format!("there are {ticks} ticks, counted from 0, so no tick {}", self.tick));
        }
        let deed = match (&self.command, self.state, &self.inputs) {
            (Some(name), None, None) => {
                let missing = || format!("{} has no command named `{name}`", character.name());
                Deed::Command(character.commands.index_of(name.as_bytes()).ok_or_else(missing)?)
            }
            (None, Some(state), None) if character.state_index(state).is_some() => Deed::State(state),
            (None, Some(state), None) => return Err(format!("{} has no state {state}", character.name())),
            (None, None, Some(runs)) => Deed::Keys(runs.clone()),
            _ => return Err("an action needs one of `command`, `state` and `inputs`".into()),
        };
        let condition = waiting(&self.when, self.after, character)?.map(|(expression, delay)| Condition {
            expression,
            delay,
            location,
        });
        Ok(Cue { slot, tick: self.tick, condition, deed })
    }
}

/// Compiles the `when` and `after` of an action or an expectation.
pub fn waiting(
    when: &Option<String>,
    after: Option<u32>,
    character: &Character,
) -> Result<Option<(Expression, u32)>, String> {
    match when {
        Some(text) => Ok(Some((question(text, character)?, after.unwrap_or(0)))),
        None if after.is_some() => Err("`after` needs a `when`".into()),
        None => Ok(None),
    }
}

/// Compiles an expression that may only look at the match.
pub fn question(text: &str, character: &Character) -> Result<Expression, String> {
    let text = printable(text.trim());
    let code = Text::new("", text.as_str());
    let code = code.lines().next().map(|line| line.text).unwrap_or_default();
    match parser::compile(code, character.vocabulary()).map_err(|fault| format!("in `{text}`: {}", fault.message))? {
        expression if expression.has_side_effects() => {
            Err("`Random` and `:=` would change the match, so a scenario cannot ask them".into())
        }
        expression => Ok(expression),
    }
}

impl CaseFile {
    /// Each player that there is, with its slot.
    pub fn players(&self) -> impl Iterator<Item = (Slot, &Player)> {
        let players = [Some(&self.p1), Some(&self.p2), self.p3.as_ref(), self.p4.as_ref()];
        Slot::PLAYERS.into_iter().zip(players).filter_map(|(slot, player)| Some((slot, player?)))
    }
}
