//! Scenarios: cases with expectations, which `statedef test` runs.

mod expectation;
mod hit_log;
pub mod junit;
pub mod recording;

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;

use self::expectation::{Expectation, Failure};
use super::case::{Case, CaseFile, parse_toml};
use super::explain::attacks::Journal;
use super::explain::{actor_name, play};
use super::output::{Existing, count, write_file};
use super::verdict::Forfeit;
use crate::fight::event::Event;
use crate::format::file::Place;
use crate::format::problem::{LoadError, Severity};
use crate::format::text::{Text, show};
use crate::script::game_folder::GameFolder;

/// The newest format that this release reads. A scenario that names none is of version 1.
const VERSION: u32 = 1;
/// How many ticks before and after a failure its events are shown for, and how many of them at most.
const NEARBY_TICKS: u32 = 20;
const MOST_EVENTS: usize = 12;
const DEEPEST_FOLDER: usize = 8;

/// What a scenario has besides its case.
#[derive(Deserialize)]
struct ScenarioFile {
    #[serde(default)]
    expect: Vec<Spanned<expectation::Written>>,
    #[serde(rename = "version")]
    _version: Option<u32>,
    #[serde(rename = "about")]
    _about: Option<String>,
    #[serde(rename = "shots")]
    _shots: Option<Vec<u32>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Passed,
    Failed,
    Unusable,
}

pub struct Report {
    pub name: String,
    pub status: Status,
    pub details: String,
}

/// The scenario that a path names, or those under it. In a folder, a TOML file with no key of a scenario is not one.
pub fn find(path: &Path) -> Vec<PathBuf> {
    fn search(place: &Place, depth: usize) -> Vec<PathBuf> {
        let is_scenario = || {
            let table = place.read_text().and_then(|text| parse_toml::<toml::Table>(&text));
            table.map_or(true, |table| ["ticks", "p1", "p2", "expect"].iter().any(|key| table.contains_key(*key)))
        };
        if place.is_folder() && depth < DEEPEST_FOLDER {
            place.children().iter().flat_map(|child| search(child, depth + 1)).collect()
        } else {
            let is_wanted = depth == 0 || place.has_extension("toml") && is_scenario();
            place.disk_path().filter(|_| is_wanted).map(Into::into).into_iter().collect()
        }
    }
    search(&Place::on_disk(path), 0)
}

/// With `bless`, the hit log is stored beside the scenario, and not compared with the one that is there.
pub fn run(path: &Path, game: &GameFolder, bless: bool) -> Report {
    let (status, details) = judge(path, game, bless).unwrap_or_else(|error| (Status::Unusable, format!("{error}\n")));
    Report { name: Place::on_disk(path).to_string(), status, details }
}

fn judge(path: &Path, game: &GameFolder, bless: bool) -> Result<(Status, String), LoadError> {
    let text = Place::on_disk(path).read_text()?;
    let (case, mut expectations) = load(&text, path, game)?;
    let snapshot = path.with_extension("hits");
    let stored = (!bless && snapshot.exists()).then(|| hit_log::read_snapshot(&snapshot)).transpose()?;
    if expectations.is_empty() && stored.is_none() && !bless {
        return Err(LoadError::in_file(
            &text.name,
            "expects nothing: add an [[expect]], or store its hits with --bless",
        ));
    }

    let (mut journal, mut changes) = (Journal::default(), Vec::new());
    let fight = play(&case, |tick, fight, events| {
        journal.record(tick, fight, events);
        expectations.iter_mut().for_each(|expectation| expectation.observe(tick, fight));
        for event in events {
            if let &Event::StateChanged { actor, from, to } = event {
                changes.push((
                    tick,
                    format!("tick {tick}: {} goes from state {from} to {to}\n", actor_name(fight, actor)),
                ));
            }
        }
    });
    let mut failures: Vec<_> =
        expectations.into_iter().filter_map(|expectation| expectation.finish(&journal).err()).collect();
    let whole = |file: &Path, message| Failure {
        location: LoadError::in_file(file.display(), "").location,
        message,
        ticks: 0..=u32::MAX,
    };
    failures.extend(Forfeit::of_fault(&fight).map(|forfeit| whole(path, forfeit.reason)));
    let difference = stored.and_then(|stored| hit_log::compare(&stored, &journal, &(0..=u32::MAX)));
    failures.extend(
        difference.map(|lines| whole(&snapshot, format!("the hits have changed; --bless accepts them\n{lines}"))),
    );
    if bless && failures.is_empty() {
        write_file(&snapshot, hit_log::snapshot(&journal).as_bytes(), Existing::Replace)?;
    }

    let mut details: String =
        failures.iter().map(|failure| format!("{}: {}\n", failure.location, failure.message)).collect();
    details.extend(failures.first().map(|failure| events_around(failure, &journal, changes)));
    details += &load_errors(&case);
    Ok((if failures.is_empty() { Status::Passed } else { Status::Failed }, details))
}

