//! A case: a scripted match in a TOML file, as the conformance recordings and the scenarios use it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;

use super::direction::{Dummy, skip_intro};
use crate::fight::actor::Slot;
use crate::fight::event::Observer;
use crate::fight::random::Random;
use crate::fight::setup::{Entrant, Setup};
use crate::fight::{Fight, Inputs};
use crate::format::cmd::Keys;
use crate::format::file::Place;
use crate::format::problem::LoadError;
use crate::format::text::{Text, show};
use crate::script::character::{Character, Overlays};
use crate::script::common::Common;
use crate::script::game_folder::GameFolder;
use crate::script::rules::Rules;
use crate::script::stage::Stage;

/// A case as it is written. Keys that it does not know are left to other readers, such as the scenarios'.
#[derive(Clone, Debug, Deserialize)]
pub struct CaseFile {
    /// Relative to the case file, like every path in it.
    pub stage: Option<PathBuf>,
    pub ticks: u32,
    pub seed: Option<u32>,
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

#[derive(Clone, Copy, Debug, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum PlayerName {
    P1,
    P2,
    P3,
    P4,
}

impl PlayerName {
    pub fn slot(self) -> Slot {
        self as Slot
    }
}

/// Keys for each tick, written as runs such as `-*130 D+R*2 a`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "String")]
pub struct KeyRuns(Vec<(u64, Keys)>);

impl TryFrom<String> for KeyRuns {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let mut end = 0_u64;
        let run = |run: &str| {
            let (keys, count) = run.split_once('*').unwrap_or((run, "1"));
            let key = |name: &str| if let [letter] = name.as_bytes() { Keys::from_letter(*letter) } else { None };
            let keys = if keys == "-" { Some(Keys::empty()) } else { keys.split('+').map(key).collect() };
            let (keys, count) = keys.zip(count.parse::<u32>().ok()).ok_or_else(|| {
                format!(
                    "`{run}` is not KEYS*TICKS, where the keys are `-` or some of U D L R a b c x y z s joined by `+`"
                )
            })?;
            end += u64::from(count);
            Ok((end, keys))
        };
        text.split_whitespace().map(run).collect::<Result<_, _>>().map(Self)
    }
}

impl KeyRuns {
    /// After the last run nothing is held.
    pub fn at(&self, tick: u32) -> Keys {
        self.0.get(self.0.partition_point(|&(end, _)| end <= tick.into())).map_or(Keys::empty(), |&(_, keys)| keys)
    }
}

/// Reads a TOML file; an error names its line.
pub fn read_toml<T: DeserializeOwned>(path: &Path) -> Result<T, LoadError> {
    parse_toml(&Place::on_disk(path).read_text()?)
}

pub fn parse_toml<T: DeserializeOwned>(text: &Text) -> Result<T, LoadError> {
    let source =
        str::from_utf8(text.bytes()).map_err(|_| LoadError::in_file(&text.name, "not UTF-8 or UTF-16 text"))?;
    toml::from_str(source).map_err(|error| {
        LoadError::at(text.locate_byte(error.span().map_or(0, |span| span.start)), show(error.message().as_bytes()))
    })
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
        Self::parse(&Place::on_disk(path).read_text()?, path, game)
    }

    /// `path` is what the paths in it are relative to.
    pub fn parse(text: &Text, path: &Path, game: &GameFolder) -> Result<Self, LoadError> {
        let file: CaseFile = parse_toml(text)?;
        let beside = |name: &Path| {
            let joined = join(path.parent().unwrap_or(path), name);
            if joined.exists() || name.extension().is_some() { joined } else { name.to_owned() }
        };
        let (mut entrants, mut cues) = (Vec::new(), Vec::new());
        for (slot, player) in file.players() {
            let overlay = |quoted: &Option<Spanned<String>>| {
                let quoted = quoted.as_ref()?;
                // TOML drops a line break that follows the opening quotes.
                let opening = text.bytes()[quoted.span()].iter().take_while(|byte| b"'\"\r".contains(byte)).count();
                Some(Text::quoted(text.locate_byte(quoted.span().start + opening + 1), quoted.get_ref().as_str()))
            };
            let overlays = Overlays {
                states: overlay(&player.states),
                commands: overlay(&player.commands),
                animations: overlay(&player.animations),
            };
            let character = Character::load(&game.find_character(&beside(&player.character))?, game, &overlays)?;
            for action in &player.actions {
                let cue = action.get_ref().resolve(&character, file.ticks);
                let cue = cue.map_err(|message| LoadError::at(text.locate_byte(action.span().start), message))?;
                cues.push((action.get_ref().tick, slot, cue));
            }
            let (palette, life, power) = (player.palette.unwrap_or(1), player.life, player.power);
            entrants.push(Entrant { palette, life, power, ..Entrant::new(Arc::new(character), slot % 2) });
        }
        let stock = setup(entrants, file.stage.as_deref().map(beside), game)?;
        let setup = Setup { seed: file.seed.unwrap_or(stock.seed), ..stock };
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
pub fn setup(entrants: Vec<Entrant>, stage: Option<PathBuf>, game: &GameFolder) -> Result<Setup, LoadError> {
    let stage = stage.unwrap_or_else(|| GameFolder::first_bundled("stages").into());
    let common = Common::load(&game.data_file("fight.def")?, game)?;
    let mut rules = Rules::default();
    rules.read_lifebar(&common.text);
    Ok(Setup {
        entrants,
        take_turns: [false; 2],
        stage: Arc::new(Stage::load(&game.find_stage(&stage)?)?),
        common: Arc::new(common),
        rules: Rules { rounds_to_win: None, ..rules },
        seed: Random::DEFAULT_SEED,
        match_number: 1,
    })
}

impl Action {
    fn resolve(&self, character: &Character, ticks: u32) -> Result<Cue, String> {
        match (&self.command, self.state) {
            _ if self.tick >= ticks => {
                Err(format!("there are {ticks} ticks, counted from 0, so no tick {}", self.tick))
            }
            (Some(name), None) => {
                let found = character.commands.names.iter().position(|own| show(own) == *name);
                let missing = || format!("{} has no command named `{}`", character.name(), show(name.as_bytes()));
                found.map(|index| Cue::Command(index as u16)).ok_or_else(missing)
            }
            (None, Some(state)) if character.state_index(state).is_some() => Ok(Cue::State(state)),
            (None, Some(state)) => Err(format!("{} has no state {state}", character.name())),
            _ => Err("an action needs either `command` or `state`".into()),
        }
    }
}

impl CaseFile {
    /// Each player that there is, with its slot.
    pub fn players(&self) -> impl Iterator<Item = (usize, &Player)> {
        let players = [Some(&self.p1), Some(&self.p2), self.p3.as_ref(), self.p4.as_ref()];
        players.into_iter().enumerate().filter_map(|(slot, player)| Some((slot, player?)))
    }
}
