//! Afterimages: the recent figures of an actor or a projectile (`picture/afterimage-timing`).

use std::collections::VecDeque;

use super::figure::{Depth, Figure};
use crate::fight::show::look::Trail;
use crate::render::paint::Tint;
use crate::render::pose::Pose;

/// The most frames that M.U.G.E.N's manual lets a trail keep.
const LONGEST: i32 = 60;
const RED_BRIGHTNESS: i32 = 30;

#[derive(Clone, Debug, Default)]
pub struct History {
    settings: Trail,
    /// The newest first. Once the time is up, blanks push the figures out.
    frames: VecDeque<Option<Figure>>,
    until_next_frame: i32,
}

impl History {
    /// Notes one tick on which its owner ran. A hit pause holds the count of ticks, even at one that is due to be kept
    /// (`picture/afterimage-in-a-hit-pause`).
    pub fn record(&mut self, trail: &Trail, is_held: bool, figure: Option<Figure>) {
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
            self.frames.truncate(trail.length.clamp(1, LONGEST) as usize - 1);
        }
        if !is_held {
            self.until_next_frame =
                if self.until_next_frame <= 0 { trail.time_gap.max(1) } else { self.until_next_frame } - 1;
        }
    }

    pub fn is_over(&self) -> bool {
        !self.settings.timer.is_running() && self.frames.iter().all(Option::is_none)
    }

    /// The images to draw, newest first.
    pub fn images(&self) -> impl Iterator<Item = Figure> {
        let gap = self.settings.frame_gap.max(1) as usize;
        let shown = self.frames.iter().skip(gap - 1).step_by(gap).flatten();
        shown.zip(0..).map(|(figure, steps)| {
            let pose = Pose { blend: self.settings.blend.unwrap_or(figure.pose.blend), ..figure.pose };
            // `picture/afterimage-depth`.
            let depth = match figure.depth {
                Depth::Priority(own) => Depth::Priority(own.saturating_sub(1 + steps)),
                other => other,
            };
            Figure { pose, depth, shadow: None, tint: self.tint(steps), ..*figure }
        })
    }

    /// Unlike in the manual, all the adding comes before all the multiplying, `palpostbright` does nothing, and the
    /// red of `palbright` keeps its default (`picture/afterimage-colours`).
    fn tint(&self, steps: i32) -> Tint {
        let Trail { saturation, invert, brightness: [_, green, blue], contrast, add, multiply, .. } = self.settings;
        let brightness = [RED_BRIGHTNESS, green, blue];
        Tint {
            saturation,
            invert,
            add: [0, 1, 2].map(|channel| brightness[channel].saturating_add(add[channel].saturating_mul(steps))),
            multiply: [0, 1, 2]
                .map(|channel| contrast[channel] as f32 * libm::powf(multiply[channel], steps as f32))
                .map(|factor| if factor < i32::MAX as f32 { factor as i32 } else { 0 }),
        }
    }
}
