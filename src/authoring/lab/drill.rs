//! A short scripted fight that can be played quickly, and written out as a scenario that plays the same.

use std::fmt::Write;
use std::path::Path;

use crate::authoring::scenario::VERSION;
use crate::authoring::scenario::recording::reference;
use crate::fight::event::Observer;
use crate::fight::world::setup::Setup;
use crate::fight::world::slot::Slot;
use crate::fight::{Fight, Input, Inputs};
use crate::format::cmd::Keys;
use crate::session::direction::Dummy;
use crate::session::runs::write_keys;

const LONGEST_STEM: usize = 40;

/// What must be settled before the intro is played. Each list is by player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Terms {
    pub seed: u32,
    pub skip_intro: bool,
    pub life: [Option<i32>; 2],
    pub power: [i32; 2],
    pub ai_level: [i32; 2],
}

#[derive(Clone, Debug)]
pub struct Drill {
    pub terms: Terms,
    pub ticks: u32,
    pub camera: Option<f64>,
    pub parts: [Part; 2],
}

/// What one player does.
#[derive(Clone, Debug, Default)]
pub struct Part {
    pub x: Option<f64>,
    pub dummy: Dummy,
    /// By tick.
    pub keys: Vec<Keys>,
    /// Commands that are made true, in the order of their ticks. They go by name, which two versions share.
    pub commands: Vec<(u32, String)>,
}

impl Part {
    /// Presses these from a tick on, in place of whatever it pressed from then.
    pub fn press(&mut self, tick: u32, keys: impl IntoIterator<Item = Keys>) {
        self.keys.resize(tick as usize, Keys::empty());
        self.keys.extend(keys);
    }

    pub fn end(&self) -> u32 {
        self.keys.len() as u32
    }
}

impl Drill {
    pub fn new(terms: Terms) -> Self {
        Self { terms, ticks: 0, camera: None, parts: Default::default() }
    }

    pub fn inputs(&self, tick: u32, fight: &Fight) -> Inputs {
        let mut inputs = Inputs::default();
        for (slot, part) in [Slot::P1, Slot::P2].into_iter().zip(&self.parts) {
            inputs[slot].keys = part.keys.get(tick as usize).copied().unwrap_or_default();
            if part.dummy != Dummy::Stand {
                inputs[slot].keys |= part.dummy.keys(&fight.world, slot);
            }
            let due = &part.commands[part.commands.partition_point(|(own, _)| *own < tick)..];
            let names = due.iter().take_while(|(own, _)| *own == tick);
            let commands = &fight.setup.character(slot.index()).commands;
            names
                .filter_map(|(_, name)| commands.index_of(name.as_bytes()))
                .for_each(|name| inputs[slot].commands.insert(name));
        }
        inputs
    }

    /// Plays one tick, and leaves the observer with that tick's events alone.
    pub fn step(&self, tick: u32, fight: &mut Fight, observer: &mut Observer) {
        observer.events.clear();
        fight.step(&self.inputs(tick, fight), Some(observer));
    }

    /// As a scenario that is to be saved at `path`, with no expectations yet.
    pub fn scenario(&self, setup: &Setup, about: &str, path: &Path) -> String {
        let quoted = |text: &str| toml::Value::from(text).to_string();
        let Terms { seed, skip_intro, life, power, ai_level } = self.terms;
        let mut text = format!("version = {VERSION}\nabout = {}\n", quoted(about));
        _ = writeln!(text, "stage = {}\nseed = {seed}", quoted(&reference(&setup.stage.definition, path)));
        _ = writeln!(text, "ticks = {}", self.ticks);
        text.extend(skip_intro.then_some("skip_intro = true\n"));
        text.extend(self.camera.map(|x| format!("camera = {x:?}\n")));
        for (index, part) in self.parts.iter().enumerate() {
            let character = quoted(&reference(&setup.character(index).definition, path));
            _ = writeln!(text, "\n[p{}]\ncharacter = {character}\npower = {}", index + 1, power[index]);
            text.extend(life[index].map(|life| format!("life = {life}\n")));
            text.extend((ai_level[index] > 0).then(|| format!("ai_level = {}\n", ai_level[index])));
            text.extend(part.x.map(|x| format!("x = {x:?}\n")));
            if let Some(dummy) = toml::Value::try_from(part.dummy).ok().filter(|_| part.dummy != Dummy::Stand) {
                _ = writeln!(text, "dummy = {dummy}");
            }
            let keys = write_keys(part.keys.iter().take(self.ticks as usize).map(|&keys| Input::from(keys)));
            text.extend((!keys.is_empty()).then(|| format!("inputs = {}\n", quoted(&keys))));
            let actions = part.commands.iter().filter(|(tick, _)| *tick < self.ticks);
            let actions: String =
                actions.map(|(tick, name)| format!("  {{ tick = {tick}, command = {} }},\n", quoted(name))).collect();
            text.extend((!actions.is_empty()).then(|| format!("actions = [\n{actions}]\n")));
        }
        text
    }
}

/// A name as part of a file's, on any system.
pub fn file_stem(name: &str) -> String {
    let plain = any_ascii::any_ascii(name).to_lowercase();
    let words: Vec<_> =
        plain.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    words.join("-").chars().take(LONGEST_STEM).collect()
}
