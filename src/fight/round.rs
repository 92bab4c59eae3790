//! The course of a round: intro, fight, K.O. or time over, win poses, and on to the next.

use super::common_states::{DEFEATED, DRAW, LOSE, STAND, WIN};
use super::event::Event;
use super::tick::Tick;
use super::world::reusing_clone;
use crate::format::cmd::Keys;
use crate::format::lifebar::WinKind;
use crate::script::constants::Constant;
use crate::script::rules::Rules;
use crate::script::words::{Assertion, MoveType, StateType, TeamMode};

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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RoundResult {
    /// The winning side, unless it is a draw.
    pub winner: Option<usize>,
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

/// The ticks from the end of the intros to the "Round 1" message.
const ROUND_CALL_DELAY: i32 = 10;
/// From there to "Fight", whatever times and animations the lifebar gives the two messages.
const ROUND_CALL_TICKS: i32 = 60;
/// The ticks for which the screen closes when a button cuts the intro short.
const SKIP_TICKS: i32 = 12;
/// A button still skips this many ticks after Intro was last asserted (`rounds/intro-skip-after-the-intro`).
const LAST_SKIP_TICK: i32 = 3;
/// The last part of the fade-out, in which the screen does darken.
const DARKENING_TICKS: i32 = 14;
const FADE_IN_TICKS: i32 = 16;
const FADE_OUT_TICKS: i32 = 19;
/// Nobody is waited for longer than this.
const LONGEST_SETTLING: i32 = 900;

impl Round {
    pub fn begin(&mut self, rules: &Rules) {
        self.number += 1;
        (self.phase, self.phase_ticks, self.state_ticks, self.fade_ticks) = (Phase::FadeIn, 0, 0, 0);
        (self.result, self.slow_motion, self.skip_ticks) = (None, None, None);
        self.clock =
            rules.time.map(|count| (count.min(99_999) as i32 + 1).saturating_mul(rules.timing.ticks_per_count) - 2);
    }

    /// `RoundState`.
    pub fn state(&self) -> i32 {
        match self.phase {
            Phase::FadeIn => 0,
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
        let darkness = match (self.phase, self.skip_ticks) {
            (Phase::FadeIn | Phase::Intro, Some(ticks)) => ticks as f32 / SKIP_TICKS as f32,
            (Phase::FadeIn, None) => 1.0 - (self.phase_ticks - 2) as f32 / FADE_IN_TICKS as f32,
            (Phase::Settled | Phase::WinPoses, _) => {
                1.0 - (FADE_OUT_TICKS - self.fade_ticks) as f32 / DARKENING_TICKS as f32
            }
            _ => 0.0,
        };
        darkness.clamp(0.0, 1.0)
    }

    /// `MatchOver`, which waits out `over.hittime`.
    pub fn is_match_over(&self, rules: &Rules) -> bool {
        self.is_last && (self.phase > Phase::Decided || self.phase_ticks >= rules.timing.over_hit)
    }

    pub fn is_match_finished(&self) -> bool {
        self.phase == Phase::MatchFinished
    }

    /// The side that has won more rounds.
    pub fn leader(&self) -> Option<usize> {
        (self.wins[0] != self.wins[1]).then_some(usize::from(self.wins[1] > self.wins[0]))
    }

    /// After a K.O. the keys go on working for a while, but not after time over (`rounds/input-after-*`).
    pub fn takes_input(&self, rules: &Rules) -> bool {
        self.phase < Phase::Decided
            || self.phase == Phase::Decided && self.slow_motion.is_some() && self.phase_ticks <= rules.timing.over_wait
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

impl Tick<'_> {
    /// Says whether the actors run on this tick.
    pub fn advance_round(&mut self) -> bool {
        let (timing, world) = (&self.setup.rules.timing, &mut *self.world);
        if !world.is_asserted(Assertion::NoKoSlow) && world.round.skips_tick(timing.slow_motion) {
            return false;
        }
        world.round.phase_ticks = world.round.phase_ticks.saturating_add(1);
        world.round.state_ticks = world.round.state_ticks.wrapping_add(1);
        let ticks = world.round.phase_ticks;
        if world.round.phase <= Phase::RoundCall {
            self.skip_intro();
        }
        match self.world.round.phase {
            Phase::FadeIn if ticks > timing.start_wait => self.world.round.enter(Phase::Intro),
            Phase::Intro if self.world.is_asserted(Assertion::Intro) => self.world.round.phase_ticks = 1,
            Phase::Intro if ticks > ROUND_CALL_DELAY => {
                self.announce(Phase::RoundCall, Announcement::Round(self.world.round.number))
            }
            Phase::RoundCall if ticks > ROUND_CALL_TICKS => {
                // Wherever their intros left them (`camera/start-beyond-the-screen`).
                self.for_each_player(Self::place_at_start);
                self.announce(Phase::FightCall, Announcement::Fight)
            }
            Phase::Fighting => self.referee(),
            Phase::Decided => self.wait_until_settled(),
            _ => {}
        }
        // These follow on the same tick where a lifebar gives them no time.
        let ticks = self.world.round.phase_ticks;
        match self.world.round.phase {
            Phase::FightCall if ticks > timing.control => self.give_control(),
            Phase::Settled if ticks > timing.over_win => self.strike_poses(),
            _ => {}
        }
        !matches!(self.world.round.phase, Phase::Settled | Phase::WinPoses) || self.fade_out()
    }

    fn announce(&mut self, phase: Phase, announcement: Announcement) {
        self.world.round.enter(phase);
        self.report(|_| Event::Announced(announcement));
    }

    fn for_each_player(&mut self, mut each: impl FnMut(&mut Self)) {
        self.for_each_actor(|tick| {
            if tick.actor().helper.is_none() {
                each(tick);
            }
        });
    }

    /// Whether a person has just pressed a button (`rounds/win-pose-skip-*`).
    fn is_skip_pressed(&self) -> bool {
        let is_person = |slot: usize| self.setup.entrants[self.world.actors[slot].entrant].ai_level == 0;
        (0..2).any(|slot| {
            is_person(slot) && self.world.readers.0[slot].has_just_pressed(Keys::BUTTONS.difference(Keys::START))
        })
    }

    fn skip_intro(&mut self) {
        let round = &self.world.round;
        let may_skip = round.phase == Phase::FadeIn && round.phase_ticks > 1
            || round.phase == Phase::Intro
                && round.state_ticks > round.phase_ticks
                && round.phase_ticks <= LAST_SKIP_TICK;
        let is_pressed = may_skip && self.is_skip_pressed();
        // It is twice as quick after the first round (`rounds/intro-skip-in-a-later-round`).
        let start = if round.number > 1 { SKIP_TICKS / 2 } else { 0 };
        let ticks = round.skip_ticks.map(|ticks| ticks + 1).or(is_pressed.then_some(start));
        self.world.round.skip_ticks = ticks;
        if ticks.is_some_and(|ticks| ticks >= SKIP_TICKS) {
            self.clear_stage();
            self.for_each_player(|tick| {
                tick.place_at_start();
                tick.enter_own_state(tick.me, STAND);
            });
            self.announce(Phase::FightCall, Announcement::Fight);
            (self.world.round.phase_ticks, self.world.round.state_ticks) = (0, 0);
        }
    }

    fn give_control(&mut self) {
        self.world.round.enter(Phase::Fighting);
        self.for_each_player(|tick| {
            tick.actor_mut().ctrl = true;
            if tick.actor().state.number != STAND {
                tick.enter_own_state(tick.me, STAND);
            }
        });
    }

    fn referee(&mut self) {
        let world = &mut *self.world;
        let is_frozen = world.is_asserted(Assertion::TimerFreeze) || world.pauses.current.is_some();
        if let Some(clock) = world.round.clock.as_mut().filter(|_| !is_frozen) {
            *clock -= 1;
        }
        if self.is_defeated(0) || self.is_defeated(1) {
            self.world.round.slow_motion = Some([0, 0]);
            self.world.round.enter(Phase::Decided);
            self.decide(Ending::KnockOut);
        } else if self.world.round.clock.is_some_and(|clock| clock <= 0) {
            self.world.round.enter(Phase::Decided);
        }
    }

    fn is_defeated(&self, side: usize) -> bool {
        self.world.players(side).all(|slot| !self.world.actors[slot].alive)
    }

    fn decide(&mut self, ending: Ending) {
        let world = &*self.world;
        let team = |side| world.players(side).map(|slot| &world.actors[slot]);
        let health = [0, 1].map(|side| match ending {
            Ending::KnockOut => f32::from(!self.is_defeated(side)),
            Ending::Time => {
                team(side).map(|actor| actor.life as f32 / actor.life_max as f32).sum::<f32>()
                    / team(side).count() as f32
            }
        });
        let winner = (health[0] != health[1]).then_some(usize::from(health[1] > health[0]));
        let is_perfect = winner.is_some_and(|side| team(side).all(|actor| actor.life == actor.life_max));
        let life = [0, 1].map(|side| team(side).fold(0, |sum: i32, actor| sum.saturating_add(actor.life)));
        let kind = if ending == Ending::Time {
            WinKind::Time
        } else {
            world.show.knock_out_kind(usize::from(winner == Some(0)))
        };
        let result = RoundResult { winner, ending, kind, is_perfect, life, tick: world.time };
        self.score(result);
        self.report(|_| Event::Announced(Announcement::Decided(result)));
    }

    fn score(&mut self, result: RoundResult) {
        let (setup, round) = (self.setup, &mut self.world.round);
        round.result = Some(result);
        round.results.push(result);
        let draws = round.results.iter().filter(|result| result.winner.is_none()).count();
        for side in 0..2 {
            let wins_draw = result.winner.is_none() && draws > setup.rules.max_draws as usize;
            round.wins[side] += u32::from(result.winner == Some(side) || wins_draw);
            let needed = match setup.team_mode(1 - side) {
                TeamMode::Turns => Some(setup.team(1 - side).count() as u32),
                _ => setup.rules.rounds_to_win,
            };
            round.is_last |= needed.is_some_and(|needed| round.wins[side] >= needed);
        }
    }

    fn wait_until_settled(&mut self) {
        if self.world.round.result.is_none() {
            self.decide(Ending::Time);
        }
        let has_settled = |actor: &super::actor::Actor| match actor.alive {
            _ if actor.helper.is_some() => true,
            true => actor.ctrl && actor.state_type == StateType::Standing && actor.move_type != MoveType::Attack,
            false => actor.state.number == DEFEATED,
        };
        let ticks = self.world.round.phase_ticks;
        let is_ready = self.world.each().all(|(_, actor)| has_settled(actor)) || ticks > LONGEST_SETTLING;
        if ticks > self.setup.rules.timing.over_wait && is_ready {
            self.world.round.enter(Phase::Settled);
            self.world.round.slow_motion = None;
            self.for_each_player(|tick| tick.actor_mut().ctrl = false);
        }
    }

    fn strike_poses(&mut self) {
        self.announce(Phase::WinPoses, Announcement::WinPoses);
        let winner = self.world.round.result.and_then(|result| result.winner);
        self.for_each_player(|tick| {
            let actor = tick.actor();
            if actor.alive {
                tick.enter_own_state(tick.me, winner.map_or(DRAW, |side| if side == actor.side { WIN } else { LOSE }));
            }
        });
    }

    fn fade_out(&mut self) -> bool {
        let (timing, is_held) = (&self.setup.rules.timing, self.world.is_asserted(Assertion::RoundNotOver));
        let is_skipped = self.world.round.phase == Phase::WinPoses && self.is_skip_pressed();
        let round = &mut self.world.round;
        let is_due = round.state_ticks > timing.over - FADE_OUT_TICKS + 1;
        let may_end = is_due && (!is_held || round.phase_ticks > LONGEST_SETTLING);
        // The press was on the tick before, and the fade began then.
        round.fade_ticks = round.fade_ticks.max(is_skipped.into());
        round.fade_ticks += i32::from(round.fade_ticks > 0 || may_end);
        if round.fade_ticks < FADE_OUT_TICKS.min(timing.over + 1) {
            return true;
        }
        if round.is_last {
            round.enter(Phase::MatchFinished);
        } else {
            self.for_each_player(|tick| {
                let actor = tick.actor_mut();
                let [ints, floats] =
                    [Constant::IntPersistIndex, Constant::FloatPersistIndex].map(|index| actor.constants.whole(index));
                actor.variables.clear_below(ints, floats);
                actor.rounds_existed += 1;
            });
            self.start_round();
        }
        false
    }
}
