//! Moves a stage's layers through time: velocity, sine, animation and background controllers.

use std::collections::VecDeque;
use std::f32::consts::TAU;

use crate::format::background::{Background, Change, Controller, Layer, Picture, Sine};

/// Ten seconds. Without bookmarks, each frame of a rewind would play the whole match again.
const TICKS_PER_BOOKMARK: i32 = 600;
const KEPT_BOOKMARKS: usize = 16;

#[derive(Clone, Debug)]
pub struct LayerState {
    pub picture: Picture,
    pub animation_time: i32,
    /// Before scrolling.
    pub position: [f32; 2],
    visible: bool,
    enabled: bool,
    /// By the layer's own velocity, which linked layers share.
    travelled: [f32; 2],
    /// By controllers, whose velocity adds to the layer's own (`picture/stage-motion`).
    moved: [f32; 2],
    velocity: [f32; 2],
    sine: [Sine; 2],
    sine_time: [i32; 2],
}

impl LayerState {
    fn new(layer: &Layer) -> Self {
        Self {
            picture: layer.picture,
            animation_time: -1,
            position: layer.start,
            visible: true,
            enabled: true,
            travelled: [0.0; 2],
            moved: [0.0; 2],
            velocity: [0.0; 2],
            sine: layer.sine,
            sine_time: [0; 2],
        }
    }

    pub fn is_shown(&self) -> bool {
        self.visible && self.enabled
    }

    fn apply(&mut self, change: Change) {
        let update = |pair: &mut [f32; 2], given: [Option<f32>; 2], kept: f32| {
            for (value, given) in pair.iter_mut().zip(given) {
                *value = given.map_or(*value, |given| *value * kept + given);
            }
        };
        match change {
            Change::Visible(visible) => self.visible = visible,
            Change::Enabled(enabled) => self.enabled = enabled,
            Change::VelocitySet(given) => update(&mut self.velocity, given, 0.0),
            Change::VelocityAdd(given) => update(&mut self.velocity, given, 1.0),
            Change::PositionSet(given) => update(&mut self.moved, given, 0.0),
            Change::PositionAdd(given) => update(&mut self.moved, given, 1.0),
            Change::Action(number) if matches!(self.picture, Picture::Action(_)) => {
                (self.picture, self.animation_time) = (Picture::Action(number), -1);
            }
            Change::Action(_) => {}
            Change::Sine(side, sine) => self.sine[side] = sine,
        }
    }

    /// A disabled layer's animation and sine stand still, but it goes on travelling.
    fn advance(&mut self, layer: &Layer) {
        let ticks = i32::from(self.enabled);
        self.animation_time = self.animation_time.saturating_add(ticks);
        for side in 0..2 {
            self.travelled[side] += layer.velocity[side];
            self.moved[side] += self.velocity[side];
            if self.sine[side].period > 0 {
                self.sine_time[side] = self.sine_time[side].wrapping_add(ticks);
            }
        }
    }

    fn sway(&self, side: usize) -> f32 {
        let Sine { amplitude, period: period @ 1.., phase } = self.sine[side] else { return 0.0 };
        amplitude * libm::sinf(TAU * (self.sine_time[side].wrapping_add(phase) % period) as f32 / period as f32)
    }
}

/// Depends on nothing but the number of ticks played, so it needs no place in a snapshot.
#[derive(Clone, Debug, Default)]
pub struct Motion {
    pub layers: Vec<LayerState>,
    ticks: i32,
    /// Earlier moments, the oldest first.
    bookmarks: VecDeque<(i32, Vec<LayerState>)>,
}

impl Motion {
    /// Goes to the moment after so many ticks.
    pub fn seek(&mut self, background: &Background, ticks: i32) {
        if ticks < self.ticks || self.ticks == 0 {
            self.go_back_before(background, ticks);
        }
        while self.ticks < ticks {
            self.step(background);
        }
        for (index, layer) in background.layers.iter().enumerate() {
            let state = &self.layers[index];
            self.layers[index].position = [0, 1].map(|side| {
                let base = layer.link.map_or(state.travelled[side], |link| {
                    background.layers[link].start[side]
                        + self.layers[link].travelled[side]
                        + self.layers[link].sway(side)
                });
                base + layer.start[side] + state.moved[side] + state.sway(side)
            });
        }
    }

    fn go_back_before(&mut self, background: &Background, ticks: i32) {
        self.bookmarks.retain(|&(marked, _)| marked <= ticks);
        let beginning = || (0, background.layers.iter().map(LayerState::new).collect());
        (self.ticks, self.layers) = self.bookmarks.back().cloned().unwrap_or_else(beginning);
    }

    fn step(&mut self, background: &Background) {
        for Controller { change, targets, times: [start, end], loop_time } in &background.controllers {
            let time = loop_time.map_or(self.ticks, |length| self.ticks % length);
            if (*start..=*end).contains(&time) {
                targets.iter().for_each(|&target| self.layers[target].apply(*change));
            }
        }
        self.layers.iter_mut().zip(&background.layers).for_each(|(state, layer)| state.advance(layer));
        self.ticks += 1;
        if self.ticks % TICKS_PER_BOOKMARK == 0 {
            if self.bookmarks.len() == KEPT_BOOKMARKS {
                self.bookmarks.pop_front();
            }
            self.bookmarks.push_back((self.ticks, self.layers.clone()));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::background;
    use crate::format::text::Text;

    #[test]
    fn a_moment_is_the_same_from_any_direction() {
        let text =
            Text::new("a.def", "[BGDef]\n[BG]\nvelocity = 2, 0\n[BGCtrl]\ntype = PosAdd\ny = 1\ntime = 0, 0, 10");
        let background = background::parse(&text, &text.sections(), &mut Vec::new());
        let mut motion = Motion::default();
        for ticks in [20_000, 19_990, 19_800, 19_790, 19_810, 30, 0, 610] {
            motion.seek(&background, ticks);
            assert_eq!(motion.layers[0].position, [ticks as f32 * 2.0, ticks as f32 / 10.0]);
        }
    }
}
