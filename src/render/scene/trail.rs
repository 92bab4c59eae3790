//! Afterimages: the recent figures of an actor or a projectile (`picture/afterimage-timing`).

use std::collections::VecDeque;

use super::figure::Figure;
use crate::fight::look::Trail;
use crate::render::paint::Tint;

pub const LONGEST: usize = 60;

#[derive(Clone, Debug, Default)]
pub struct History {
    settings: Trail,
    /// The newest first. Once the time is up, blanks push the figures out.
    frames: VecDeque<Option<Figure>>,
    until_next_frame: i32,
}

impl History {
    /// Notes one tick on which its owner moved.
    pub fn record(&mut self, trail: &Trail, figure: Option<Figure>) {
        let timer = trail.timer;
        if timer.elapsed == 0 {
            self.frames.clear();
        }
        if timer.elapsed == 0 || timer.duration != self.settings.timer.duration {
            self.until_next_frame = 0;
        }
        self.settings = *trail;
        if self.until_next_frame <= 0 {
            let has_time = timer.duration < 0 || timer.elapsed < timer.duration - 1;
            self.frames.push_front(figure.filter(|_| has_time));
            self.frames.truncate(trail.length.clamp(1, LONGEST as i32) as usize - 1);
            self.until_next_frame = trail.time_gap.max(1);
        }
        self.until_next_frame -= 1;
    }

    pub fn is_over(&self) -> bool {
        !self.settings.timer.is_running() && self.frames.iter().all(Option::is_none)
    }

    /// The images to draw, newest first, each with its count of older steps.
    pub fn images(&self) -> impl Iterator<Item = (Figure, usize)> {
        let gap = self.settings.frame_gap.max(1) as usize;
        self.frames.iter().skip(gap - 1).step_by(gap).enumerate().filter_map(|(steps, frame)| {
            let mut figure = Figure { shadow: None, ..(*frame)? };
            figure.pose.blend = self.settings.blend.unwrap_or(figure.pose.blend);
            Some((figure, steps))
        })
    }

    /// The palette effects of an image that is so many steps older than the newest.
    pub fn tints(&self, steps: usize) -> impl Iterator<Item = Tint> + use<> {
        let Trail { saturation, invert, brightness, contrast, post_brightness, add, multiply, .. } = self.settings;
        let first = Tint { saturation, invert, add: brightness, multiply: contrast };
        let step = Tint { add, multiply: multiply.map(|factor| (factor * 256.0) as i32), ..Tint::NONE };
        [first, Tint { add: post_brightness, ..Tint::NONE }].into_iter().chain(std::iter::repeat_n(step, steps))
    }
}
