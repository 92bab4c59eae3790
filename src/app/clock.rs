//! Counts out 60 ticks a second, however often it is asked.

use std::time::{Duration, Instant};

pub const TICKS_PER_SECOND: u32 = 60;
/// Time beyond this is forgotten, so that a stall neither fast-forwards the game nor causes the next stall.
const MOST_TICKS_AT_ONCE: u32 = 8;

pub struct Clock {
    /// Ticks are counted from here and not from each other, so that rounding never adds up.
    origin: Instant,
    ticks: u32,
}

impl Clock {
    pub fn new(now: Instant) -> Self {
        Self { origin: now, ticks: 0 }
    }

    pub fn next_tick(&self) -> Instant {
        self.origin + Duration::from_secs(self.ticks.into()) / TICKS_PER_SECOND
    }

    /// The number of ticks to run now.
    pub fn take_due(&mut self, now: Instant) -> u32 {
        let mut due = 0;
        while self.next_tick() <= now {
            if due == MOST_TICKS_AT_ONCE || self.ticks == u32::MAX {
                *self = Self { origin: now, ticks: 1 };
                break;
            }
            self.ticks += 1;
            due += 1;
        }
        due
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_minute_has_3600_ticks_at_any_refresh_rate() {
        for rate in [10, 30, 50, 59, 60, 75, 144, 240] {
            let start = Instant::now();
            let mut clock = Clock::new(start);
            clock.take_due(start);
            let ticks = (1..=60 * rate).map(|frame| clock.take_due(start + Duration::from_secs(frame.into()) / rate));
            assert_eq!(ticks.sum::<u32>(), 3600, "at {rate} Hz");
        }
    }

    #[test]
    fn a_stall_is_forgotten() {
        let start = Instant::now();
        let mut clock = Clock::new(start);
        let later = start + Duration::from_secs(30);
        assert_eq!([clock.take_due(later), clock.take_due(later)], [MOST_TICKS_AT_ONCE, 0]);
        assert_eq!(clock.take_due(later + Duration::from_millis(17)), 1);
    }
}
