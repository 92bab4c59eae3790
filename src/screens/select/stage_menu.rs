//! The choice of a stage.

use std::path::PathBuf;

use super::view::blinking;
use crate::format::motif::{self, SoundNumber};
use crate::render::{Easel, Tint, Use, Vista};
use crate::screens::keys::{Key, cycled};
use crate::screens::plan::Plan;
use crate::screens::props::Props;

/// A preview is loaded once the cursor has rested for this long, so that a long list scrolls freely.
const REST_TICKS: u32 = 6;

pub struct StageMenu {
    pub is_open: bool,
    /// From 1, where 0 is any.
    number: usize,
    text: String,
    preview: Option<Vista>,
    rested: u32,
}

impl StageMenu {
    pub fn new(plan: Plan) -> Self {
        Self { is_open: !plan.is_arcade(), number: 0, text: "Stage: Random".into(), preview: None, rested: 0 }
    }

    pub fn chosen<'a>(&self, props: &'a Props) -> Option<&'a PathBuf> {
        props.roster.stages.get(self.number.checked_sub(1)?)
    }

    pub fn act(&mut self, key: Key, layout: &motif::Select, props: &Props) -> SoundNumber {
        match key {
            _ if !self.is_open => None,
            Key::Direction([down, right]) => {
                (self.number, self.preview, self.rested) =
                    (cycled(self.number, right - down, props.roster.stages.len() + 1), None, 0);
                self.text = self.chosen(props).map_or("Stage: Random".into(), |path| {
                    let name =
                        props.game.stage(Some(path)).map_or_else(|_| path.display().to_string(), |stage| stage.name());
                    format!("Stage {}: {name}", self.number)
                });
                layout.stage_move_sound
            }
            Key::Button(_) => {
                self.is_open = false;
                layout.stage_done_sound
            }
            _ => None,
        }
    }

    pub fn animate(&mut self, has_preview: bool, props: &Props) {
        self.rested = self.rested.saturating_add(1);
        if has_preview && self.rested == REST_TICKS {
            self.preview = self.chosen(props).and_then(|path| props.game.stage(Some(path)).and_then(Vista::load).ok());
        }
        self.preview.iter_mut().for_each(Vista::tick);
    }

    pub fn draw(&self, easel: &mut Easel, layout: &motif::Select, time: i32) {
        let [active, second, done] = &layout.stage;
        if let Some((window, frame)) =
            layout.stage_preview.as_ref().filter(|(_, frame)| easel.layers.contains(&frame.layer))
        {
            easel.draw(frame, Use::at_time(time));
            let area = easel.area(Some(*window));
            self.preview.iter().for_each(|vista| vista.draw(easel.canvas, area, Tint::NONE));
        }
        easel.draw(
            if self.is_open { blinking(active, second, time) } else { done },
            Use::at_time(time).saying(&self.text),
        );
    }
}
