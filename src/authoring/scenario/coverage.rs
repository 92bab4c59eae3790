//! Which states and controllers of the characters under test have run.

use std::collections::{BTreeMap, HashMap};
use std::fmt::{self, Write};
use std::sync::Arc;

use crate::authoring::explain::Citation;
use crate::content::claim::OutputKind;
use crate::fight::Fight;
use crate::fight::event::{ControllerRef, Event};
use crate::fight::world::setup::Setup;

pub const LCOV: OutputKind = OutputKind { name: "an earlier LCOV report", mark: b"\nTN:statedef" };

#[derive(Default)]
pub struct Coverage {
    /// By file, and by the line of the Statedef.
    files: BTreeMap<String, BTreeMap<u32, StateCount>>,
    /// Of the scenario that is being played.
    fired: HashMap<ControllerRef, u64>,
    entered: HashMap<(usize, i32), u64>,
}

struct StateCount {
    number: i32,
    entered: u64,
    controllers: Vec<(Citation, u64)>,
}

impl Coverage {
    pub fn follow(&mut self, fight: &Fight, events: &[Event]) {
        for &event in events {
            match event {
                Event::Fired { source, .. } => *self.fired.entry(source).or_default() += 1,
                Event::StateChanged { actor, to, .. } => {
                    *self.entered.entry((fight.world.actors[actor.slot].state.owner, to)).or_default() += 1
                }
                _ => {}
            }
        }
    }

    /// Call it when a scenario is over. Bundled files, and states that a scenario brings, are nobody's to cover.
    pub fn gather(&mut self, setup: &Setup) {
        for (entrant, character) in setup.entrants.iter().map(|entrant| &entrant.character).enumerate() {
            let on_disk =
                character.sources.iter().filter_map(|place| Some((Arc::from(place.to_string()), place.disk_path()?)));
            let on_disk: HashMap<Arc<str>, _> = on_disk.collect();
            for (index, state) in character.states.iter().enumerate() {
                let location = state.locate();
                if !on_disk.contains_key(&location.file) {
                    continue;
                }
                let sources =
                    (0..state.controllers.len()).map(|controller| ControllerRef { entrant, state: index, controller });
                let count =
                    self.files.entry(location.file.to_string()).or_default().entry(location.span.line).or_insert_with(
                        || StateCount {
                            number: state.number,
                            entered: 0,
                            controllers: sources.clone().map(|source| (Citation::of(setup, source), 0)).collect(),
                        },
                    );
                let is_special = character.special_states.contains(&Some(index));
                count.entered += self.entered.get(&(entrant, state.number)).copied().unwrap_or(is_special.into());
                for ((_, fired), source) in count.controllers.iter_mut().zip(sources) {
                    *fired += self.fired.get(&source).unwrap_or(&0);
                    count.entered = count.entered.max((*fired > 0).into());
                }
            }
        }
        (self.fired, self.entered) = Default::default();
    }

    /// A state is a function, and each header a line.
    pub fn lcov(&self) -> String {
        let mut text = String::from("TN:statedef\n");
        for (file, states) in &self.files {
            _ = writeln!(text, "SF:{file}");
            for (line, StateCount { number, entered, .. }) in states {
                _ = writeln!(text, "FN:{line},state_{number}\nFNDA:{entered},state_{number}");
            }
            let lines = states.iter().flat_map(|(&line, state)| {
                std::iter::once((line, state.entered))
                    .chain(state.controllers.iter().map(|(header, fired)| (header.line, *fired)))
            });
            lines.clone().for_each(|(line, count)| _ = writeln!(text, "DA:{line},{count}"));
            let (found, hit) = (lines.clone().count(), lines.filter(|&(_, count)| count > 0).count());
            _ = writeln!(text, "LF:{found}\nLH:{hit}\nend_of_record");
        }
        text
    }
}

impl fmt::Display for Coverage {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let states =
            || self.files.iter().flat_map(|(file, states)| states.iter().map(move |(line, state)| (file, line, state)));
        for (file, line, state) in states() {
            if state.entered == 0 {
                writeln!(out, "{file}:{line}: state {} was never entered", state.number)?;
                continue;
            }
            state
                .controllers
                .iter()
                .filter(|(_, fired)| *fired == 0)
                .try_for_each(|(header, _)| writeln!(out, "{header} never fired"))?;
        }
        let controllers = || states().flat_map(|(.., state)| &state.controllers);
        let (entered, fired) = (
            states().filter(|(.., state)| state.entered > 0).count(),
            controllers().filter(|(_, fired)| *fired > 0).count(),
        );
        writeln!(
            out,
            "covered {entered} of {} states and {fired} of {} controllers",
            states().count(),
            controllers().count()
        )
    }
}
