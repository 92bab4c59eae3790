//! Why chosen controllers did or did not fire.

use std::collections::{BTreeMap, HashMap};
use std::fmt;

use serde::Serialize;

use super::{Citation, Part, actor_name};
use crate::fight::Fight;
use crate::fight::actor::Handle;
use crate::fight::event::{ControllerRef, Event};
use crate::fight::world::setup::Setup;
use crate::fight::world::slot::Slot;
use crate::format::problem::Span;
use crate::report::wording::ticks;
use crate::script::controllers::Operation;
use crate::script::value::Value;

/// Which controllers to tell of. Whatever is given must match.
#[derive(Clone, Debug, Default)]
pub struct Choice {
    /// This state's controllers, and the ChangeStates that lead to it.
    pub state: Option<i32>,
    /// A part of the header or the type, in any letter case.
    pub controller: Option<String>,
}

impl Choice {
    fn includes(&self, setup: &Setup, source: ControllerRef) -> bool {
        let destination = match &source.controller(setup).operation {
            Operation::ChangeState(change) => change.value.constant(),
            _ => None,
        };
        let is_named = |name: &String| Citation::of(setup, source).text.to_lowercase().contains(&name.to_lowercase());
        self.state.is_none_or(|state| source.state(setup).number == state || destination == Some(state))
            && self.controller.as_ref().is_none_or(is_named)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Fired,
    TriggersFalse,
    HitPause,
    Persistent,
}

#[derive(Clone, Debug, Serialize)]
pub struct FalseLine {
    #[serde(flatten)]
    pub line: Citation,
    /// On the first tick of the run.
    pub parts: Vec<Part>,
}

/// Consecutive ticks on which one controller fared the same.
#[derive(Clone, Debug, Serialize)]
pub struct Run {
    pub tick: u32,
    pub last_tick: u32,
    pub actor: String,
    pub controller: Citation,
    pub verdict: Verdict,
    pub false_lines: Vec<FalseLine>,
    #[serde(skip)]
    spans: Vec<Span>,
}

/// One test of one controller, as the events tell it.
struct Test {
    actor: Handle,
    source: ControllerRef,
    verdict: Verdict,
    false_lines: Vec<(Span, Vec<Value>)>,
}

fn tests(events: &[Event]) -> Vec<Test> {
    let mut tests: Vec<Test> = Vec::new();
    for &event in events {
        let (actor, source, verdict) = match event {
            Event::Fired { actor, source } => (actor, source, Verdict::Fired),
            Event::FalseTrigger { actor, source, .. } => (actor, source, Verdict::TriggersFalse),
            Event::Skipped { actor, source, in_hit_pause: true } => (actor, source, Verdict::HitPause),
            Event::Skipped { actor, source, .. } => (actor, source, Verdict::Persistent),
            Event::Part(value) => {
                let line = tests.last_mut().and_then(|test| test.false_lines.last_mut());
                line.into_iter().for_each(|(_, values)| values.push(value));
                continue;
            }
            _ => continue,
        };
        let goes_on =
            |test: &mut Test| (test.actor, test.source, test.verdict) == (actor, source, Verdict::TriggersFalse);
        let mut false_lines = tests.pop_if(goes_on).map(|test| test.false_lines).unwrap_or_default();
        match event {
            Event::FalseTrigger { span, .. } => false_lines.push((span, Vec::new())),
            _ => false_lines.clear(),
        }
        tests.push(Test { actor, source, verdict, false_lines });
    }
    tests
}

#[derive(Default)]
pub struct Watch {
    pub runs: Vec<Run>,
    is_chosen: HashMap<ControllerRef, bool>,
    /// By the actor's ID.
    latest: HashMap<(i32, ControllerRef), usize>,
}

impl Watch {
    /// `player` is the slot of the only player to tell of, with its helpers.
    pub fn record(&mut self, choice: &Choice, player: Option<Slot>, tick: u32, fight: &Fight, events: &[Event]) {
        let setup = &*fight.setup;
        for Test { actor, source, verdict, false_lines } in tests(events) {
            if player.is_some_and(|slot| fight.world.actors[actor.slot].root != slot)
                || !*self.is_chosen.entry(source).or_insert_with(|| choice.includes(setup, source))
            {
                continue;
            }
            let spans: Vec<_> = false_lines.iter().map(|(span, _)| *span).collect();
            if let Some(run) = self.latest.get(&(actor.id, source)).map(|&index| &mut self.runs[index])
                && run.last_tick + 1 >= tick
                && (run.verdict, &run.spans) == (verdict, &spans)
            {
                run.last_tick = tick;
                continue;
            }
            let describe = |(span, values): &(Span, Vec<Value>)| {
                let line = source.controller(setup).trigger_lines().find(|line| line.span == *span)?;
                let parts = Part::all(&line.expression, values, &setup.character(source.entrant).commands);
                Some(FalseLine { line: Citation::at(setup, source, *span), parts })
            };
            let false_lines = false_lines.iter().filter_map(describe).collect();
            let (name, controller) = (actor_name(fight, actor), Citation::of(setup, source));
            self.latest.insert((actor.id, source), self.runs.len());
            self.runs.push(Run { tick, last_tick: tick, actor: name, controller, verdict, false_lines, spans });
        }
    }
}

/// Each controller, with its runs under it.
impl fmt::Display for Watch {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut firsts = HashMap::new();
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for (index, run) in self.runs.iter().enumerate() {
            let first = *firsts.entry((&run.actor, &run.controller)).or_insert(index);
            groups.entry((&run.actor, first)).or_default().push(run);
        }
        for group in groups.into_values() {
            writeln!(formatter, "{}, {}", group[0].actor, group[0].controller)?;
            for run in group {
                let verdict = match run.verdict {
                    Verdict::Fired => "fired",
                    Verdict::TriggersFalse => "did not fire",
                    Verdict::HitPause => "not tested in a hit pause, since it lacks ignorehitpause",
                    Verdict::Persistent => "not tested, because of its `persistent`",
                };
                writeln!(formatter, "  {}: {verdict}", ticks(run.tick, run.last_tick))?;
                for FalseLine { line, parts } in &run.false_lines {
                    writeln!(formatter, "    line {} is false: {}", line.line, line.text)?;
                    if !parts.is_empty() {
                        writeln!(formatter, "      on tick {}, {}", run.tick, Part::list(parts))?;
                    }
                }
            }
        }
        Ok(())
    }
}
