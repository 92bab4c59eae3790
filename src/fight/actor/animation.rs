//! An action being played.

use crate::fight::tick::Tick;
use crate::fight::world::setup::Setup;
use crate::format::air::{Action, Element};

/// Whose animation file an action is from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Source {
    Entrant(usize),
    /// `fightfx.air`.
    #[default]
    Common,
}

/// The default plays nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Animation {
    pub source: Source,
    pub number: i32,
    index: Option<usize>,
    /// Ticks since the start. A loop ends on the tick that this equals the length, and only then does it go back.
    pub time: i32,
    /// The index of the element shown.
    pub element: usize,
    /// Those before the last advance, which is what is drawn, through a pause too (`picture/paused-animations`).
    previous_element: usize,
    pub previous_time: i32,
    /// The time at which the element must be looked up again.
    element_end: i32,
    /// What `AnimTime` counts up to.
    length: i32,
}

impl Animation {
    /// Starts at an element counted from 1; a missing element means the first (`controllers/changeanim-elem`).
    pub fn start(setup: &Setup, source: Source, number: i32, element: i32) -> Option<Self> {
        let animations = setup.animations(source);
        let index = animations.index_of(number)?;
        let action = &animations.actions[index];
        let time = nth_element(action, element).map_or(0, |element| element.start);
        let length = action.total;
        let mut animation = Self {
            source,
            number,
            index: Some(index),
            time,
            element: 0,
            previous_element: 0,
            previous_time: 0,
            element_end: 0,
            length,
        };
        if time > 0 && time == length && action.elements.last()?.duration == 0 {
            animation.advance(setup);
        }
        animation.find_element(action);
        (animation.previous_element, animation.previous_time) = (animation.element, animation.time);
        Some(animation)
    }

    /// The action in the same place of another file, at the same time (`controllers/changeanim2-to-a-missing-action`).
    pub fn counterpart(&self, setup: &Setup, source: Source) -> Option<Self> {
        if source == self.source {
            return Some(*self);
        }
        let number = setup.animations(source).counterpart(self.number, setup.animations(self.source))?;
        let mut animation = Self { time: self.time, ..Self::start(setup, source, number, 1)? };
        animation.find_element(animation.action(setup)?);
        (animation.previous_element, animation.previous_time) = (animation.element, animation.time);
        Some(animation)
    }

    pub fn action<'a>(&self, setup: &'a Setup) -> Option<&'a Action> {
        setup.animations(self.source).actions.get(self.index?)
    }

    pub fn current<'a>(&self, setup: &'a Setup) -> Option<&'a Element> {
        self.action(setup)?.elements.get(self.element)
    }

    /// What is stopped by a pause of any kind keeps the element of its last turn (`hit/boxes-of-a-paused-*`,
    /// `hit/boxes-in-a-hit-pause`).
    pub fn held(self, is_stopped: bool) -> Self {
        Self { element: if is_stopped { self.previous_element } else { self.element }, ..self }
    }

    #[inline]
    pub fn advance(&mut self, setup: &Setup) {
        (self.previous_element, self.previous_time) = (self.element, self.time);
        self.time = self.time.saturating_add(1);
        if self.time >= self.element_end {
            self.end_element(setup);
        }
    }

    #[inline(never)]
    fn end_element(&mut self, setup: &Setup) {
        let Some(action) = self.action(setup) else { return };
        match action.length() {
            Some(length) if self.time > length => {
                self.time = action.restart().saturating_add(1).min(if length < 0 { i32::MAX } else { length });
                self.find_element(action);
            }
            Some(length) if self.time == length => self.find_element(action),
            _ => self.show_element(action, action.element_from(self.element, self.time).unwrap_or(0)),
        }
    }

    fn find_element(&mut self, action: &Action) {
        self.show_element(action, action.element_at(self.time).map_or(0, |(index, _)| index));
    }

    fn show_element(&mut self, action: &Action, element: usize) {
        self.element = element;
        self.element_end = match action.length() {
            None if self.element + 1 == action.elements.len() => i32::MAX,
            length => action.elements[self.element].end().min(length.unwrap_or(i32::MAX)),
        };
    }

    /// `AnimTime`.
    pub fn time_past_end(&self) -> i32 {
        self.time.wrapping_sub(self.length)
    }

    /// The ticks of one pass; negative if the last element lasts forever.
    pub fn length(&self) -> i32 {
        self.length
    }

    /// `AnimElemTime`. There is none for an element that negative durations put at -1.
    pub fn time_since(&self, setup: &Setup, element: i32) -> Option<i32> {
        let start = nth_element(self.action(setup)?, element)?.start;
        (start != -1).then(|| self.time.saturating_sub(start))
    }

    /// `AnimElemNo`. Before the start there is none, until `AnimTime` reaches 0: then it looks as far ahead, and one
    /// loop more (`triggers/animation-clocks`, `triggers/elements-before-the-start`).
    pub fn element_after(&self, setup: &Setup, ticks: i32) -> Option<usize> {
        let action = self.action(setup)?;
        let time = match self.time.saturating_add(ticks) {
            ..0 if self.time < self.length => return None,
            ..0 => self.time.saturating_sub(ticks).saturating_add(self.length.saturating_sub(action.restart())),
            time => time,
        };
        if time < 0 { Some(0) } else { action.element_at(time).map(|(index, _)| index + 1) }
    }
}

impl Tick<'_> {
    pub fn advance_animations(&mut self) {
        self.world.each_mut(|actor| match (actor.paused, actor.in_hit_pause) {
            (true, _) => {}
            // Only now, so that everyone sees the same `HitPauseTime` (`order/hit-pause-seen-by-others`).
            (false, true) => actor.attack.pause -= i32::from(actor.attack.pause > 0),
            (false, false) => actor.animation.advance(self.setup),
        });
    }
}

fn nth_element(action: &Action, number: i32) -> Option<&Element> {
    action.elements.get(usize::try_from(number).ok()?.checked_sub(1)?)
}
