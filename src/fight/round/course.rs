//! The course of a round: intro, fight, K.O. or time over, win poses, and on to the next.

use super::{Announcement, Ending, FADE_OUT_TICKS, Phase, RoundResult, SKIP_TICKS};
use crate::fight::actor::Actor;
use crate::fight::event::Event;
use crate::fight::machine::common_states::{DEFEATED, DRAW, LOSE, STAND, WIN};
use crate::fight::tick::Tick;
use crate::fight::world::slot::{PLAYER_SLOTS, Side, Slot};
use crate::format::cmd::Keys;
use crate::format::lifebar::WinKind;

use crate::script::words::{Assertion, MoveType, StateType, TeamMode};

/// The ticks from the end of the intros to the "Round 1" message.
const ROUND_CALL_DELAY: i32 = 10;
/// From there to "Fight", whatever times and animations the lifebar gives the two messages.
const ROUND_CALL_TICKS: i32 = 60;
/// A button still skips this many ticks after Intro was last asserted (`rounds/intro-skip-after-the-intro`).
const LAST_SKIP_TICK: i32 = 3;
/// Nobody is waited for longer than this.
const LONGEST_SETTLING: i32 = 900;

impl Tick<'_> {
    /// Says whether the actors run on this tick.
    pub fn advance_round(&mut self) -> bool {
        let (timing, world) = (&self.setup.rules.timing, &mut *self.world);
        if world.round.phase == Phase::Bow {
            return true;
        }
        if world.round.skips_tick(timing.slow_motion) {
            return false;
        }
        world.round.phase_ticks = world.round.phase_ticks.saturating_add(1);
        world.round.state_ticks = world.round.state_ticks.wrapping_add(1);
        if world.round.state() == 2 {
            world.round.fought_ticks = world.round.state_ticks - 1;
        }
        let ticks = world.round.phase_ticks;
        if world.round.phase <= Phase::RoundCall {
            self.skip_intro();
        }
        match self.world.round.phase {
            Phase::FadeIn if ticks > timing.start_wait => self.world.round.enter(Phase::Intro),
            // `reports/intro-asserted-again-restarts-the-wait`.
            Phase::Intro | Phase::RoundCall if self.world.is_asserted(Assertion::Intro) => {
                self.world.round.enter(Phase::Intro)
            }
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

        let ending = if self.is_knock_out() {
            Some(Ending::KnockOut)
        } else {
            self.world.round.result.map(|result| result.ending)
        };
        self.world.round.standing = ending.map(|ending| self.judge(ending));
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

    pub(super) fn for_each_player(&mut self, each: impl FnMut(&mut Self)) {
        self.for_actors_that(|actor| actor.helper.is_none(), each);
    }

    fn is_person(&self, slot: Slot) -> bool {
        self.setup.entrants[self.world.actors[slot].entrant].ai_level == 0
    }

    /// Whether a person has just pressed a button (`rounds/win-pose-skip-*`).
    fn is_skip_pressed(&self) -> bool {
        [Slot::P1, Slot::P2].into_iter().any(|slot| {
            self.is_person(slot) && self.world.readers.0[slot].has_just_pressed(Keys::BUTTONS.difference(Keys::START))
        })
    }

    fn skip_intro(&mut self) {
        let round = &self.world.round;
        // `rounds/intro-skip-as-a-later-round-starts`.
        let deaf_ticks = if round.number > 1 { 3 } else { 1 };
        let may_skip = round.phase == Phase::FadeIn && round.phase_ticks > deaf_ticks
            || round.phase == Phase::Intro && round.phase_ticks <= LAST_SKIP_TICK;
        let is_pressed = may_skip && self.is_skip_pressed();
        // It is twice as quick after the first round (`rounds/intro-skip-in-a-later-round`).
        let start = if round.number > 1 { SKIP_TICKS / 2 } else { 0 };
        let ticks = round.skip_ticks.map(|ticks| ticks + 1).or(is_pressed.then_some(start));
        self.world.round.skip_ticks = ticks;
        if ticks.is_some_and(|ticks| ticks >= SKIP_TICKS) {
            self.clear_stage();
            self.for_each_player(|tick| {
                tick.place_at_start();
                tick.enter_own_state(tick.me(), STAND);
            });
            self.announce(Phase::FightCall, Announcement::Fight);
            (self.world.round.phase_ticks, self.world.round.state_ticks) = (0, 0);
        }
    }

    fn give_control(&mut self) {
        self.world.round.enter(Phase::Fighting);
        self.run_clock();
        self.for_each_player(|tick| {
            // `reports/knocked-out-before-the-round`.
            if !tick.actor().alive {
                return;
            }
            tick.actor_mut().ctrl = true;
            if tick.actor().state.number != STAND {
                tick.enter_own_state(tick.me(), STAND);
            }
        });
    }

    /// It runs from the tick that gives control (`rounds/timerfreeze-and-*`).
    fn run_clock(&mut self) {
        let world = &mut *self.world;
        let is_frozen = world.is_asserted(Assertion::TimerFreeze) || world.pauses.current.is_some();
        if let Some(clock) = world.round.clock.as_mut().filter(|_| !is_frozen) {
            *clock -= 1;
        }
    }

    fn referee(&mut self) {
        self.run_clock();
        // `rounds/noko-after-a-knock-out`.
        if self.is_knock_out() && !self.world.is_asserted(Assertion::NoKo) {
            // `reports/nokoslow-for-one-tick`.
            self.world.round.slow_motion = (!self.world.is_asserted(Assertion::NoKoSlow)).then_some([0, 0]);
            self.world.round.enter(Phase::Decided);
            self.decide(Ending::KnockOut);
        } else if self.world.round.clock.is_some_and(|clock| clock <= 0) {
            self.world.round.enter(Phase::Decided);
        }
    }

    fn is_knock_out(&self) -> bool {
        let has_anyone_fallen = self.world.actors[..PLAYER_SLOTS].iter().any(|player| !player.alive);
        has_anyone_fallen && (self.is_defeated(Side::Left) || self.is_defeated(Side::Right))
    }

    fn is_defeated(&self, side: Side) -> bool {
        let counts = |&slot: &Slot| {
            !self.setup.rules.loses_with_leader || self.is_person(slot) || !self.is_person(side.leader())
        };
        self.world.players(side).filter(counts).all(|slot| !self.world.actors[slot].alive)
    }

    fn judge(&self, ending: Ending) -> RoundResult {
        let world = &*self.world;
        let team = |side| world.players(side).map(|slot| &world.actors[slot]);
        let health = Side::BOTH.map(|side| match ending {
            Ending::KnockOut => f32::from(!self.is_defeated(side)),
            Ending::Time => world.health(side),
        });
        let winner = Side::with_more(health);
        let is_perfect = winner.is_some_and(|side| team(side).all(|actor| actor.life == actor.life_max));
        let life = Side::BOTH.map(|side| team(side).fold(0, |sum: i32, actor| sum.saturating_add(actor.life)));
        let kind = if ending == Ending::Time {
            WinKind::Time
        } else {
            world.show.knock_out_kind(winner.map_or(Side::Left, Side::other))
        };
        RoundResult { winner, ending, kind, is_perfect, life, tick: world.time }
    }

    fn decide(&mut self, ending: Ending) {
        let result = self.judge(ending);
        self.score(result);
        self.report(|_| Event::Announced(Announcement::Decided(result)));
    }

    fn score(&mut self, result: RoundResult) {
        let (setup, round) = (self.setup, &mut self.world.round);
        if round.result.replace(result).is_some() {
            round.results.pop();
        }
        round.results.push(result);
        let draws = round.results.iter().filter(|result| result.winner.is_none()).count() as u32;
        round.is_last = false;
        for side in Side::BOTH {
            let won = round.results.iter().filter(|result| result.winner == Some(side)).count() as u32;
            round.wins[side] = won + draws.saturating_sub(setup.rules.max_draws);
            let needed = match setup.team_mode(side.other()) {
                TeamMode::Turns => Some(setup.team(side.other()).count() as u32),
                _ => setup.rules.rounds_to_win,
            };
            round.is_last |= needed.is_some_and(|needed| round.wins[side] >= needed);
        }
    }

    fn wait_until_settled(&mut self) {
        // A blow that lands in the first ticks can still change the result (`rounds/life-lost-after-*`).
        let ending = if self.is_knock_out() { Ending::KnockOut } else { Ending::Time };
        if self.world.round.result.is_none_or(|result| result.winner != self.judge(ending).winner) {
            self.decide(ending);
        }
        let has_settled = |actor: &Actor| match actor.alive {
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
                // `reports/time-over-in-a-custom-state`.
                tick.enter_state(winner.map_or(DRAW, |side| if side == actor.side { WIN } else { LOSE }));
            }
        });
    }

    fn fade_out(&mut self) -> bool {
        let (timing, is_held) = (&self.setup.rules.timing, self.world.is_asserted(Assertion::RoundNotOver));
        let is_skipped =
            self.world.round.phase == Phase::WinPoses && self.world.round.phase_ticks > 1 && self.is_skip_pressed();
        let round = &mut self.world.round;
        round.is_skipped |= is_skipped;
        let is_due = round.state_ticks > timing.over - FADE_OUT_TICKS + 1;
        // The fade begins when RoundNotOver ends, whether that is early or late (`rounds/round-not-over-*`).
        if is_held && round.phase_ticks <= LONGEST_SETTLING && !round.is_skipped {
            (round.fade_ticks, round.was_held) = (0, true);
        } else {
            // The press was on the tick before, and the fade began then.
            round.fade_ticks = round.fade_ticks.max(is_skipped.into());
            round.fade_ticks += i32::from(round.fade_ticks > 0 || is_due || round.was_held);
        }
        if round.fade_ticks < FADE_OUT_TICKS.min(timing.over + 1) {
            return true;
        }
        if round.is_last {
            round.enter(Phase::MatchFinished);
        } else {
            self.start_round();
        }
        false
    }
}
