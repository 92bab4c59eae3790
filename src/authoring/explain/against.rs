//! Where a case departs from its recording, and what ran there.
//!
//! The cause often lies long before the first difference in the trace. So a recording may have a second table beside
//! it, of what the trace hides: the random generator, every digit of the lengths, and triggers such as the `GetHitVar`s.

use std::fmt;
use std::path::Path;

use serde::Serialize;

use super::attacks::{Entry, Journal};
use super::recording::{Mismatch, Recording, mismatches, row};
use super::{Citation, actor_name};
use crate::fight::Fight;
use crate::fight::actor::Handle;
use crate::fight::event::{ControllerRef, Detail, Event, Observer};
use crate::fight::world::random::Random;
use crate::format::problem::LoadError;
use crate::format::version::Version;
use crate::report::wording::count;
use crate::script::commands::Commands;
use crate::script::expression::Expression;
use crate::script::parser::{Vocabulary, compile};
use crate::script::value::Value;
use crate::session::case::Case;
use crate::session::take::Take;
use crate::session::trace;

#[derive(Debug, Default, Serialize)]
pub struct Comparison {
    /// How many ticks agree.
    pub ticks: u32,
    /// The first difference in each hidden column, up to the first in the trace.
    pub hidden: Vec<Difference>,
    pub draws: Option<Slip>,
    pub difference: Option<Difference>,
    /// On the tick of that difference: the controllers that fired for its actor, and everyone's attacks.
    pub fired: Vec<Fired>,
    pub attacks: Vec<Entry>,
}

#[derive(Debug, Serialize)]
pub struct Difference {
    pub tick: u32,
    pub id: i32,
    pub actor: String,
    pub columns: Vec<Mismatch>,
}

/// The first tick on which the two engines draw different counts of random numbers.
#[derive(Debug, Serialize)]
pub struct Slip {
    pub tick: u32,
    pub played: Option<u32>,
    pub recorded: Option<u32>,
    /// What drew ours, in order.
    pub drawers: Vec<String>,
}

#[derive(Debug, Serialize)]
pub struct Fired {
    pub controller: Citation,
    pub lines: Vec<String>,
}

pub fn compare(case: &Case, path: &Path) -> Result<Comparison, LoadError> {
    let recording = Recording::read(path)?;
    let beside =
        path.to_str().and_then(|path| path.rsplit_once(".tsv")).map(|(name, end)| format!("{name}.hidden.tsv{end}"));
    let hidden = beside.as_ref().map(Path::new).filter(|path| path.exists()).map(Recording::read).transpose()?;
    let mut hidden = hidden.as_ref().map(|table| (Hidden::new(table.header()), table.by_tick()));
    let (mut recorded, mut comparison) = (recording.by_tick(), Comparison::default());
    let (mut take, mut observer) = (Take::new(case), Observer::new(Detail::Reasons));
    for tick in 0..case.file.ticks {
        let generator = take.fight.world.random;
        observer.events.clear();
        take.step(Some(&mut observer));
        let fight = &mut take.fight;
        if let Some((hidden, lines)) = &mut hidden {
            let lines = lines(tick);
            comparison.hidden.extend(lines.iter().filter_map(|line| hidden.compare(tick, fight, line)));
            if comparison.draws.is_none() {
                let theirs = lines.first().and_then(|line| row(hidden.header, line).get("generator")?.parse().ok());
                comparison.draws =
                    theirs.and_then(|state| slip(tick, fight, &observer.events, [generator, Random::new(state)]));
            }
        }
        if let Some(difference) = first_difference(tick, fight, recording.header(), &recorded(tick)) {
            let mut journal = Journal::default();
            journal.record(tick, fight, &observer.events);
            comparison.attacks = journal.entries().cloned().collect();
            comparison.fired = fired(fight, &observer.events, difference.id);
            comparison.difference = Some(difference);
            break;
        }
        comparison.ticks += 1;
    }
    Ok(comparison)
}

fn first_difference(tick: u32, fight: &mut Fight, header: &str, recorded: &[&str]) -> Option<Difference> {
    let played = trace::tick_rows(fight);
    let played: Vec<_> = played.lines().collect();
    (0..played.len().max(recorded.len())).filter(|&index| played.get(index) != recorded.get(index)).find_map(|index| {
        let ours = played.get(index).map(|line| row(trace::HEADER, line));
        let theirs = recorded.get(index).map(|line| row(header, line));
        // Rows go by ID, so the lower of two is the actor that only one side has.
        let ids = [&ours, &theirs].map(|row| row.as_ref().and_then(|row| row.get("id")?.parse::<i32>().ok()));
        let id = ids.into_iter().flatten().min().unwrap_or_default();
        let columns = match ours.zip(theirs).filter(|_| ids[0] == ids[1]) {
            Some((ours, theirs)) => mismatches(&ours, &theirs),
            None => {
                let [played, recorded] = ids.map(|own| (own == Some(id)).to_string());
                vec![Mismatch { column: "exists".into(), played, recorded }]
            }
        };
        Difference::new(tick, fight, id, columns)
    })
}

impl Difference {
    fn new(tick: u32, fight: &Fight, id: i32, columns: Vec<Mismatch>) -> Option<Self> {
        let name = |slot| actor_name(fight, fight.world.handle(slot));
        let actor = || fight.world.find_id(id).map_or("a helper".into(), name);
        (!columns.is_empty()).then(|| Self { tick, id, actor: actor(), columns })
    }
}

