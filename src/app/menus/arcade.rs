//! An arcade run: one rival after another, each a little stronger.

use std::path::PathBuf;

use super::gallery::load_fighter;
use super::plan::Plan;
use super::select::Pick;
use super::splash::Splash;
use super::stages::any_stage;
use crate::app::{Purpose, Shell};
use crate::audio::Music;
use crate::cpu::MAX_LEVEL;
use crate::fight::world::setup::Setup;
use crate::format::problem::LoadError;
use crate::report::terminal;
use crate::session::game::{Game, fresh_seed};
use crate::session::roster::{Fighter, Roster};

/// The length of a run that the roster does not set. A small roster comes round again.
const BATTLES: std::ops::RangeInclusive<usize> = 4..=7;
/// The last rival is this many CPU levels above the first.
const LEVELS_GAINED: usize = 2;

#[derive(Clone)]
pub struct Ladder {
    plan: Plan,
    own: Vec<Pick>,
    rivals: Vec<Fighter>,
    stages: Vec<PathBuf>,
    /// The battles won.
    pub won: usize,
    pub continues: u32,
}

impl Ladder {
    pub fn new(plan: Plan, own: Vec<Pick>, roster: &Roster) -> Self {
        let mut rivals = rivals(roster);
        // Nobody wants to begin against themselves.
        let is_own = |rival: &Fighter| own.iter().any(|pick| rival.name == pick.likeness.character.definition.stem());
        if rivals.len() > 1 && is_own(&rivals[0]) && rivals.iter().all(|rival| rival.order == rivals[0].order) {
            rivals.rotate_left(1);
        }
        Self { plan, own, rivals, stages: roster.stages.clone(), won: 0, continues: 0 }
    }

    pub fn is_complete(&self) -> bool {
        self.won >= self.rivals.len()
    }

    /// What the roster plays in place of the stage's music.
    pub fn music(&self, game: &Game) -> Option<Music> {
        game.folder.root.as_ref()?.find(self.rivals.get(self.won)?.music.as_ref()?).map(Music::new)
    }

    /// The next battle. A rival who cannot be loaded is stood in for by the next who can.
    pub fn battle(&self, shell: &Shell) -> Result<Splash, LoadError> {
        let (game, count) = (&shell.game, self.rivals.len());
        let in_turn = self.rivals.iter().cycle().skip(self.won).take(count);
        let loaded =
            in_turn.filter_map(|rival| load_fighter(game, rival).inspect_err(|error| terminal::warn(error)).ok());
        let mut picks = [self.own.clone(), Vec::new()];
        for likeness in
            loaded.chain(self.own.iter().map(|pick| pick.likeness.clone()).cycle()).take(self.plan.teams[1].size())
        {
            let pick = Pick::distinct(likeness, picks.iter().flatten());
            picks[1].push(pick);
        }
        let home = self.rivals.get(self.won).and_then(|rival| rival.stage.as_ref());
        let stage = any_stage(home.map_or(&self.stages, std::slice::from_ref), game)?;
        let gained = LEVELS_GAINED * self.won / (count.max(2) - 1);
        let level = (shell.settings.cpu_level + gained as u32).min(MAX_LEVEL as u32);
        let setup = Setup { match_number: self.won as i32 + 1, ..self.plan.setup(&picks, stage, level, shell) };
        let heading =
            if self.won + 1 >= count { "FINAL BATTLE".into() } else { format!("BATTLE {} OF {count}", self.won + 1) };
        Ok(Splash::new(setup, Purpose::Arcade(self.clone()), &picks, heading))
    }
}

fn rivals(roster: &Roster) -> Vec<Fighter> {
    let mut all: Vec<_> = roster.fighters().filter(|fighter| fighter.order > 0).collect();
    all.sort_by_cached_key(|_| fresh_seed());
    let of_order = |(order, &count): (i32, &u32)| all.iter().filter(move |own| own.order == order).take(count as usize);
    let mut run: Vec<_> = (1..).zip(&roster.arcade_matches).flat_map(of_order).collect();
    if run.is_empty() {
        run = all.iter().cycle().take(all.len().clamp(*BATTLES.start(), *BATTLES.end())).collect();
        run.sort_by_key(|fighter| fighter.order);
    }
    run.into_iter().map(|&fighter| fighter.clone()).collect()
}
