//! A case: a scripted match in a TOML file, as the conformance recordings and the scenarios use it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::fight::Inputs;
use crate::fight::random::Random;
use crate::fight::setup::{Entrant, Setup};
use crate::format::cmd::Keys;
use crate::format::file::Place;
use crate::format::problem::{LoadError, Position};
use crate::format::text::Text;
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
    pub states: Option<String>,
    pub commands: Option<String>,
    pub animations: Option<String>,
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
    let text = Place::on_disk(path).read_text()?;
    let source =
        str::from_utf8(text.bytes()).map_err(|_| LoadError::in_file(&text.name, "not UTF-8 or UTF-16 text"))?;
    toml::from_str(source).map_err(|error| {
        let before = &text.bytes()[..error.span().map_or(0, |span| span.start)];
        let lines = before.split(|&byte| byte == b'\n');
        let position = Position { line: lines.clone().count() as u32, column: 1 };
        LoadError::at(text.locate(position.after(lines.last().map_or(0, <[u8]>::len))), error.message())
    })
}

/// A case with its content loaded.
pub struct Case {
    pub file: CaseFile,
    pub setup: Setup,
}

impl Case {
    pub fn load(path: &Path, game: &GameFolder) -> Result<Self, LoadError> {
        Self::from_file(read_toml(path)?, path, game)
    }

    /// A case is a quick-versus match with the stock rules and no last round.
    pub fn from_file(file: CaseFile, path: &Path, game: &GameFolder) -> Result<Self, LoadError> {
        let beside = |name: &Path| {
            let joined = path.parent().unwrap_or(path).join(name);
            if joined.exists() || name.extension().is_some() { joined } else { name.to_owned() }
        };
        let mut entrants = Vec::new();
        for (slot, player) in file.players() {
            let overlay = |key: &str, text: &Option<String>| {
                text.as_ref().map(|text| Text::new(format!("{}#p{}.{key}", path.display(), slot + 1), text.as_str()))
            };
            let overlays = Overlays {
                states: overlay("states", &player.states),
                commands: overlay("commands", &player.commands),
                animations: overlay("animations", &player.animations),
            };
            let character = Character::load(&game.find_character(&beside(&player.character))?, game, &overlays)?;
            let (palette, life, power) = (player.palette.unwrap_or(1), player.life, player.power);
            entrants.push(Entrant { palette, life, power, ..Entrant::new(Arc::new(character), slot % 2) });
        }
        let stage = file.stage.as_deref().map_or_else(|| GameFolder::first_bundled("stages").into(), beside);
        let common = Common::load(&game.data_file("fight.def")?, game)?;
        let mut rules = Rules::default();
        rules.read_lifebar(&common.text);
        let setup = Setup {
            entrants,
            take_turns: [false; 2],
            stage: Arc::new(Stage::load(&game.find_stage(&stage)?)?),
            common: Arc::new(common),
            rules: Rules { rounds_to_win: None, ..rules },
            seed: file.seed.unwrap_or(Random::DEFAULT_SEED),
            match_number: 1,
        };
        Ok(Self { file, setup })
    }

    pub fn inputs(&self, tick: u32) -> Inputs {
        let [p1, p2] = [&self.file.p1, &self.file.p2].map(|player| player.inputs.at(tick).into());
        // A partner that the CPU does not play follows its leader's keys (`triggers/simul`).
        [p1, p2, p1, p2]
    }
}

impl CaseFile {
    /// Each player that there is, with its slot.
    pub fn players(&self) -> impl Iterator<Item = (usize, &Player)> {
        let players = [Some(&self.p1), Some(&self.p2), self.p3.as_ref(), self.p4.as_ref()];
        players.into_iter().enumerate().filter_map(|(slot, player)| Some((slot, player?)))
    }
}
