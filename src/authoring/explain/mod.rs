//! Tells what happened in a case and why, from the events that its ticks report.

pub mod against;
pub mod attacks;
pub mod commands;
pub mod controllers;
mod reasons;
pub mod recording;
pub mod tick;

use std::collections::HashSet;
use std::fmt;

use serde::Serialize;

use crate::fight::Fight;
use crate::fight::actor::Handle;
use crate::fight::event::{ControllerRef, Detail, Event, Observer};
use crate::fight::world::setup::Setup;
use crate::format::problem::Span;
use crate::format::text::Text;
use crate::script::commands::Commands;
use crate::script::expression::Expression;
use crate::script::names::Named;
use crate::script::value::Value;
use crate::session::case::Case;
use crate::session::take::Take;

/// Plays a case, and shows `watch` each tick's events with the match as that tick left it.
pub fn play(case: &Case, mut watch: impl FnMut(u32, &mut Fight, &[Event])) -> Take<'_> {
    let (mut take, mut observer) = (Take::new(case), Observer::new(Detail::Reasons));
    for tick in 0..case.file.ticks {
        observer.events.clear();
        take.step(Some(&mut observer));
        watch(tick, &mut take.fight, &observer.events);
    }
    take
}

/// `p1`, or `p1's helper 1000`.
pub fn actor_name(fight: &Fight, handle: Handle) -> String {
    let actor = &fight.world.actors[handle.slot];
    match actor.helper {
        Some(helper) => format!("p{}'s helper {}", actor.root.number(), helper.id),
        None => format!("p{}", actor.root.number()),
    }
}

/// A line of a character's files.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Citation {
    pub file: String,
    pub line: u32,
    pub text: String,
}

impl Citation {
    pub fn in_text(text: &Text, span: Span) -> Self {
        let location = text.locate(span);
        Self { file: location.file.to_string(), line: location.span.line, text: text.show_line(span.line) }
    }

    /// A line in the file of this controller.
    pub fn at(setup: &Setup, source: ControllerRef, span: Span) -> Self {
        Self::in_text(&source.state(setup).text, span)
    }

    /// The controller's header and type.
    pub fn of(setup: &Setup, source: ControllerRef) -> Self {
        let controller = source.controller(setup);
        let header = Self::at(setup, source, controller.span);
        Self { text: format!("{} {}", header.text, controller.kind.name()), ..header }
    }

    /// The line of one of the controller's parameters, or its header if it leaves that to its default.
    pub fn of_parameter(setup: &Setup, source: ControllerRef, key: &str) -> Self {
        let start = source.controller(setup).span;
        let lines = source.state(setup).text.lines_from(start.line + 1);
        let mut entries = lines.take_while(|line| !line.is_bracketed()).filter_map(|line| line.entry());
        entries
            .find(|entry| entry.is(key))
            .map_or_else(|| Self::of(setup, source), |entry| Self::at(setup, source, entry.key_span))
    }
}

impl fmt::Display for Citation {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}:{}: {}", self.file, self.line, self.text)
    }
}

/// A trigger within an expression, and its value.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Part {
    pub trigger: String,
    pub value: String,
}

impl Part {
    /// Pairs an expression's parts with their values, leaving out repeats.
    pub fn all(expression: &Expression, values: &[Value], commands: &Commands) -> Vec<Self> {
        let (mut parts, mut seen) = (Vec::new(), HashSet::new());
        for (part, value) in expression.parts().into_iter().zip(values) {
            let value = match (part, value) {
                (_, Value::Bottom) => "nothing (bottom)".into(),
                (Expression::Clause(..) | Expression::Timed(_), _) => value.is_true().to_string(),
                _ => value.to_string(),
            };
            let part = Self { trigger: part.spell(commands), value };
            if seen.insert(part.clone()) {
                parts.push(part);
            }
        }
        parts
    }

    pub fn list(parts: &[Self]) -> String {
        parts.iter().map(|part| format!("{} is {}", part.trigger, part.value)).collect::<Vec<_>>().join(", ")
    }
}
