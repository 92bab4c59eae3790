//! The replay file, which is JSON. Every later release must read versions 1 and 2, which differ in their checksums.

use std::path::Path;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

use super::{Checks, MAX_TICKS, Replay};
use crate::content::claim::{Claim, OutputKind};
use crate::content::game_folder::GameFolder;
use crate::content::place::Place;
use crate::cpu::MAX_LEVEL;
use crate::fight::world::setup::{Entrant, Setup};
use crate::fight::world::slot::{PLAYER_SLOTS, Side, Slot};
use crate::fight::{Input, Inputs};
use crate::format::def::PALETTE_COUNT;
use crate::format::problem::LoadError;
use crate::script::character::{Character, Overlays};
use crate::script::common::Common;
use crate::script::rules::Rules;
use crate::script::stage::Stage;
use crate::session::content::{self, Fingerprint};
use crate::session::game::GameOptions;
use crate::session::runs::{self, KeyRuns};
use crate::session::stored::{self, Header};

const FORMAT: &str = "statedef replay";
pub const OUTPUT: OutputKind = OutputKind { name: "a replay", mark: b"\"statedef replay\"" };
const VERSION: u32 = 2;
/// Each is a character to load. The game's largest teams have four.
const MAX_PLAYERS: usize = 16;

#[derive(Serialize, Deserialize)]
struct File {
    #[serde(flatten)]
    header: Header,
    seed: u32,
    match_number: i32,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    right_is_home: bool,
    rules: Rules,
    take_turns: [bool; 2],
    players: Vec<Player>,
    stage: Content,
    lifebar: Content,
    /// For p1 to p4.
    inputs: Vec<Track>,
    /// A byte for each tick, in base 64.
    checks: String,
    checksum: u32,
}

#[derive(Serialize, Deserialize)]
struct Content {
    path: String,
    files: Fingerprint,
}

#[derive(Serialize, Deserialize)]
struct Player {
    #[serde(flatten)]
    character: Content,
    /// The common states, if they are from a game folder.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    common: Option<String>,
    /// 1 or 2.
    side: usize,
    palette: i32,
    ai: i32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    life: Option<i32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    power: Option<i32>,
}

#[derive(Serialize, Deserialize)]
struct Track {
    keys: String,
    commands: String,
}

pub fn write(setup: &Setup, inputs: &[Inputs], checks: &Checks, claim: &Claim) -> Result<(), LoadError> {
    let path = claim.path();
    check_length(inputs.len(), path)?;
    let folder = path.parent().unwrap_or(path);
    let content = |place: &Place, files| Content { path: content::address(place, Some(folder)), files };
    let player = |&Entrant { ref character, side, palette, ai_level, life, power, .. }: &Entrant| Player {
        character: content(&character.definition, content::character_fingerprint(character)),
        common: game_data(character).map(|place| content::address(&place, Some(folder))),
        side: side.number(),
        palette,
        ai: ai_level,
        life,
        power,
    };
    let track = |slot: Slot| {
        let own = || inputs.iter().map(|inputs| inputs[slot]);
        Track { keys: runs::write_keys(own()), commands: runs::write_commands(own()) }
    };
    let file = File {
        header: Header::new(FORMAT, VERSION),
        seed: setup.seed,
        match_number: setup.match_number,
        right_is_home: setup.home == Side::Right,
        rules: setup.rules.clone(),
        take_turns: setup.take_turns,
        players: setup.entrants.iter().map(player).collect(),
        stage: content(&setup.stage.definition, content::stage_fingerprint(&setup.stage)),
        lifebar: content(&setup.common.definition, content::lifebar_fingerprint(&setup.common)),
        inputs: Slot::PLAYERS.map(track).into(),
        checks: BASE64_STANDARD.encode(&checks.bytes),
        checksum: checks.last,
    };
    let text = serde_json::to_string_pretty(&file).map_err(|error| LoadError::in_file(path.display(), error))?;
    claim.write((text + "\n").as_bytes())
}

/// A file that the character took from a game's `data` folder.
fn game_data(character: &Character) -> Option<Place> {
    let is_data =
        |path: &&Path| path.parent().and_then(Path::file_name).is_some_and(|name| name.eq_ignore_ascii_case("data"));
    let own = character.definition.parent().to_string();
    let shared = character.texts.iter().filter(|text| own.is_empty() || !text.name.starts_with(&own));
    shared.map(|text| Path::new(&*text.name)).filter(is_data).find_map(|path| Place::on_disk("").find_path(path))
}

pub fn check_length(ticks: usize, path: &Path) -> Result<(), LoadError> {
    match ticks {
        ..=MAX_TICKS => Ok(()),
        _ => Err(LoadError::in_file(path.display(), format!("more than the limit of {MAX_TICKS} ticks for a replay"))),
    }
}

