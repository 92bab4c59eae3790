//! A screen case: a whole game from its first frame, with scripted keys and with fights that are settled in advance.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::{Call, Director, Engagement, Parting, Presses, Purpose};
use crate::fight::world::slot::Side;
use crate::fight::{Fight, Inputs};
use crate::format::cmd::Keys;
use crate::format::document::Document;
use crate::format::problem::LoadError;
use crate::format::runs::Runs;
use crate::format::text::Text;
use crate::render::Canvas;
use crate::script::character::GAME_WIDTH;
use crate::session::game::{Game, GameOptions};
use crate::session::roster::{Cell, Roster};

/// About five hours.
const MAX_FRAMES: u32 = 1_000_000;
/// Of one round, which a character can draw out but hardly this far.
const MAX_ROUND_TICKS: i32 = 36_000;

#[derive(Deserialize)]
pub struct ScreenCase {
    /// Relative to the case file.
    game: PathBuf,
    motif: Option<PathBuf>,
    /// In place of the motif's `select.def`.
    select: Option<String>,
    #[serde(default = "usual_size")]
    pub size: [usize; 2],
    #[serde(default)]
    inputs: Script,
    #[serde(default)]
    p2_inputs: Script,
    /// The side that wins each round, through all the fights.
    #[serde(default)]
    winners: Vec<usize>,
}

fn usual_size() -> [usize; 2] {
    [320, 240]
}

/// A player's keys, and whether Esc is held.
#[derive(Default, Deserialize)]
#[serde(try_from = "String")]
struct Script(Runs<(Keys, bool)>);

impl TryFrom<String> for Script {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let add = |(keys, escape): (Keys, bool), word: &str| match word.as_bytes() {
            b"esc" => Some((keys, true)),
            b"enter" => Some((keys, escape)),
            [letter] => Some((keys | Keys::from_letter(*letter)?, escape)),
            _ => None,
        };
        let refusal = |run| {
            format!(
                "`{run}` is not KEYS*FRAMES, where the keys are `-` or some of U D L R a b c x y z s esc enter joined by `+`"
            )
        };
        Runs::parse(&text, add).map(Self).map_err(refusal)
    }
}

impl ScreenCase {
    /// `None` for a document without `game`, which may be the case of a fight.
    pub fn parse(document: &Document) -> Result<Option<Self>, LoadError> {
        document.parse::<toml::Table>()?.contains_key("game").then(|| document.parse()).transpose()
    }

    /// Plays up to a frame, which can then be drawn.
    pub fn play(&self, path: &Path, last: u32) -> Result<Director, LoadError> {
        let failure = |message: String| LoadError::in_file(path.display(), message);
        if last > MAX_FRAMES {
            return Err(failure(format!("frame {last} is past the limit of {MAX_FRAMES} frames")));
        }
        let (mut director, mut winners) = (self.start(path.parent().unwrap_or(path))?, self.winners.iter().copied());
        for frame in 0..=last {
            while let Some(call) = director.tick(self.presses(frame)) {
                let Call::Fight(engagement) = call else {
                    return Err(failure(format!("the game leaves its screens on frame {frame}")));
                };
                let fight = settle(*engagement, &mut winners)
                    .map_err(|why| failure(format!("in the fight before frame {frame}, {why}")))?;
                director.resume(Parting::Fought(fight.into()));
            }
            director.props.sounds.clear();
        }
        Ok(director)
    }

    fn start(&self, folder: &Path) -> Result<Director, LoadError> {
        let root = folder.join(&self.game);
        // The case stands for mugen.cfg.
        let motif = self.motif.clone().or(root.join("data/system.def").exists().then(|| "data/system.def".into()));
        let mut problems = Vec::new();
        let mut game = Game::open_leniently(&GameOptions { game: Some(root), motif, fight: None }, &mut problems)?;
        let [width, height] = self.size.map(|side| side.clamp(1, Canvas::MAX_SIDE) as f64);
        (game.rules.screen_height, game.config.has_random_palettes) = (GAME_WIDTH * height / width, false);
        game.config.fits_stage = false;
        let roster = match &self.select {
            Some(text) => beside(folder, Roster::of_select(&Text::new("select", text.as_str()))),
            None => Roster::of_game(&game)?,
        };
        let mut director = Director::new(game, roster, Purpose::Comparison)?;
        director.props.problems.append(&mut problems);

        Ok(director)
    }

    fn presses(&self, frame: u32) -> Presses {
        let at = |frame: Option<u32>| {
            [&self.inputs, &self.p2_inputs].map(|script| frame.map(|frame| script.0.at(frame)).unwrap_or_default())
        };
        let (now, before) = (at(Some(frame)), at(frame.checked_sub(1)));
        Presses {
            pressed: [0, 1].map(|player| now[player].0 - before[player].0),
            held: now.map(|(keys, _)| keys),
            escape: (0..2).any(|player| now[player].1 && !before[player].1),
        }
    }
}

/// A path that starts with `../` is from the case's folder.
fn beside(folder: &Path, mut roster: Roster) -> Roster {
    let fighters =
        roster.cells.iter_mut().filter_map(|cell| if let Cell::Fighter(fighter) = cell { Some(fighter) } else { None });
    let paths = fighters
        .flat_map(|fighter| [&mut fighter.path].into_iter().chain(&mut fighter.stage))
        .chain(&mut roster.stages);
    paths.filter(|path| path.starts_with("..")).for_each(|path| *path = folder.join(&path));
    roster
}

/// Nobody plays, and each round's loser has no life once `RoundState` is 2.
pub(super) fn settle(
    Engagement { mut setup, .. }: Engagement,
    winners: &mut impl Iterator<Item = usize>,
) -> Result<Fight, &'static str> {
    setup.entrants.iter_mut().for_each(|entrant| entrant.ai_level = 0);
    let (mut fight, mut loser, mut began) = (Fight::new(setup), None, 0);
    while !fight.is_over() {
        let world = &mut fight.world;
        loser = loser.filter(|_| world.round.state() == 2);
        if world.round.state() == 2 && loser.is_none() {
            loser =
                Some(winners.next().and_then(Side::from_number).ok_or("`winners` names no side for a round")?.other());
            began = world.time;
        }
        if world.time - began > MAX_ROUND_TICKS {
            return Err("a round never ends");
        }
        for slot in loser.into_iter().flat_map(|side| [side.leader(), side.leader().partner()]) {
            world.actors[slot].life = 0;
        }
        fight.step(&Inputs::default(), None);
    }
    Ok(fight)
}
