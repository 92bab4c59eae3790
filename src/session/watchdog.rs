//! Ends a match that never would, where nobody is there to give up.

use super::game::MOST_ROUNDS;
use super::verdict::{Forfeit, Verdict};
use crate::fight::Fight;
use crate::fight::round::Phase;
use crate::script::words::Assertion;

/// A minute.
const LONGEST_STANDSTILL: u32 = 3600;
/// Ten minutes on top of the clock's own time.
const LONGEST_OVERTIME: u32 = 36_000;
/// Draws that bring neither side nearer to winning. A lifebar may allow any number of them.
const MOST_DRAWS: usize = 100;
/// The most that a match can have if it takes `MOST_ROUNDS` to win. A lifebar may ask for more.
const LAST_ROUND: usize = 2 * MOST_ROUNDS as usize + MOST_DRAWS;

/// Counts ticks, never seconds, so that every machine gives up at the same point.
#[derive(Clone, Copy, Debug, Default)]
pub struct Watchdog {
    /// The round, its phase, its clock and the players' life.
    progress: (i32, Phase, Option<i32>, [i32; 4]),
    still_ticks: u32,
    round_ticks: u32,
    has_given_up: bool,
}

impl Watchdog {
    /// Call it after every tick.
    pub fn follow(&mut self, fight: &Fight) {
        let (world, rules) = (&fight.world, &fight.setup.rules);
        let life = std::array::from_fn(|slot| world.actors[slot].life);
        let progress = (world.round.number, world.round.phase, world.round.clock, life);
        let is_new_round = progress.0 != self.progress.0;
        self.round_ticks = if is_new_round { 0 } else { self.round_ticks.saturating_add(1) };
        self.still_ticks = if progress == self.progress { self.still_ticks + 1 } else { 0 };
        self.progress = progress;
        let clock = rules.time.unwrap_or(0).saturating_mul(rules.timing.ticks_per_count as u32);
        self.has_given_up = self.still_ticks > LONGEST_STANDSTILL
            || self.round_ticks > clock.saturating_add(LONGEST_OVERTIME)
            || is_new_round && too_many_rounds(fight).is_some();
    }

    pub fn has_given_up(&self) -> bool {
        self.has_given_up
    }

    /// Of a match that is over, or that it has given up on.
    pub fn verdict(&self, fight: &Fight) -> Verdict {
        if fight.is_over() || !self.has_given_up {
            Verdict::of(fight)
        } else {
            Verdict::forfeited(fight, too_many_rounds(fight).unwrap_or_else(|| blame(fight)))
        }
    }
}

fn blame(fight: &Fight) -> Forfeit {
    let world = &fight.world;
    let is_intro = world.round.phase == Phase::Intro;
    let (mut blamed, mut reasons) = ([false; 2], Vec::new());
    for (slot, actor) in world.each() {
        let asserts = |flag| actor.this_tick.assertions.has(flag);
        let deed = match () {
            _ if is_intro && asserts(Assertion::Intro) => "never ends its intro",
            _ if world.pauses.active().is_some_and(|pause| pause.owner.slot == slot) => "pauses the round for ever",
            _ if !is_intro && asserts(Assertion::TimerFreeze) => "stops the clock for ever",
            _ => continue,
        };
        if !std::mem::replace(&mut blamed[actor.side], true) {
            reasons.push(format!(
                "{} {deed}, in state {}",
                fight.setup.character(actor.entrant).name(),
                actor.state.number
            ));
        }
    }
    let reason = if reasons.is_empty() { "nobody can end the round".into() } else { reasons.join("; ") };
    Forfeit { blamed, reason }
}

/// Why no further round is worth playing.
fn too_many_rounds(fight: &Fight) -> Option<Forfeit> {
    let results = &fight.world.round.results;
    let draws = results.iter().filter(|result| result.winner.is_none()).count();
    let reason = match draws.min(fight.setup.rules.max_draws as usize) {
        MOST_DRAWS.. => format!("{MOST_DRAWS} rounds were drawn, which is the limit"),
        _ if results.len() >= LAST_ROUND => format!("{LAST_ROUND} rounds were played, which is the limit"),
        _ => return None,
    };
    Some(Forfeit { blamed: [false; 2], reason })
}