/// Refuses, before it is played, a match whose rounds may well last past the limit.
pub fn check_rules(rules: &Rules, path: &Path) -> Result<(), LoadError> {
    /// However long the clock, a round is usually over by then.
    const USUAL_COUNT: u32 = 99;
    /// For an intro and a win pose.
    const OTHER_TICKS: usize = 600;
    let round = rules.time.unwrap_or(USUAL_COUNT).min(USUAL_COUNT) as usize * rules.timing.ticks_per_count as usize
        + OTHER_TICKS;
    let rounds = 2 * rules.rounds_to_win.unwrap_or(1) as usize;
    let advice = |error: LoadError| {
        LoadError::in_file(
            path.display(),
            format!("the match may take {}; ask for fewer --rounds or less --time", error.message),
        )
    };
    check_length(round.saturating_mul(rounds), path).map_err(advice)
}

pub fn read(path: &Path, options: &GameOptions) -> Result<Replay, LoadError> {
    let broken = |why: &dyn std::fmt::Display| LoadError::in_file(path.display(), format!("a damaged replay: {why}"));
    let json = Place::on_disk(path).read_within(stored::MAX_OBJECT)?;
    let file: File = stored::parse(&json, FORMAT, VERSION, &path.display())?;
    file.check().map_err(|why| broken(&why))?;
    let bytes = BASE64_STANDARD.decode(&file.checks).map_err(|error| broken(&error))?;
    check_length(bytes.len(), path)?;
    let mut inputs = vec![Inputs::default(); bytes.len()];
    for (slot, track) in file.inputs.iter().enumerate().take(PLAYER_SLOTS) {
        let keys = KeyRuns::try_from(track.keys.clone()).map_err(|why| broken(&why))?;
        let commands = runs::read_commands(&track.commands).map_err(|why| broken(&why))?;
        for (tick, inputs) in (0..).zip(&mut inputs) {
            inputs[slot] = Input { keys: keys.at(tick), commands: commands.at(tick) };
        }
    }
    let checks = Checks { bytes, last: file.checksum, are_of_rows: file.header.version < 2 };
    let (setup, changes) = file.load(path.parent().unwrap_or(path), options)?;
    Ok(Replay { setup: Arc::new(setup), inputs, changes, checks })
}

impl File {
    fn check(&self) -> Result<(), String> {
        let is_sound = |player: &Player| {
            (1..=2).contains(&player.side)
                && (1..=PALETTE_COUNT as i32).contains(&player.palette)
                && (0..=MAX_LEVEL).contains(&player.ai)
        };
        let has_player = |side| self.players.iter().any(|player| player.side == side);
        Err(match () {
            _ if self.players.len() > MAX_PLAYERS => format!("more than the limit of {MAX_PLAYERS} players"),
            _ if !self.players.iter().all(is_sound) => "a player's side, palette or AI level is out of range".into(),
            _ if !has_player(1) || !has_player(2) => "each side needs a player".into(),
            _ if !self.rules.is_in_range() => "a rule is out of range".into(),
            _ => return Ok(()),
        })
    }

    fn load(&self, folder: &Path, options: &GameOptions) -> Result<(Setup, Vec<String>), LoadError> {
        let root = options.game.clone().unwrap_or_default();
        let find = |address: &str| content::find(address, folder, &root);
        let (mut entrants, mut changes) = (Vec::new(), Vec::new());
        for &Player { ref character, ref common, side, palette, ai, life, power } in &self.players {
            let definition = find(&character.path)?;
            let game = GameFolder { root: common.as_deref().map(find).transpose()?.map(|file| file.parent().parent()) };
            let loaded = Character::load(&definition, &game, &Overlays::default())?;
            changes.extend(content::changes(&definition, &character.files, &content::character_fingerprint(&loaded)));
            entrants.push(Entrant {
                character: Arc::new(loaded),
                side: Side::BOTH[side - 1],
                palette,
                ai_level: ai,
                life,
                power,
                carried: None,
            });
        }
        let stage = Stage::load(&find(&self.stage.path)?)?;
        changes.extend(content::changes(&stage.definition, &self.stage.files, &content::stage_fingerprint(&stage)));
        let lifebar =
            options.fight.as_ref().map_or_else(|| find(&self.lifebar.path), |path| Ok(Place::on_disk(path)))?;
        let common = Common::load(&lifebar, &GameFolder::default())?;
        changes.extend(content::changes(&lifebar, &self.lifebar.files, &content::lifebar_fingerprint(&common)));
        changes.sort();
        changes.dedup();
        let Self { seed, match_number, take_turns, .. } = *self;
        let home = if self.right_is_home { Side::Right } else { Side::Left };
        let plain = Setup::new(entrants, Arc::new(stage), Arc::new(common), self.rules.clone(), seed);
        Ok((Setup { take_turns, match_number, home, ..plain }, changes))
    }
}
