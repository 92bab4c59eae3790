//! The warnings that states give as they run, once each.

use std::collections::HashMap;
use std::fmt;

use crate::fight::Fight;
use crate::fight::event::{Event, Line, Warning};
use crate::format::problem::Location;
use crate::report::wording::count;
use crate::script::names::Named;

/// A number that is worked out may be another on every tick.
const MOST_KEPT: usize = 1000;
/// By `match` and `test`.
const MOST_SHOWN: usize = 10;

#[derive(Clone, Debug)]
pub struct Noted {
    pub warning: Warning,
    /// Of the line, or else of the character.
    pub location: Location,
    pub tick: u32,
    pub count: usize,
}

/// It needs `Detail::Warnings` to find them all.
#[derive(Clone, Debug, Default)]
pub struct Warnings {
    /// The earliest first.
    pub noted: Vec<Noted>,
    by_line: HashMap<(Option<Line>, Warning), usize>,
}

impl Warnings {
    /// Gives those that are new.
    pub fn follow(&mut self, tick: u32, fight: &Fight, events: &[Event]) -> &[Noted] {
        let known = self.noted.len();
        for &event in events {
            let Event::Warning { actor, line, warning } = event else { continue };
            if let Some(&index) = self.by_line.get(&(line, warning)) {
                self.noted[index].count += 1;
            } else if self.by_line.len() < MOST_KEPT {
                let location = match line {
                    Some(line) => fight.setup.character(line.entrant).states[line.state].text.locate(line.span),
                    None => fight.setup.character(fight.world.actors[actor.slot].state.owner).texts[0]
                        .locate(Default::default()),
                };
                // Two players may have the same files.
                let twin = self.noted.iter().position(|noted| (&noted.location, noted.warning) == (&location, warning));
                let index = twin.unwrap_or_else(|| {
                    self.noted.push(Noted { warning, location, tick, count: 0 });
                    self.noted.len() - 1
                });
                self.noted[index].count += 1;
                self.by_line.insert((line, warning), index);
            }
        }
        &self.noted[known..]
    }

    /// The first few, a line each, and how many more there are.
    pub fn summary(&self) -> impl Iterator<Item = String> {
        let more = self.noted.len().saturating_sub(MOST_SHOWN);
        let rest = (more > 0).then(|| format!("and {more} more, which `statedef explain` lists"));
        self.noted.iter().take(MOST_SHOWN).map(|noted| format!("{noted} ({})", noted.frequency())).chain(rest)
    }
}

impl Noted {
    pub fn frequency(&self) -> String {
        format!("{}, from tick {}", count(self.count, "time"), self.tick)
    }

    pub fn message(&self) -> String {
        match self.warning {
            Warning::MissingState(number) => format!("there is no state {number}"),
            Warning::MissingAction(number) => format!("there is no action {number}"),
            Warning::TooManyHelpers => "there are too many helpers".into(),
            Warning::TooManyExplods => "there are too many explods".into(),
            Warning::TooManyProjectiles => "there are too many projectiles".into(),
            Warning::NoSuch(redirect) => format!("there is no such {}", redirect.name().to_lowercase()),
            Warning::DivisionByZero => "a division by zero".into(),
            Warning::RealCut => "a real is cut to an integer".into(),
        }
    }
}

impl fmt::Display for Noted {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}: {}", self.location, self.message())
    }
}
