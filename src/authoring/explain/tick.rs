//! One tick, phase by phase.

use std::fmt;

use serde::Serialize;

use super::attacks::Journal;
use super::{Citation, actor_name};
use crate::fight::Fight;
use crate::fight::event::Event;
use crate::fight::world::slot::Slot;

#[derive(Clone, Debug, Serialize)]
pub struct Phase {
    pub name: &'static str,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Step {
    Turn { actor: String },
    Fired { actor: String, controller: Citation },
    StateChanged { actor: String, from: i32, to: i32 },
    KnockedOut { actor: String },
    Attack(super::attacks::Entry),
}

/// `player` is the slot of the only player whose turns to tell of, with its helpers'.
pub fn phases(tick: u32, fight: &Fight, events: &[Event], player: Option<Slot>) -> Vec<Phase> {
    let step = |event: &Event| {
        let name = |actor: crate::fight::actor::Handle| {
            player.is_none_or(|slot| fight.world.actors[actor.slot].root == slot).then(|| actor_name(fight, actor))
        };
        Some(match *event {
            Event::Turn(actor) => Step::Turn { actor: name(actor)? },
            Event::Fired { actor, source } => {
                Step::Fired { actor: name(actor)?, controller: Citation::of(&fight.setup, source) }
            }
            Event::StateChanged { actor, from, to } => Step::StateChanged { actor: name(actor)?, from, to },
            Event::KnockedOut { actor } => Step::KnockedOut { actor: name(actor)? },
            _ => return None,
        })
    };
    let phase = |events: &[Event]| {
        let name = if let Event::Phase(name) = events[0] { name } else { "advance the round" };
        let mut journal = Journal::default();
        journal.record(tick, fight, events);
        let attacks = journal.entries().cloned().map(Step::Attack);
        Phase { name, steps: attacks.chain(events.iter().filter_map(step)).collect() }
    };
    events.chunk_by(|_, next| !matches!(next, Event::Phase(_))).map(phase).collect()
}

impl fmt::Display for Phase {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        writeln!(formatter, "{}", self.name)?;
        self.steps.iter().try_for_each(|step| match step {
            Step::Turn { actor } => writeln!(formatter, "  {actor} runs"),
            Step::Fired { controller, .. } => writeln!(formatter, "    fires {controller}"),
            Step::StateChanged { actor, from, to } => writeln!(formatter, "    {actor} goes from state {from} to {to}"),
            Step::KnockedOut { actor } => writeln!(formatter, "    {actor} is knocked out"),
            Step::Attack(entry) => write!(formatter, "  {entry}"),
        })
    }
}
