//! A screen's age, its fades, and how it ends.

use super::flow::Choice;
use crate::render::Tint;

/// A screen's decision to end.
pub struct Exit {
    pub choice: Choice,
    /// The frames before the fade begins.
    pub delay: i32,
    /// The fade's length, if it is not the screen's usual one.
    pub ticks: Option<i32>,
}

impl Exit {
    pub fn now(choice: Choice) -> Self {
        Self { choice, delay: 0, ticks: None }
    }

    pub fn over(ticks: i32, choice: Choice) -> Self {
        Self { ticks: Some(ticks), ..Self::now(choice) }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Curtain {
    /// The number of this frame within its screen.
    pub age: i32,
    fades: [i32; 2],
    /// The first frame of the fade-out.
    falls_at: Option<i32>,
}

impl Curtain {
    /// A fade of no time takes a frame all the same (`db2009-title`).
    pub fn rising(fades: [i32; 2]) -> Self {
        Self { age: 0, fades: fades.map(|ticks| ticks.max(1)), falls_at: None }
    }

    pub fn fallen() -> Self {
        Self { falls_at: Some(0), ..Self::default() }
    }

    pub fn fall(&mut self, exit: &Exit) {
        self.falls_at = Some(self.age.saturating_add(exit.delay));
        self.fades[1] = exit.ticks.unwrap_or(self.fades[1]);
    }

    pub fn is_falling(&self) -> bool {
        self.falls_at.is_some()
    }

    pub fn is_down(&self) -> bool {
        self.falls_at.is_some_and(|start| self.age >= start.saturating_add(self.fades[1]))
    }

    /// From 0 to 1.
    pub fn darkness(&self) -> f32 {
        let [rising, falling] = self.fades.map(|ticks| ticks.max(1) as f32);
        let darkness = self.falls_at.map_or(0.0, |start| (self.age - start) as f32 / falling);
        darkness.max(1.0 - self.age as f32 / rising).clamp(0.0, 1.0)
    }
}

/// M.U.G.E.N fades each sprite's colours before it blends them (`default-title-fade`). Both run from 0 to 1.
pub fn fade(darkness: f32, whiteness: f32) -> Tint {
    Tint { add: [(whiteness * 255.0) as i32; 3], ..Tint::multiplying([((1.0 - darkness) * 256.0) as i32; 3]) }
}
