//! One line of a results file. It stands alone: it has all that is needed to play its match again.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::field::Loaded;
use crate::cpu::MAX_LEVEL;
use crate::fight::Inputs;
use crate::fight::world::setup::Setup;
use crate::fight::world::slot::Side;
use crate::format::problem::LoadError;
use crate::script::character::Character;
use crate::script::stage::Stage;
use crate::session::bout::Bout;
use crate::session::content::{self, Fingerprint};
use crate::session::game::{self, Game, GameOptions};
use crate::session::replay::{self, Recorder, Replay};
use crate::session::stored::Header;
use crate::session::verdict::Verdict;

pub const FORMAT: &str = "statedef result";
/// Every later release must read version 1.
pub const VERSION: u32 = 1;
/// How much longer than it was recorded a match is played again for: twenty minutes.
const LONGEST_OVERRUN: u32 = 72_000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    #[serde(flatten)]
    header: Header,
    p1: String,
    p2: String,
    /// Which of this pair's games it is, from 1.
    pub game: u32,
    seed: u32,
    #[serde(flatten)]
    pub verdict: Verdict,
    pub content: [Content; 2],
    pub terms: Terms,
}

/// A character's DEF and a checksum of its files. Both are empty if it does not load.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Content {
    path: String,
    pub checksum: String,
}

/// What all matches of a tournament share.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Terms {
    ai: [i32; 2],
    rounds: Option<u32>,
    time: Option<u32>,
    /// Each match's seed follows from this one.
    seed: u32,
    stage: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    game: Option<PathBuf>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    motif: Option<PathBuf>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    fight: Option<PathBuf>,
    /// Of the rules, the stage and the lifebar.
    checksum: String,
}

impl Terms {
    pub fn new(game: &Game, options: &GameOptions, stage: &Stage, ai: [i32; 2], seed: u32) -> Self {
        let root = options.game.clone().unwrap_or_default();
        let has_data = game.folder.root.as_ref().is_some_and(|root| root.find("data").is_some());
        Self {
            ai,
            rounds: game.rules.rounds_to_win,
            time: game.rules.time,
            seed,
            stage: content::address(&stage.definition, None),
            game: has_data.then(|| content::absolute(&root)),
            motif: options.motif.clone(),
            fight: options.fight.as_deref().map(content::absolute),
            checksum: terms_checksum(game, stage),
        }
    }

    /// Paths may differ, as they do from machine to machine.
    pub fn agree_with(&self, other: &Self) -> bool {
        (self.ai, self.seed, &self.checksum) == (other.ai, other.seed, &other.checksum)
    }

    /// By name, so that it stays the same when the roster grows.
    pub(super) fn seed_of(&self, names: [&str; 2], game: u32) -> u32 {
        let (one, other, game) = key(names, game);
        crc32fast::hash(format!("{}\n{one}\n{other}\n{game}", self.seed).as_bytes()) % 1_000_000_000
    }

    pub(super) fn setup(&self, game: &Game, characters: [Arc<Character>; 2], stage: Arc<Stage>, seed: u32) -> Setup {
        let mut entrants = Vec::new();
        for (side, character) in Side::BOTH.into_iter().zip(characters) {
            game::enter(&mut entrants, character, side, self.ai[side].clamp(0, MAX_LEVEL));
        }
        game.setup(entrants, stage, seed)
    }
}

fn terms_checksum(game: &Game, stage: &Stage) -> String {
    let mut files = content::lifebar_fingerprint(&game.common);
    files.append(&mut content::stage_fingerprint(stage));
    // Only what differs from the stock rules counts, so that a release may add a rule.
    let [own, stock] = [&game.rules, &Default::default()].map(|rules| serde_json::json!(rules));
    let changed = own.as_object().into_iter().flatten().filter(|&(name, value)| stock[name] != *value);
    files.extend(changed.map(|(name, value)| (name.clone(), value.to_string())));
    fold(&files)
}

fn fold(files: &Fingerprint) -> String {
    format!("{:08x}", crc32fast::hash(serde_json::json!(files).to_string().as_bytes()))
}

pub(super) fn content(loaded: &Loaded) -> Content {
    let Ok(character) = loaded else { return Content::default() };
    let checksum = fold(&content::character_fingerprint(character));
    Content { path: content::address(&character.definition, None), checksum }
}

/// What tells one match of a tournament from the others. Its order is the order of play.
pub fn key([left, right]: [&str; 2], game: u32) -> (&str, &str, u32) {
    (left.min(right), left.max(right), game)
}

impl Record {
    pub(super) fn new(
        names: [&str; 2],
        game: u32,
        seed: u32,
        verdict: Verdict,
        content: [Content; 2],
        terms: Terms,
    ) -> Self {
        let [p1, p2] = names.map(str::to_owned);
        Self { header: Header::new(FORMAT, VERSION), p1, p2, game, seed, verdict, content, terms }
    }

    pub fn names(&self) -> [&str; 2] {
        [&self.p1, &self.p2]
    }

    pub fn key(&self) -> (&str, &str, u32) {
        key(self.names(), self.game)
    }

    /// Plays the match again. `options` say where the content is now, and `file` is where this was read from.
    pub fn replay(&self, file: &Path, options: &GameOptions) -> Result<Replay, LoadError> {
        if self.content.iter().any(|content| content.path.is_empty()) {
            let reason = self.verdict.forfeit.as_deref().unwrap_or_default();
            return Err(LoadError::in_file(file.display(), format!("that match was never played: {reason}")));
        }
        replay::check_length(self.verdict.ticks as usize, file)?;
        let terms = &self.terms;
        let options = GameOptions {
            game: options.game.clone().or(terms.game.clone().filter(|root| root.exists())),
            motif: options.motif.clone().or(terms.motif.clone()),
            fight: options.fight.clone().or(terms.fight.clone()),
        };
        let mut game = if terms.game.is_some() || options.game.is_some() {
            Game::open(&options)
        } else {
            Game::bundled(&options)
        }?;
        (game.rules.rounds_to_win, game.rules.time) =
            (Some(terms.rounds.unwrap_or(1).min(game::MOST_ROUNDS)), terms.time);
        let root = options.game.unwrap_or_default();
        let find = |address: &str| content::find(address, file.parent().unwrap_or(file), &root);
        let stage = Arc::new(Stage::load(&find(&terms.stage)?)?);
        let [left, right] = self.content.each_ref().map(|own| game.character_at(&find(&own.path)?));

        let mut changes = Vec::new();
        for ((name, then), now) in self.names().into_iter().zip(&self.content).zip([&left, &right]) {
            changes.extend((content(now).checksum != then.checksum).then(|| format!("{name} has changed since")));
        }
        if terms_checksum(&game, &stage) != terms.checksum {
            changes.push("the stage, the lifebar or the rules have changed since".into());
        }
        let mut bout = Bout::new(terms.setup(&game, [left?, right?], stage, self.seed));
        let mut recorder = Recorder::default();
        while !bout.is_over() && bout.fight.world.time as u32 <= self.verdict.ticks + LONGEST_OVERRUN {
            let inputs = bout.step(Inputs::default(), None);
            recorder.record(&bout.fight, &inputs);
            bout.watch();
        }
        if !bout.is_over() || bout.verdict() != self.verdict {
            changes.push("the match no longer ends as it did in the tournament".into());
        }
        let mut replay = recorder.into_replay(bout.fight.setup);
        replay.changes = changes;
        Ok(replay)
    }
}