fn load(text: &Text, path: &Path, game: &GameFolder) -> Result<(Case, Vec<Expectation>), LoadError> {
    let version = parse_toml::<toml::Table>(text)?.remove("version").unwrap_or(VERSION.into());
    if !version.as_integer().is_some_and(|version| (1..=VERSION.into()).contains(&version)) {
        let message = format!("version {version} is not known; this release reads scenarios up to version {VERSION}");
        return Err(LoadError::in_file(&text.name, message));
    }
    let not_of_scenario = ignored_keys::<ScenarioFile>(text);
    if let Some(key) =
        ignored_keys::<CaseFile>(text).iter().find(|key| key.contains('.') || not_of_scenario.contains(key))
    {
        let name = key.rsplit('.').next().unwrap_or(key).as_bytes();
        let line = text.lines().find(|line| line.entry().map(|entry| entry.key).or(line.header()) == Some(name));
        let location = text.locate(line.map(|line| line.position).unwrap_or_default());
        return Err(LoadError::at(location, format!("unknown key `{}`", show(key.as_bytes()))));
    }
    let file: ScenarioFile = parse_toml(text)?;
    let case = Case::parse(text, path, game)?;
    let compile = |written: Spanned<_>| {
        let location = text.locate_byte(written.span().start);
        Expectation::compile(written.into_inner(), location.clone(), &case)
            .map_err(|message| LoadError::at(location, message))
    };
    let expectations = file.expect.into_iter().map(compile).collect::<Result<_, _>>()?;
    Ok((case, expectations))
}

/// The keys that `T` does not read, such as `p1.lief`. Any other fault is left for `parse_toml` to report.
fn ignored_keys<T: DeserializeOwned>(text: &Text) -> Vec<String> {
    let mut keys = Vec::new();
    if let Ok(document) = toml::Deserializer::parse(&String::from_utf8_lossy(text.bytes())) {
        let _: Result<T, _> = serde_ignored::deserialize(document, |key| keys.push(key.to_string().replace(".?", "")));
    }
    keys
}

fn events_around(failure: &Failure, journal: &Journal, changes: Vec<(u32, String)>) -> String {
    let ticks = failure.ticks.start().saturating_sub(NEARBY_TICKS)..=failure.ticks.end().saturating_add(NEARBY_TICKS);
    let attacks = journal.entries().map(|entry| (entry.tick, entry.to_string()));
    // Attacks come first, so that they are the ones kept when there are too many events.
    let mut events: Vec<_> =
        attacks.chain(changes).filter(|(tick, _)| ticks.contains(tick)).take(MOST_EVENTS).collect();
    events.sort_by_key(|(tick, _)| *tick);
    let lines: String = events.iter().flat_map(|(_, event)| event.lines()).map(|line| format!("  {line}\n")).collect();
    if lines.is_empty() {
        "no one attacked or changed state around then\n".into()
    } else {
        format!("what happened:\n{lines}")
    }
}

/// A line that could not be read counts as false, which can fail a scenario or make it pass for nothing.
fn load_errors(case: &Case) -> String {
    let problems = case.setup.entrants.iter().flat_map(|entrant| &entrant.character.problems);
    let mut errors: Vec<_> = problems.filter(|problem| problem.severity == Severity::Error).collect();
    errors.sort_by_key(|error| &error.location);
    errors.dedup();
    let note = |first| {
        format!(
            "note: played with {}, which `statedef check` lists; the first is\n  {first}\n",
            count(errors.len(), "error")
        )
    };
    errors.first().map(note).unwrap_or_default()
}
