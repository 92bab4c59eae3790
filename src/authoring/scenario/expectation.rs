//! One `[[expect]]` table: how it is written, and how it is judged.

use std::ops::RangeInclusive;

use serde::Deserialize;

use super::hit_log;
use crate::authoring::explain::Part;
use crate::authoring::explain::attacks::Journal;
use crate::fight::Fight;
use crate::fight::world::slot::Slot;
use crate::format::printable::printable;
use crate::format::problem::Location;

use crate::report::wording::ticks;
use crate::script::expression::Expression;

use crate::session::case::{Case, PlayerName, question, waiting};

pub const NEVER_DUE: &str = "its `when` did not come true in time";

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Written {
    actor: Option<PlayerName>,
    tick: Option<u32>,
    from: Option<u32>,
    to: Option<u32>,
    that: Option<String>,
    always: Option<String>,
    never: Option<String>,
    eventually: Option<String>,
    hits: Option<Vec<String>>,
    when: Option<String>,
    after: Option<u32>,
}

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    That,
    Always,
    Never,
    Eventually,
}

enum Claim {
    Trigger { mode: Mode, slot: Slot, text: String, expression: Expression },
    Hits(Vec<String>),
}

pub struct Expectation {
    location: Location,
    ticks: RangeInclusive<u32>,
    claim: Claim,
    /// What it waits for, as whose trigger, and how long after that its ticks begin to count.
    condition: Option<(Slot, Expression, u32)>,
    last_tick: u32,
    /// Once it is known.
    verdict: Option<Result<(), Failure>>,
}

#[derive(Clone, Debug)]
pub struct Failure {
    pub location: Location,
    pub message: String,
    /// The ticks whose events help to understand it.
    pub ticks: RangeInclusive<u32>,
}

impl Expectation {
    pub fn compile(written: Written, location: Location, case: &Case) -> Result<Self, String> {
        let Written { actor, tick, from, to, that, always, never, eventually, hits, when, after } = written;
        let slot = actor.map_or(Slot::P1, PlayerName::slot);
        let character = case.character(slot).ok_or_else(|| format!("there is no p{}", slot.number()))?;
        let condition = waiting(&when, after, character)?.map(|(expression, delay)| (slot, expression, delay));
        let last = case.file.ticks.saturating_sub(1);
        let is_ranged = from.is_some() || to.is_some();
        let ticks = match tick.or(that.as_ref().map(|_| if condition.is_some() { 0 } else { last })) {
            Some(_) if is_ranged => return Err("`from` and `to` do not go with `tick` or `that`".into()),
            Some(tick) => tick..=tick,
            None => from.unwrap_or(0)..=to.unwrap_or(last),
        };
        if ticks.is_empty() || *ticks.end() >= case.file.ticks {
            return Err(format!("these are not ticks of the scenario, which has {}, counted from 0", case.file.ticks));
        }
        let modes = [(Mode::That, that), (Mode::Always, always), (Mode::Never, never), (Mode::Eventually, eventually)];
        let mut triggers = modes.into_iter().filter_map(|(mode, text)| Some((mode, text?)));
        let claim = match (triggers.next(), triggers.next(), hits) {
            (None, _, Some(_)) if actor.is_some() && condition.is_none() => {
                return Err("`hits` covers everyone, so it takes no `actor`".into());
            }
            (None, _, Some(hits)) => Claim::Hits(hits),
            (Some((mode, text)), None, None) => {
                Claim::Trigger { mode, slot, expression: question(&text, character)?, text: printable(text.trim()) }
            }
            _ => {
                return Err(
                    "an expectation needs exactly one of `that`, `always`, `never`, `eventually` and `hits`".into()
                );
            }
        };
        Ok(Self { location, ticks, claim, condition, last_tick: last, verdict: None })
    }

    /// Judges the match as it stands at the end of a tick.
    pub fn observe(&mut self, tick: u32, fight: &mut Fight) {
        if let Some((slot, expression, delay)) = &self.condition {
            let [first, end] = [self.ticks.start(), self.ticks.end()]
                .map(|offset| tick.saturating_add(*delay).saturating_add(*offset));
            if first > self.last_tick || !fight.evaluate(*slot, expression).is_true() {
                return;
            }
            (self.ticks, self.condition) = (first..=end.min(self.last_tick), None);
        }
        let Claim::Trigger { mode, slot, text, expression } = &self.claim else { return };
        if self.verdict.is_some() || !self.ticks.contains(&tick) {
            return;
        }
        let (value, values) = fight.evaluate_parts(*slot, expression);
        let is_last = tick == *self.ticks.end();
        let range = ticks(*self.ticks.start(), *self.ticks.end());
        let (expected, around) = match (mode, value.is_true()) {
            (Mode::That, false) => (format!("on {range}"), tick..=tick),
            (Mode::Always, false) => (format!("always in {range}"), tick..=tick),
            (Mode::Never, true) => (format!("never in {range}"), tick..=tick),
            (Mode::Eventually, false) if is_last => (format!("at some time in {range}"), self.ticks.clone()),
            (Mode::Eventually, true) => return self.verdict = Some(Ok(())),
            _ => return,
        };
        let commands = &fight.setup.character(fight.world.actors[*slot].entrant).commands;
        let parts = Part::list(&Part::all(expression, &values, commands));
        let message = format!("expected of p{} {expected}: {text}\nbut on tick {tick}, {parts}", slot.number());
        self.verdict = Some(Err(Failure { location: self.location.clone(), message, ticks: around }));
    }

    pub fn finish(self, version: u32, journal: &Journal) -> Result<(), Failure> {
        if self.condition.is_some() {
            return Err(Failure { location: self.location, message: NEVER_DUE.into(), ticks: 0..=self.last_tick });
        }
        let Claim::Hits(expected) = &self.claim else { return self.verdict.unwrap_or(Ok(())) };
        let Some(difference) = hit_log::compare(expected, version, journal, &self.ticks) else { return Ok(()) };
        let message = format!("the hits are not as expected\n{difference}");
        Err(Failure { location: self.location, message, ticks: self.ticks })
    }
}
