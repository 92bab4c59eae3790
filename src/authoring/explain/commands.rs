//! Why a command did or did not come true, each time that its last step was entered.

use std::fmt;

use serde::Serialize;

use super::{Citation, actor_name};
use crate::fight::Fight;
use crate::fight::event::{Event, Flaw, Slip};
use crate::fight::world::slot::Slot;
use crate::report::wording::count;
use crate::script::commands::Definition;

#[derive(Clone, Debug, Serialize)]
pub struct Attempt {
    pub tick: u32,
    pub actor: String,
    pub command: String,
    pub came_true: bool,
    pub why: String,
    pub line: Citation,
}

/// Those of one tick, by players and not by their helpers. `is_wanted` gets the entrant and the index of the name.
pub fn attempts(
    tick: u32,
    fight: &Fight,
    events: &[Event],
    player: Option<Slot>,
    is_wanted: impl Fn(usize, u16) -> bool,
) -> Vec<Attempt> {
    let attempt = |event: &Event| {
        let &Event::Command { actor, entrant, definition, outcome } = event else { return None };
        let character = fight.setup.character(entrant);
        let (definition, text) = (&character.commands.definitions[definition], &character.command_text);
        let is_shown = player.map_or(actor.slot.is_player(), |slot| slot == actor.slot) && !definition.is_lone_hold();
        (is_shown && is_wanted(entrant, definition.name)).then(|| Attempt {
            tick,
            actor: actor_name(fight, actor),
            command: text.show(character.commands.name(definition.name).map_or(&[], |name| name)),
            came_true: outcome.is_ok(),
            why: outcome.err().map(|slip| reason(definition, slip)).unwrap_or_default(),
            line: Citation::in_text(text, definition.span),
        })
    };
    events.iter().filter_map(attempt).collect()
}

fn reason(definition: &Definition, Slip { step, flaw }: Slip) -> String {
    let steps: Vec<_> = definition.steps.iter().map(ToString::to_string).collect();
    let which = format!("step {} of `{}`, `{}`,", step + 1, steps.join(", "), steps[step]);
    let ticks = |number: i32| count(number.max(0) as usize, "tick");
    match flaw {
        Flaw::Missing => format!("{which} was missing"),
        Flaw::Broken => format!("{which} did not come right before the next, which allows no other key between"),
        Flaw::Late(by) => format!(
            "the last step was {} late: {which} came too long before it, for a time of {}",
            ticks(by),
            definition.time
        ),
        Flaw::Uncharged(by) => format!("{which} was let go up to {} too soon", ticks(by)),
    }
}

impl fmt::Display for Attempt {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { tick, actor, command, why, line, .. } = self;
        if self.came_true {
            return writeln!(formatter, "tick {tick}: {actor}'s command \"{command}\" comes true");
        }
        writeln!(formatter, "tick {tick}: {actor}'s command \"{command}\" does not come true\n    {why}\n    {line}")
    }
}
