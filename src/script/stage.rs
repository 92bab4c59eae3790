//! Loads a stage's rules of play. Its pictures and music are loaded only by what shows them.

use std::sync::Arc;

use super::character::GAME_WIDTH;
use super::names::NameHash;
use crate::content::place::Place;
use crate::format::platforms::{self, Platforms};
use crate::format::problem::LoadError;
use crate::format::stage::{self, StageSettings};
use crate::format::text::Text;

/// A loaded stage. It never changes, so any number of matches can share it.
#[derive(Debug)]
pub struct Stage {
    pub definition: Place,
    pub text: Arc<Text>,
    /// In the stage's own units.
    pub settings: StageSettings,
    pub platforms: Option<Platforms>,
    /// The size of one of its `localcoord` units, in game units.
    pub unit: f64,
    /// By `StageVar`.
    pub name_hashes: [NameHash; 3],
}

impl Stage {
    pub fn load(definition: &Place) -> Result<Self, LoadError> {
        let text = definition.read_text()?;
        let sections = text.sections();
        if !sections.iter().any(|section| section.is("camera") || section.is("bgdef")) {
            return Err(LoadError::in_file(definition, "not a stage: it has neither [Camera] nor [BGdef]"));
        }
        let settings = stage::parse(&sections);
        let info = &settings.info;
        Ok(Self {
            definition: definition.clone(),
            unit: GAME_WIDTH / settings.localcoord[0],
            name_hashes: [&info.name, &info.display_name, &info.author].map(|name| NameHash::of(name)),
            settings,
            platforms: platforms::parse(&text, &sections)?,
            text: Arc::new(text),
        })
    }

    /// That of its own screen, in game units.
    pub fn height(&self) -> f64 {
        self.settings.localcoord[1] * self.unit
    }

    /// The camera's y at rest on a screen of this height, both in game units. A taller screen than the stage's shows
    /// its overdraw below, up to half of the difference, and the rest above (`picture/stage-training-room-720`).
    pub fn rest_height(&self, screen_height: f64) -> f64 {
        let extra = (screen_height / self.unit).round() - self.settings.localcoord[1];
        let below = if extra < 0.0 {
            -self.cut_below(-extra)
        } else {
            (extra / 2.0).ceil().min(self.settings.camera.overdraw[1])
        };
        (below - extra) * self.unit
    }

    /// A shorter screen loses rows above and below in the ratio of `cuthigh` to `cutlow`, but never more than `cutlow`
    /// below, which by default spares a strip of ground.
    fn cut_below(&self, excess: f64) -> f64 {
        let (settings, [high, low]) = (&self.settings, self.settings.camera.cut);
        let low = low.unwrap_or(settings.localcoord[1] * 0.95 - settings.z_offset).max(0.0);
        (excess * low / (high.unwrap_or(0.0).max(0.0) + low).max(1.0)).min(low)
    }

    /// The name to show.
    pub fn name(&self) -> String {
        let name = &self.settings.info.display_name;
        if name.is_empty() { self.definition.stem().into() } else { self.text.show(name) }
    }
}
