//! A scenario blessed whole: a `.timeline` file with every field that changed on each tick.

use std::fmt::Write;
use std::iter::Peekable;

use crate::authoring::observation::{self, Difference, Observation};
use crate::fight::Fight;
use crate::format::problem::LoadError;
use crate::format::text::{Line, Text, show};

pub const EXTENSION: &str = "timeline";
const HEADER: &str = "# statedef timeline, version 1";
const GONE: &str = "gone";

pub struct Writer {
    pub text: String,
    last: Observation,
}

impl Default for Writer {
    fn default() -> Self {
        Self { text: format!("{HEADER}\n"), last: Observation::new() }
    }
}

impl Writer {
    pub fn follow(&mut self, tick: u32, fight: &Fight) {
        let now = observation::observe(fight, false);
        for (subject, _) in self.last.iter().filter(|(subject, _)| now.iter().all(|(other, _)| other != subject)) {
            _ = writeln!(self.text, "{tick}: {subject}: {GONE}");
        }
        for (subject, fields) in &now {
            let known = self.last.iter().find(|(other, _)| other == subject).map_or(&[][..], |(_, fields)| fields);
            let changed: String = fields
                .iter()
                .filter(|field| !known.contains(field))
                .map(|(field, value)| format!(" {field}={value}"))
                .collect();
            if !changed.is_empty() {
                _ = writeln!(self.text, "{tick}: {subject}:{changed}");
            }
        }
        self.last = now;
    }
}

pub struct Checker<'a> {
    text: &'a Text,
    lines: Peekable<Box<dyn Iterator<Item = Line<'a>> + 'a>>,
    expected: Observation,
    /// The first difference and its tick, once there is one.
    pub verdict: Result<Option<(u32, Difference)>, LoadError>,
}

impl<'a> Checker<'a> {
    pub fn new(text: &'a Text) -> Result<Self, LoadError> {
        let mut lines: Box<dyn Iterator<Item = _>> = Box::new(text.lines());
        if lines.next().is_none_or(|line| line.text != HEADER.as_bytes()) {
            return Err(LoadError::in_file(&text.name, format!("not a timeline: its first line should be `{HEADER}`")));
        }
        Ok(Self { text, lines: lines.peekable(), expected: Observation::new(), verdict: Ok(None) })
    }

    pub fn follow(&mut self, tick: u32, fight: &Fight) {
        if matches!(self.verdict, Ok(None)) {
            self.verdict = self.read_until(tick).map(|()| {
                observation::first_difference([&self.expected, &observation::observe(fight, false)])
                    .map(|difference| (tick, difference))
            });
        }
    }

    fn read_until(&mut self, tick: u32) -> Result<(), LoadError> {
        while let Some(&line) = self.lines.peek() {
            let fault = || LoadError::at(self.text.locate(line.span), "this is not `TICK: ACTOR: FIELD=VALUE`");
            let words = show(line.text);
            let [number, subject, changes] =
                words.splitn(3, ':').map(str::trim).collect::<Vec<_>>().try_into().map_err(|_| fault())?;
            if number.parse::<u32>().map_err(|_| fault())? > tick {
                break;
            }
            self.lines.next();
            let known = self.expected.iter().position(|(other, _)| other == subject);
            if changes == GONE {
                known.map(|index| self.expected.remove(index));
                continue;
            }
            let index = known.unwrap_or_else(|| {
                self.expected.push((subject.into(), Vec::new()));
                self.expected.len() - 1
            });
            for change in changes.split_whitespace() {
                let ((field, value), fields) = (change.split_once('=').ok_or_else(fault)?, &mut self.expected[index].1);
                match fields.iter_mut().find(|(other, _)| other == field) {
                    Some((_, known)) => *known = value.into(),
                    None => fields.push((field.into(), value.into())),
                }
            }
        }
        Ok(())
    }
}
