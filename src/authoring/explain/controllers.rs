//! Why chosen controllers did or did not fire.

use std::collections::{BTreeMap, HashMap};
use std::{fmt, io};

use serde::Serialize;

use super::{Citation, Part, actor_name};
use crate::fight::Fight;
use crate::fight::actor::Handle;
use crate::fight::event::{ControllerRef, Event};
use crate::fight::world::setup::Setup;
use crate::fight::world::slot::Slot;
use crate::format::problem::Span;
use crate::report::spool::Spool;
use crate::report::wording::ticks;
use crate::script::commands::CommandSet;
use crate::script::controllers::Operation;
use crate::script::expression::{Clause, Expression};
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
    /// The names that the chosen controllers of an entrant ask for.
    pub fn commands(&self, setup: &Setup, entrant: usize) -> CommandSet {
        let mut names = CommandSet::default();
        for (state, own) in setup.character(entrant).states.iter().enumerate() {
            let chosen = own
                .controllers
                .iter()
                .enumerate()
                .filter(|&(controller, _)| self.includes(setup, ControllerRef { entrant, state, controller }));
            for line in chosen.flat_map(|(_, controller)| controller.trigger_lines()) {
                line.expression.walk(&mut |part| {
                    if let Expression::Clause(Clause::Command(name), true) = part {
                        names.insert(*name)
                    }
                });
            }
        }
        names
    }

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
    /// An earlier controller of its state changed the state.
    Preempted,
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
    pub preempted_by: Option<Citation>,
    #[serde(skip)]
    spans: Vec<Span>,
}

/// One test of one controller, as the events tell it.
struct Test {
    actor: Handle,
    source: ControllerRef,
    verdict: Verdict,
    false_lines: Vec<(Span, Vec<Value>)>,
    preempted_by: Option<ControllerRef>,
}

fn tests(setup: &Setup, events: &[Event]) -> Vec<Test> {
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
        tests.push(Test { actor, source, verdict, false_lines, preempted_by: None });
        if verdict == Verdict::Fired
            && matches!(source.controller(setup).operation, Operation::ChangeState(_) | Operation::SelfState(_))
        {
            tests.extend((source.controller + 1..source.state(setup).controllers.len()).map(|controller| Test {
                actor,
                source: ControllerRef { controller, ..source },
                verdict: Verdict::Preempted,
                false_lines: Vec::new(),
                preempted_by: Some(source),
            }));
        }
    }
    tests
}

/// A long case has more runs than fit in memory, so each is written out as it ends.
pub struct Watch {
    as_json: bool,
    is_chosen: HashMap<ControllerRef, bool>,
    /// The runs that may go on, by the actor's ID. Runs are numbered as they start.
    latest: BTreeMap<(i32, [usize; 3]), (u32, Run)>,
    /// The number of the first run of each actor's controller.
    groups: HashMap<(String, Citation), u32>,
    started: u32,
    /// By that number, and the run's own.
    ended: Spool<[u32; 2]>,
}

impl Watch {
    /// `player` is the slot of the only player to tell of, with its helpers.
    pub fn record(&mut self, choice: &Choice, player: Option<Slot>, tick: u32, fight: &Fight, events: &[Event]) {
        let setup = &*fight.setup;
        self.end_runs_before(tick);
        for Test { actor, source, verdict, false_lines, preempted_by } in tests(setup, events) {
            if player.is_some_and(|slot| fight.world.actors[actor.slot].root != slot)
                || !*self.is_chosen.entry(source).or_insert_with(|| choice.includes(setup, source))
            {
                continue;
            }
            let spans: Vec<_> = false_lines
                .iter()
                .map(|(span, _)| *span)
                .chain(preempted_by.map(|by| by.controller(setup).span))
                .collect();
            let key = (actor.id, [source.entrant, source.state, source.controller]);
            if let Some((_, run)) = self.latest.get_mut(&key)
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
            self.groups.entry((name.clone(), controller.clone())).or_insert(self.started);
            let run = Run {
                tick,
                last_tick: tick,
                actor: name,
                controller,
                verdict,
                false_lines,
                preempted_by: preempted_by.map(|by| Citation::of(setup, by)),
                spans,
            };
            if let Some((number, earlier)) = self.latest.insert(key, (self.started, run)) {
                self.end(number, &earlier);
            }
            self.started += 1;
        }
    }

    pub fn new(as_json: bool) -> Self {
        Self {
            as_json,
            is_chosen: HashMap::new(),
            latest: BTreeMap::new(),
            groups: HashMap::new(),
            started: 0,
            ended: Spool::new(),
        }
    }

    /// Writes out the runs that cannot go on to this tick.
    fn end_runs_before(&mut self, tick: u32) {
        let ended: Vec<_> = self.latest.extract_if(.., |_, (_, run)| run.last_tick + 1 < tick).collect();
        ended.into_iter().for_each(|(_, (number, run))| self.end(number, &run));
    }

    fn end(&mut self, number: u32, run: &Run) {
        if self.as_json {
            return self.ended.add([0, number], &format!("{:#}", serde_json::json!(run)).replace('\n', "\n    "));
        }
        let group = self.groups[&(run.actor.clone(), run.controller.clone())];
        self.ended.add([group, number], &run.to_string());
    }

    /// The report in pieces: one JSON object, or each controller with its runs under it. There is no text without runs.
    pub fn finish(mut self) -> io::Result<impl Iterator<Item = io::Result<String>>> {
        self.end_runs_before(u32::MAX);
        let mut groups: Vec<_> = self.groups.into_iter().collect();
        groups.sort_by(|((one, _), first), ((other, _), second)| (one, first).cmp(&(other, second)));
        let places: HashMap<_, _> = groups.iter().map(|&(_, first)| first).zip(0..).collect();
        self.ended.sort_by_key(|&[group, number]| (places.get(&group).copied(), number));
        let runs = self.ended.into_pieces()?;
        let [opening, closing] = match (self.as_json, self.started) {
            (false, _) => [None; 2],
            (true, 0) => [Some("{\n  \"controllers\": []\n}\n"), None],
            (true, _) => [Some("{\n  \"controllers\": [\n    "), Some("\n  ]\n}\n")],
        };
        let runs = runs.map(move |run| {
            run.map(|([group, number], text)| match number {
                1.. if self.as_json => format!(",\n    {text}"),
                _ if self.as_json || number != group => text,
                _ => {
                    let ((actor, controller), _) = &groups[places[&group]];
                    format!("{actor}, {controller}\n{text}")
                }
            })
        });
        let [opening, closing] = [opening, closing].map(|text| text.map(|text| Ok(text.to_owned())));
        Ok(opening.into_iter().chain(runs).chain(closing))
    }
}

impl fmt::Display for Run {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let verdict = match self.verdict {
            Verdict::Fired => "fired",
            Verdict::TriggersFalse => "did not fire",
            Verdict::HitPause => "not tested in a hit pause, since it lacks ignorehitpause",
            Verdict::Persistent => "not tested, because of its `persistent`",
            Verdict::Preempted => "not tested, since an earlier controller changed the state first",
        };
        writeln!(formatter, "  {}: {verdict}", ticks(self.tick, self.last_tick))?;
        self.preempted_by.iter().try_for_each(|earlier| writeln!(formatter, "    {earlier}"))?;
        for FalseLine { line, parts } in &self.false_lines {
            writeln!(formatter, "    line {} is false: {}", line.line, line.text)?;
            if !parts.is_empty() {
                writeln!(formatter, "      on tick {}, {}", self.tick, Part::list(parts))?;
            }
        }
        Ok(())
    }
}