const LENGTHS: [&str; 5] = ["camx", "x", "y", "vx", "vy"];
/// Less than any rounding to 32 bits, and more than a change of units makes.
const LEAST_DRIFT: f64 = 1e-10;

/// The hidden columns that have not differed yet.
struct Hidden<'a> {
    header: &'a str,
    triggers: Vec<(&'a str, Expression)>,
    has_drifted: [bool; LENGTHS.len()],
}

impl<'a> Hidden<'a> {
    fn new(header: &'a str) -> Self {
        let vocabulary = Vocabulary { commands: &Commands::default(), version: Version::V1_1 };
        let trigger = |name: &'a str| Some((name, compile(name.as_bytes(), vocabulary).ok()?));
        let triggers = header.split('\t').filter_map(trigger).filter(|(_, trigger)| !trigger.has_side_effects());
        Self { header, triggers: triggers.collect(), has_drifted: [false; _] }
    }

    fn compare(&mut self, tick: u32, fight: &mut Fight, line: &str) -> Option<Difference> {
        let recorded = row(self.header, line);
        let id = recorded.get("id")?.parse().ok()?;
        let (slot, mut columns) = (fight.world.find_id(id)?, Vec::new());
        let actor = &fight.world.actors[slot];
        let lengths = std::iter::once(fight.world.camera.position.x).chain(trace::lengths(actor));
        for ((name, played), has_drifted) in LENGTHS.into_iter().zip(lengths).zip(&mut self.has_drifted) {
            let Some(recorded) = recorded.get(name).and_then(|cell| cell.parse::<f64>().ok()) else { continue };
            if !*has_drifted && (played - recorded).abs() > LEAST_DRIFT {
                *has_drifted = true;
                columns.push(Mismatch {
                    column: name.into(),
                    played: played.to_string(),
                    recorded: recorded.to_string(),
                });
            }
        }
        // The recorder gives lengths in the actor's own units, and a trigger in those of its state.
        let scale = fight.setup.character(actor.state.owner).unit / actor.unit;
        self.triggers.retain(|(name, trigger)| {
            let (played, is_real) = match fight.evaluate(slot, trigger) {
                Value::Float(length) => (trace::Real(f64::from(length) * scale).to_string(), true),
                value => (value.to_string(), false),
            };
            let mismatch = recorded.get(name).and_then(|recorded| Mismatch::between(name, &played, recorded, is_real));
            mismatch.map(|mismatch| columns.push(mismatch)).is_none()
        });
        Difference::new(tick, fight, id, columns)
    }
}

fn slip(tick: u32, fight: &Fight, events: &[Event], [before, theirs]: [Random; 2]) -> Option<Slip> {
    let drawer = |event: &Event| {
        let Event::Drew { actor, source, count } = *event else { return None };
        let what = source.map_or("dust".into(), |source| Citation::of(&fight.setup, source).to_string());
        Some(format!("{count} by {}: {what}", actor_name(fight, actor)))
    };
    (theirs != fight.world.random).then(|| Slip {
        tick,
        played: before.draws_until(fight.world.random),
        recorded: before.draws_until(theirs),
        drawers: events.iter().filter_map(drawer).collect(),
    })
}

fn fired(fight: &Fight, events: &[Event], id: i32) -> Vec<Fired> {
    let quote = |source: ControllerRef| {
        let text = &source.state(&fight.setup).text;
        let lines = text.lines_from(source.controller(&fight.setup).span.line + 1);
        let lines = lines.take_while(|line| !line.is_bracketed()).map(|line| text.show(line.text));
        Fired { controller: Citation::of(&fight.setup, source), lines: lines.collect() }
    };
    let source = |event: &Event| match *event {
        Event::Fired { actor: Handle { id: own, .. }, source } if own == id => Some(source),
        _ => None,
    };
    events.iter().filter_map(source).map(quote).collect()
}

impl fmt::Display for Difference {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let cell = |cell: &Mismatch| format!("{} {}, recorded {}", cell.column, cell.played, cell.recorded);
        let cells: Vec<_> = self.columns.iter().map(cell).collect();
        write!(formatter, "tick {}, {} (ID {}): {}", self.tick, self.actor, self.id, cells.join("; "))
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.hidden.iter().try_for_each(|difference| writeln!(formatter, "Hidden, on {difference}"))?;
        if let Some(Slip { tick, played, recorded, drawers }) = &self.draws {
            let [played, recorded] =
                [played, recorded].map(|draws| draws.map_or("many".into(), |draws| draws.to_string()));
            writeln!(formatter, "Random draws part on tick {tick}: {played}, recorded {recorded}")?;
            drawers.iter().try_for_each(|drawer| writeln!(formatter, "  {drawer}"))?;
        }
        let Some(difference) = &self.difference else {
            return writeln!(formatter, "The trace agrees for {}.", count(self.ticks as usize, "tick"));
        };
        writeln!(formatter, "The trace differs on {difference}")?;
        for Fired { controller, lines } in &self.fired {
            writeln!(formatter, "  fires {controller}")?;
            lines.iter().try_for_each(|line| writeln!(formatter, "    {line}"))?;
        }
        self.attacks.iter().try_for_each(|attack| write!(formatter, "{attack}"))
    }
}
