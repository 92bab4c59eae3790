//! What all matches of a tournament share.

use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::field::Team;
use super::pairing::Format;
use crate::cpu::MAX_LEVEL;
use crate::fight::world::setup::Setup;
use crate::fight::world::slot::Side;
use crate::format::def::PALETTE_COUNT;
use crate::script::stage::Stage;
use crate::session::content;
use crate::session::game::{self, Game, GameOptions};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Terms {
    ai: [i32; 2],
    pub rounds: Option<u32>,
    pub time: Option<u32>,
    /// Each match's seed follows from this one.
    seed: u32,
    pub stage: PathBuf,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub game: Option<PathBuf>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub motif: Option<PathBuf>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fight: Option<PathBuf>,
    /// Of the rules, the stage and the lifebar.
    pub checksum: String,
    #[serde(default, skip_serializing_if = "Format::is_round_robin")]
    pub format: Format,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub draw: Option<Draw>,
}

/// What the pairings of a Swiss or a knockout follow from, besides the seed and the results.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Draw {
    /// Of each pairing.
    pub games: u32,
    /// A checksum of their names.
    pub entrants: String,
}

impl Terms {
    pub fn new(game: &Game, options: &GameOptions, stage: &Stage, ai: [i32; 2], seed: u32, format: Format) -> Self {
        let root = content::absolute(&options.game.clone().unwrap_or_default());
        let has_data = game.folder.root.as_ref().is_some_and(|root| root.find("data").is_some());
        Self {
            ai,
            rounds: game.rules.rounds_to_win,
            time: game.rules.time,
            seed,
            stage: content::address(&stage.definition, None).into(),
            motif: options.motif.as_ref().map(|motif| motif.strip_prefix(&root).unwrap_or(motif).into()),
            game: has_data.then_some(root),
            fight: options.fight.as_deref().map(content::absolute),
            checksum: checksum(game, stage),
            format,
            draw: None,
        }
    }

    /// Paths may differ, as they do from machine to machine.
    pub fn agree_with(&self, other: &Self) -> bool {
        let [own, others] =
            [self, other].map(|terms| (terms.ai, terms.seed, &terms.checksum, terms.format, &terms.draw));
        own == others
    }

    /// A number that follows from the seed and these words. Going by names, it stays the same when the roster grows.
    pub fn lot(&self, words: &str) -> u32 {
        crc32fast::hash(format!("{}\n{words}", self.seed).as_bytes())
    }

    pub(super) fn seed_of(&self, round: u32, [one, other]: [&str; 2], game: u32) -> u32 {
        let round = if round > 0 { format!("\n{round}") } else { String::new() };
        self.lot(&format!("{}\n{}\n{game}{round}", one.min(other), one.max(other))) % 1_000_000_000
    }

    pub(super) fn setup(&self, game: &Game, teams: [&Team; 2], stage: Arc<Stage>, seed: u32) -> Setup {
        let mut entrants = Vec::new();
        for (side, team) in Side::BOTH.into_iter().zip(teams) {
            let (handicap, leader) = (team.content.handicap, entrants.len());
            let level = handicap.ai.unwrap_or(self.ai[side]).clamp(0, MAX_LEVEL);
            for member in &team.members {
                game::enter(&mut entrants, member.clone(), side, level);
                // Before its partners choose theirs.
                if let Some(palette) = handicap.palette {
                    entrants[leader].palette = palette.clamp(1, PALETTE_COUNT as i32);
                }
            }
        }
        Setup { take_turns: teams.map(|team| team.content.handicap.turns), ..game.setup(entrants, stage, seed) }
    }
}

pub fn checksum(game: &Game, stage: &Stage) -> String {
    let mut files = content::lifebar_fingerprint(&game.common);
    files.append(&mut content::stage_fingerprint(stage));
    // Only what differs from the stock rules counts, so that a release may add a rule.
    let [own, stock] = [&game.rules, &Default::default()].map(|rules| serde_json::json!(rules));
    let changed = own.as_object().into_iter().flatten().filter(|&(name, value)| stock[name] != *value);
    files.extend(changed.map(|(name, value)| (name.clone(), value.to_string())));
    fold(&files)
}

pub fn fold(parts: &impl Serialize) -> String {
    format!("{:08x}", crc32fast::hash(serde_json::json!(parts).to_string().as_bytes()))
}
