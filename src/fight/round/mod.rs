//! A round's phase, clock and result. `course` moves it on.

mod course;
mod start;
mod survivors;

use super::world::reusing_clone;
use super::world::slot::Side;
use crate::format::lifebar::WinKind;
use crate::script::rules::Rules;

reusing_clone! {
    #[derive(Debug, Default, PartialEq)]
    pub struct Round {
        /// From 1.
        pub number: i32,
        pub phase: Phase,
        /// The ticks of this phase that have run, counting this one.
        pub phase_ticks: i32,
        /// Likewise for this `RoundState`.
        pub state_ticks: i32,
        /// Ticks left on the clock, if there is one.
        pub clock: Option<i32>,
        pub result: Option<RoundResult>,
        /// How it stands for the triggers, which know of a K.O. before the round ends (`rounds/noko-and-the-result`).
        pub standing: Option<RoundResult>,
        /// Every round's result so far, this one's included.
        pub results: Vec<RoundResult>,
        /// The rounds that each team has won.
        pub wins: [u32; 2],
        /// Whether this round's result ends the match.
        is_last: bool,
        /// The ticks since the K.O. that have run, and those skipped since the last of them.
        slow_motion: Option<[i32; 2]>,
        /// Ticks since a button cut the intro short.
        skip_ticks: Option<i32>,
        /// Ticks of the fade-out that ends the round.
        pub fade_ticks: i32,
        /// Whether RoundNotOver has been asserted since everyone settled.
        was_held: bool,
        /// Whether a button has cut the win poses short.
        is_skipped: bool,
        /// The ticks of `RoundState` 2 so far, and the share of its life that each team began with.
        fought_ticks: i32,
        starting_health: [f32; 2],
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    #[default]
    FadeIn,
    Intro,
    /// "Round 1".
    RoundCall,
    /// "Fight!", before the players have control.
    FightCall,
    Fighting,
    /// After the K.O. or the time over, until everyone has settled.
    Decided,
    /// Without control, before the win poses.
    Settled,
    WinPoses,
    MatchFinished,
    /// No round at all: a team stands alone, behind the continue, win or results screen.
    Bow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RoundResult {
    /// The winning side, unless it is a draw.
    pub winner: Option<Side>,
    pub ending: Ending,
    /// For the win icon.
    pub kind: WinKind,
    pub is_perfect: bool,
    /// The life left to each team, summed.
    pub life: [i32; 2],
    /// The tick on which it was decided.
    pub tick: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    KnockOut,
    Time,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Announcement {
    Round(i32),
    Fight,
    Decided(RoundResult),
    WinPoses,
}

/// The ticks for which the screen closes when a button cuts the intro short.
const SKIP_TICKS: i32 = 12;
/// The part of the fade-out before the screen darkens.
const BRIGHT_TICKS: i32 = 5;
const FADE_IN_TICKS: i32 = 16;
const FADE_OUT_TICKS: i32 = 19;

impl Round {
    pub fn begin(&mut self, rules: &Rules) {
        self.number += 1;
        (self.phase, self.phase_ticks, self.state_ticks, self.fade_ticks) = (Phase::FadeIn, 0, 0, 0);
        (self.result, self.standing, self.slow_motion, self.skip_ticks) = (None, None, None, None);
        (self.was_held, self.is_skipped) = (false, false);
        self.clock =
            rules.time.map(|count| (count.min(99_999) as i32 + 1).saturating_mul(rules.timing.ticks_per_count) - 1);
    }

    /// `RoundState`.
    pub fn state(&self) -> i32 {
        match self.phase {
            Phase::FadeIn | Phase::Bow => 0,
            Phase::Intro | Phase::RoundCall => 1,
            Phase::FightCall | Phase::Fighting => 2,
            Phase::Decided => 3,
            Phase::Settled | Phase::WinPoses | Phase::MatchFinished => 4,
        }
    }

    /// The number that the clock shows.
    pub fn count(&self, rules: &Rules) -> Option<i32> {
        self.clock.map(|ticks| ticks / rules.timing.ticks_per_count.max(1))
    }

    /// Whether no more than the round's first tick has run.
    pub fn is_starting(&self) -> bool {
        self.phase == Phase::FadeIn && self.phase_ticks <= 1
    }

    /// The tick after that, on which the camera first moves.
    pub fn has_just_started(&self) -> bool {
        self.phase == Phase::FadeIn && self.phase_ticks == 2
    }

    /// The results that have a win icon by now.
    pub fn shown_results(&self) -> &[RoundResult] {
        &self.results[..self.results.len() - usize::from(self.result.is_some() && self.phase < Phase::WinPoses)]
    }

    /// How far the screen has faded to black, from 0 to 1.
    pub fn darkness(&self) -> f32 {
        let darkness = match self.phase {
            Phase::FadeIn => 1.0 - (self.phase_ticks - 2) as f32 / FADE_IN_TICKS as f32,
            Phase::Settled | Phase::WinPoses => (self.fade_ticks - BRIGHT_TICKS) as f32 / FADE_IN_TICKS as f32,

            _ => 0.0,
        };
        darkness.clamp(0.0, 1.0)
    }

    /// After a button has cut the intro short: the ticks until the shutter is closed, or since it was.
    pub fn shutter(&self) -> Option<i32> {
        let closing = (SKIP_TICKS - self.skip_ticks?) * if self.number > 1 { 2 } else { 1 };
        match self.state() {
            0 | 1 => Some(closing),
            2 => Some(self.state_ticks),
            _ => None,
        }
    }

    /// `MatchOver`, which waits out `over.hittime`.
    pub fn is_match_over(&self, rules: &Rules) -> bool {
        self.is_last && (self.phase > Phase::Decided || self.phase_ticks >= rules.timing.over_hit)
    }

    pub fn is_match_finished(&self) -> bool {
        self.phase == Phase::MatchFinished
    }

    /// The side that has won more rounds.
    pub fn leader(&self) -> Option<Side> {
        Side::with_more(self.wins)
    }

    /// After a K.O. the keys go on working for a while, but not after time over (`rounds/input-after-*`).
    pub fn takes_input(&self, rules: &Rules) -> bool {
        let is_knock_out = self.result.is_some_and(|result| result.ending == Ending::KnockOut);
        self.phase < Phase::Decided
            || self.phase == Phase::Decided && is_knock_out && self.phase_ticks <= rules.timing.over_wait
    }

    /// The winners have their keys back for their win poses (`commands/random-rounds`).
    pub fn is_posing(&self, side: Side) -> bool {
        self.phase == Phase::WinPoses && self.result.is_some_and(|result| result.winner == Some(side))
    }

    pub fn allows_damage(&self, rules: &Rules) -> bool {
        self.phase != Phase::Decided || self.phase_ticks < rules.timing.over_hit
    }

    fn enter(&mut self, phase: Phase) {
        let state = self.state();
        (self.phase, self.phase_ticks) = (phase, 1);
        if self.state() != state {
            self.state_ticks = 1;
        }
    }

    /// After a K.O. the actors run on a sixth of the ticks, and then on more and more (`rounds/slow-motion-ticks`).
    fn skips_tick(&mut self, duration: i32) -> bool {
        let Some([ran, skipped]) = &mut self.slow_motion else { return false };
        // Each speed runs so many ticks and then skips so many, and lasts until this tick of the slow motion.
        let speeds =
            [(1, 5, 5), (1, 2, duration / 2), (1, 1, duration * 7 / 10), (2, 1, duration * 9 / 10), (4, 1, duration)];
        let Some(speed) = speeds.iter().position(|&(_, _, end)| *ran < end.min(duration)) else { return false };
        let ((runs, skips, _), step) =
            (speeds[speed], *ran - speed.checked_sub(1).map_or(0, |earlier| speeds[earlier].2));
        let gap = if step == 0 {
            skips - 1
        } else if step % runs == 0 {
            skips
        } else {
            0
        };
        let skips = *skipped < gap;
        (*ran, *skipped) = if skips { (*ran, *skipped + 1) } else { (ran.saturating_add(1), 0) };
        skips
    }
}
