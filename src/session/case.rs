//! A case: a scripted match in a TOML file, as the conformance recordings and the scenarios use it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::de::Error;
use serde::{Deserialize, Deserializer};
use toml::Spanned;

use super::direction::{Dummy, skip_intro};
use super::game::lifebar_of;
use super::runs::KeyRuns;
use crate::content::game_folder::GameFolder;
use crate::content::place::Place;
use crate::fight::event::Observer;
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
#[derive(Clone, Debug, Deserialize)]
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
    pub p1: Player,
    pub p2: Player,
    pub p3: Option<Player>,
    pub p4: Option<Player>,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Player {
    pub character: PathBuf,
    pub palette: Option<i32>,
    pub life: Option<i32>,
    pub power: Option<i32>,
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

/// Something that a player does on one tick, without keys.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Action {
    #[serde(default)]
    pub tick: u32,
    /// Makes this command true.
    pub command: Option<String>,
    pub state: Option<i32>,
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
    /// The actions, in order of their ticks.
    cues: Vec<(u32, Slot, Cue)>,
}

#[derive(Clone, Copy)]
enum Cue {
    Command(u16),
    State(i32),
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
                let cue = action.get_ref().resolve(&character, file.ticks);
                let cue = cue.map_err(|message| document.fault(action.span().start, message))?;
                cues.push((action.get_ref().tick, slot, cue));
            }
            let palette = match player.palette {
                Some(0) => character.info.default_palette(slot.index()),
                chosen => chosen.unwrap_or(1),
            };
            let (life, power) = (player.life, player.power);
            entrants.push(Entrant { palette, life, power, ..Entrant::new(Arc::new(character), slot.side()) });
        }
        let [stage, lifebar] = [&file.stage, &file.lifebar].map(|name| name.as_deref().map(beside));
        let stock = setup(entrants, stage, lifebar, game)?;
        let time = file.time.map_or(stock.rules.time, |time| time.try_into().ok());
        let setup = Setup { seed: file.seed.unwrap_or(stock.seed), rules: Rules { time, ..stock.rules }, ..stock };
        cues.sort_by_key(|&(tick, ..)| tick);
        Ok(Self { file, setup, cues })
    }

    pub fn character(&self, slot: Slot) -> Option<&Character> {
        self.file.players().position(|(own, _)| own == slot).map(|entrant| self.setup.character(entrant))
    }

    /// The match as it stands before tick 0.
    pub fn start(&self) -> Fight {
        let mut fight = Fight::new(self.setup.clone());
        if self.file.skip_intro {
            skip_intro(&mut fight);
        }
        for (slot, player) in self.file.players() {
            let actor = &mut fight.world.actors[slot];
            let place = |wanted: Option<f64>, now| wanted.filter(|at| at.is_finite()).map_or(now, |at| at * actor.unit);
            (actor.position.x, actor.position.y) =
                (place(player.x, actor.position.x), place(player.y, actor.position.y));
        }
        fight
    }

    /// Plays one tick, with the keys, the dummies and the actions.
    pub fn step(&self, fight: &mut Fight, tick: u32, mut observer: Option<&mut Observer>) {
        let mut inputs = self.inputs(tick);
        for (slot, player) in self.file.players() {
            inputs[slot].keys |= player.dummy.keys(&fight.world, slot);
        }
        let cues = &self.cues[self.cues.partition_point(|&(own, ..)| own < tick)..];
        for &(_, slot, cue) in cues.iter().take_while(|(own, ..)| *own == tick) {
            match cue {
                Cue::Command(name) => inputs[slot].commands.insert(name),
                Cue::State(number) => fight.force_state(slot, number, observer.as_deref_mut()),
            }
        }
        fight.step(&inputs, observer);
    }

    /// The written keys alone.
    pub fn inputs(&self, tick: u32) -> Inputs {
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
    fn resolve(&self, character: &Character, ticks: u32) -> Result<Cue, String> {
        match (&self.command, self.state) {
            _ if self.tick >= ticks => {
                Err(format!("there are {ticks} ticks, counted from 0, so no tick {}", self.tick))
            }
            (Some(name), None) => {
                let found = character.commands.index_of(name.as_bytes());
                let missing = || format!("{} has no command named `{name}`", character.name());
                found.map(Cue::Command).ok_or_else(missing)
            }
            (None, Some(state)) if character.state_index(state).is_some() => Ok(Cue::State(state)),
            (None, Some(state)) => Err(format!("{} has no state {state}", character.name())),
            _ => Err("an action needs either `command` or `state`".into()),
        }
    }
}

impl CaseFile {
    /// Each player that there is, with its slot.
    pub fn players(&self) -> impl Iterator<Item = (Slot, &Player)> {
        let players = [Some(&self.p1), Some(&self.p2), self.p3.as_ref(), self.p4.as_ref()];
        Slot::PLAYERS.into_iter().zip(players).filter_map(|(slot, player)| Some((slot, player?)))
    }
}
