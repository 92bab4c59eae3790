//! Pause and SuperPause.

use crate::fight::actor::{Handle, Turn};
use crate::fight::tick::Tick;
use crate::script::words::MoveType;

/// One of the two kinds of pause.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pause {
    /// Counting this tick, once it has started.
    pub ticks_left: i32,
    pub owner: Handle,
    /// Commands completed in this many last ticks are kept.
    pub command_buffer: i32,
    pub stops_background: bool,
    pub darkens: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PauseKind {
    Pause,
    SuperPause,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pauses {
    /// By kind.
    running: [Pause; 2],
    /// Asked for on this tick, to start on the next.
    requested: [Option<Pause>; 2],
    /// The kind that holds on this tick. A SuperPause suspends a Pause.
    pub current: Option<PauseKind>,
}

impl Pauses {
    pub fn request(&mut self, kind: PauseKind, pause: Pause) {
        self.requested[kind as usize] = Some(pause);
    }

    /// The pause that holds on this tick.
    pub fn active(&self) -> Option<&Pause> {
        self.current.map(|kind| &self.running[kind as usize])
    }
}

/// The ticks through which something still moves, for each kind of pause. Negative is for ever, except for an actor.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MoveTime(pub [i32; 2]);

impl MoveTime {
    /// Whether it is stopped on this tick; if it is not, a paused tick is paid for.
    pub fn spend(&mut self, pause: Option<PauseKind>, is_free: bool) -> bool {
        let Some(left) = pause.map(|kind| &mut self.0[kind as usize]) else { return false };
        let is_stopped = *left <= 0;
        *left -= i32::from(*left > 0 && !is_free);
        is_stopped
    }

    /// Whether an explod or a projectile is stopped at this age. Unlike an actor's, its move time counts every tick
    /// since it was made (`controllers/explod-pause-movetime`), and its first is free (`reports/projectile-made-in-a-pause`).
    pub fn stops(self, pause: Option<PauseKind>, age: i32) -> bool {
        pause.is_some_and(|kind| (0..age).contains(&self.0[kind as usize]))
    }
}

impl Tick<'_> {
    pub fn start_pauses(&mut self) {
        let pauses = &mut self.world.pauses;
        for (running, requested) in pauses.running.iter_mut().zip(&mut pauses.requested) {
            if let Some(pause) = requested.take() {
                *running = pause;
            }
        }
        let kinds = [PauseKind::SuperPause, PauseKind::Pause];
        pauses.current = kinds.into_iter().find(|&kind| pauses.running[kind as usize].ticks_left > 0);
        self.world.screen.advance();
        let pause = pauses.current;
        self.world.each_mut(|actor| {
            // A hit pause costs no move time (`hit/movetime-of-a-hit`).
            let is_free = actor.attack.pause_ticks() > 0;
            actor.paused = actor.move_time.spend(pause, is_free);
            actor.get_hit.was_reeling = actor.move_type == MoveType::GetHit;
            actor.turn = match actor.move_type {
                _ if actor.paused => Turn::Taken,
                MoveType::Attack => Turn::First,
                _ => Turn::Waiting,
            };
        });
    }

    pub fn count_down_pauses(&mut self) {
        let pauses = &mut self.world.pauses;
        if let Some(kind) = pauses.current {
            pauses.running[kind as usize].ticks_left -= 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::fight::Fight;

    #[test]
    fn a_pause_stops_the_others_from_the_next_tick_on() {
        let text = "
            [Statedef 200]
            [State 200]
            type = Pause
            trigger1 = Time = 0
            time = 2
            movetime = 2
            [Statedef -2]
            [State 200]
            type = VarAdd
            trigger1 = TeamSide = 2 && (Enemy, StateNo) = 200
            var(0) = 1";
        assert_eq!(Fight::sample(text).values("Enemy, Var(0)"), [1, 1, 1, 2]);
    }
}
