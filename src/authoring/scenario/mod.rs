//! Scenarios: cases with expectations, which `statedef test` runs.

mod expectation;
mod hit_log;
pub mod junit;
pub mod recording;

use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::Spanned;

use self::expectation::{Expectation, Failure};
use super::explain::attacks::Journal;
use super::explain::{actor_name, play};
use crate::content::game_folder::GameFolder;
use crate::content::output::{Existing, write_folder};
use crate::content::place::Place;
use crate::fight::event::Event;
use crate::format::document::Document;
use crate::format::problem::{LoadError, Severity};
use crate::report::wording::count;
use crate::session::case::{Case, CaseFile};
use crate::session::verdict::Forfeit;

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
    let is_scenario = |place: &&Place| {
        let table = place.read_document().and_then(|document| document.parse::<toml::Table>());
        table.map_or(true, |table| ["ticks", "p1", "p2", "expect"].iter().any(|key| table.contains_key(*key)))
    };
    let top = Place::on_disk(path);
    if !top.is_folder() {
        return vec![path.to_owned()];
    }
    let files = top.files(DEEPEST_FOLDER);
    let scenarios = files.iter().filter(|place| place.has_extension("toml") || place.is_folder()).filter(is_scenario);
    scenarios.filter_map(Place::disk_path).map(PathBuf::from).collect()
}

/// With `bless`, the hit log is stored beside the scenario, and not compared with the one that is there.
pub fn run(path: &Path, game: &GameFolder, bless: bool) -> Report {
    let (status, details) = judge(path, game, bless).unwrap_or_else(|error| (Status::Unusable, format!("{error}\n")));
    Report { name: Place::on_disk(path).to_string(), status, details }
}

fn judge(path: &Path, game: &GameFolder, bless: bool) -> Result<(Status, String), LoadError> {
    let document = Place::on_disk(path).read_document()?;
    let (case, mut expectations) = load(&document, path, game)?;
    let snapshot = path.with_extension("hits");
    let stored = (!bless && snapshot.exists()).then(|| hit_log::read_snapshot(&snapshot)).transpose()?;
    if expectations.is_empty() && stored.is_none() && !bless {
        return Err(LoadError::in_file(
            document.name(),
            "expects nothing: add an [[expect]], or store its hits with --bless",
        ));
    }

    let mut journal = Journal::default();
    let fight = play(&case, |tick, fight, events| {
        journal.record(tick, fight, events);
        expectations.iter_mut().for_each(|expectation| expectation.observe(tick, fight));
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
        // The scenario may have come from a stranger, with a link where its snapshot goes.
        let file = (snapshot.file_name().unwrap_or_default().into(), hit_log::snapshot(&journal).into());
        write_folder(&snapshot.with_file_name(""), &[file], Existing::Replace)?;
    }

    let mut details: String =
        failures.iter().map(|failure| format!("{}: {}\n", failure.location, failure.message)).collect();
    details.extend(failures.first().map(|failure| events_around(failure, &journal, &case)));
    details += &load_errors(&case);
    Ok((if failures.is_empty() { Status::Passed } else { Status::Failed }, details))
}

fn load(document: &Document, path: &Path, game: &GameFolder) -> Result<(Case, Vec<Expectation>), LoadError> {
    let version = document.parse::<toml::Table>()?.remove("version").unwrap_or(VERSION.into());
    if !version.as_integer().is_some_and(|version| (1..=VERSION.into()).contains(&version)) {
        let message = format!("version {version} is not known; this release reads scenarios up to version {VERSION}");
        return Err(LoadError::in_file(document.name(), message));
    }
    let [of_case, of_scenario] = [document.ignored_keys::<CaseFile>(), document.ignored_keys::<ScenarioFile>()];
    if let Some(key) = of_case.iter().find(|key| key.contains('.') || of_scenario.contains(*key)) {
        return Err(LoadError::at(document.locate_key(key), format!("unknown key `{key}`")));
    }
    let file: ScenarioFile = document.parse()?;
    let case = Case::parse(document, path, game)?;
    let compile = |written: Spanned<_>| {
        let location = document.locate(written.span().start);
        Expectation::compile(written.into_inner(), location.clone(), &case)
            .map_err(|message| LoadError::at(location, message))
    };
    let expectations = file.expect.into_iter().map(compile).collect::<Result<_, _>>()?;
    Ok((case, expectations))
}

fn events_around(failure: &Failure, journal: &Journal, case: &Case) -> String {
    let ticks = failure.ticks.start().saturating_sub(NEARBY_TICKS)..=failure.ticks.end().saturating_add(NEARBY_TICKS);
    let attacks = journal.entries().filter(|entry| ticks.contains(&entry.tick));
    // Attacks come first, so that they are the ones kept when there are too many events.
    let mut events: Vec<_> = attacks.take(MOST_EVENTS).map(|entry| (entry.tick, entry.to_string())).collect();
    // It is played again, since keeping every change of state would make memory grow with the ticks.
    play(case, |tick, fight, happened| {
        for event in happened.iter().filter(|_| ticks.contains(&tick)) {
            if let &Event::StateChanged { actor, from, to } = event
                && events.len() < MOST_EVENTS
            {
                events.push((
                    tick,
                    format!("tick {tick}: {} goes from state {from} to {to}\n", actor_name(fight, actor)),
                ));
            }
        }
    });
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
