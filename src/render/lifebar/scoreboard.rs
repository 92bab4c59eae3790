//! The plain facts that a lifebar shows, and how its bars and counters glide towards them.

use crate::format::image::Sprite;
use crate::format::lifebar::{Call, Combo, WinKind};

#[derive(Clone, Copy, Debug)]
pub struct Scoreboard<'a> {
    /// p1 to p4.
    pub players: [Option<Contender<'a>>; 4],
    pub sides: [Team<'a>; 2],
    /// None if there is no limit.
    pub clock: Option<i32>,
    /// Each with the ticks since it was made.
    pub calls: [Option<(Call, i32)>; 2],
    /// For animations.
    pub time: i32,
    pub shows_bars: bool,
    pub portraits: &'a dyn Portraits,
}

#[derive(Clone, Copy, Debug)]
pub struct Contender<'a> {
    pub name: &'a str,
    /// From 0 to 1.
    pub life: f32,
    pub is_being_hit: bool,
    /// Not so after a K.O. that no hit caused.
    pub reels_from_a_hit: bool,
    /// Whose portrait it has.
    pub entrant: usize,
}

/// A team member who waits for a turn, or has had one.
#[derive(Clone, Copy, Debug)]
pub struct Reserve {
    pub entrant: usize,
    pub is_out: bool,
}

pub trait Portraits: std::fmt::Debug {
    /// One of an entrant's sprites, and the size of its pixels on a screen 320 wide.
    fn portrait(&self, entrant: usize, number: [i32; 2]) -> Option<(Sprite<'_>, f32)>;
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Team<'a> {
    pub power: i32,
    pub most_power: i32,
    /// The hits of the combo that this side is landing.
    pub combo: i32,
    pub wins: &'a [Win],
    pub reserves: &'a [Reserve],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Win {
    pub kind: WinKind,
    pub is_perfect: bool,
}

/// How full a bar's two strips are, from 0 to 1. The rates are fitted to M.U.G.E.N's pictures.
#[derive(Clone, Copy, Debug, Default)]
pub struct Gauge {
    pub front: f32,
    pub middle: f32,
    /// The strips follow one tick late.
    goal: f32,
    holds_middle: bool,
}

impl Gauge {
    pub fn at(level: f32) -> Self {
        Self { front: level, middle: level, goal: level, holds_middle: false }
    }

    pub fn follow(&mut self, level: f32, holds_middle: bool) {
        let gap = self.goal - self.front;
        self.front += (gap.abs() * 0.1 + 0.0085).min(gap.abs()).copysign(gap);
        if !self.holds_middle {
            self.middle += (self.front - self.middle) * 0.1;
            self.middle = if self.middle - self.front < 0.005 { self.front } else { self.middle };
        }
        self.middle = self.middle.max(self.front);
        (self.goal, self.holds_middle) = (level, holds_middle);
    }

    /// A combo's first hit ends any glide (`lifebar/life-after-a-second-hit`, `lifebar/overridden-hits`).
    pub fn meet_hit(&mut self) {
        if !self.holds_middle {
            *self = Self::at(self.goal);
        }
    }
}

/// A combo's count slides in, shakes at each hit, waits and slides out.
#[derive(Clone, Copy, Debug, Default)]
pub struct ComboCounter {
    /// 0 when hidden.
    pub shown: i32,
    /// From where it rests.
    pub distance: f32,
    pub since_hit: i32,
    last_count: i32,
}

impl ComboCounter {
    /// On a screen 320 wide.
    const LEAVING_SPEED: f32 = 3.0;

    pub fn follow(&mut self, count: i32, layout: &Combo, screen_width: f32) {
        let is_new_hit = std::mem::replace(&mut self.last_count, count) < count && count >= 2;
        self.since_hit = if is_new_hit { 0 } else { self.since_hit.saturating_add(1) };
        let farthest = (layout.x - layout.start_x).abs();
        if is_new_hit && std::mem::replace(&mut self.shown, count) == 0 {
            self.distance = farthest;
        } else if self.since_hit < layout.display_time || count >= 2 {
            self.distance = (self.distance - self.distance / 8.0 - 0.5).max(0.0);
        } else {
            self.distance += Self::LEAVING_SPEED * screen_width / 320.0;
            if self.distance > farthest {
                self.shown = 0;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_middle_strip_waits_until_the_hits_are_over() {
        let mut gauge = Gauge::at(1.0);
        (0..30).for_each(|_| gauge.follow(0.5, true));
        assert_eq!((gauge.front, gauge.middle), (0.5, 1.0));
        (0..90).for_each(|_| gauge.follow(0.5, false));
        assert!(gauge.middle < 0.501);
    }
}
