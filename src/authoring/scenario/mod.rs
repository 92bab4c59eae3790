//! Scenarios: cases with expectations, which `statedef test` runs.

pub mod coverage;
mod expectation;
mod hit_log;
pub mod junit;
pub mod recording;
pub mod timeline;

use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::Spanned;

use self::coverage::Coverage;
use self::expectation::{Expectation, Failure, NEVER_DUE};
use super::explain::attacks::{Journal, Outcome};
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
pub const VERSION: u32 = 2;
/// How many ticks before and after a failure its events are shown for, and how many of them at most.
const NEARBY_TICKS: u32 = 20;
const MOST_EVENTS: usize = 12;
/// So that its timeline stays within the limit of a text file.
const MOST_BLESSED_TICKS: u32 = 100_000;
const DEEPEST_FOLDER: usize = 8;

/// What a scenario has besides its case.
#[derive(Deserialize)]
struct ScenarioFile {
    #[serde(default)]
    expect: Vec<Spanned<expectation::Written>>,
    version: Option<u32>,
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

/// What to store beside a scenario, in place of comparing it with what is there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Bless {
    #[default]
    Nothing,
    /// Its hit log, and its timeline if it has one.
    Hits,
    Whole,
}

/// Runs scenarios, and keeps what they have covered and read.
#[derive(Default)]
pub struct Runner {
    pub game: GameFolder,
    pub bless: Bless,
    pub coverage: Coverage,
    pub sources: Vec<Place>,
}

impl Runner {
    pub fn run(&mut self, path: &Path) -> Report {
        let (status, details) = self.judge(path).unwrap_or_else(|error| (Status::Unusable, format!("{error}\n")));
        Report { name: Place::on_disk(path).to_string(), status, details }
    }

    fn judge(&mut self, path: &Path) -> Result<(Status, String), LoadError> {
        let document = Place::on_disk(path).read_document()?;
        let (case, version, mut expectations) = load(&document, path, &self.game)?;
        self.sources.extend(case.setup.entrants.iter().flat_map(|entrant| entrant.character.sources.clone()));
        let [hit_file, timeline_file] = ["hits", timeline::EXTENSION].map(|extension| path.with_extension(extension));
        let compares = self.bless == Bless::Nothing;
        let hits = (compares && hit_file.exists()).then(|| hit_log::read_snapshot(&hit_file)).transpose()?;
        let whole =
            (compares && timeline_file.exists()).then(|| Place::on_disk(&timeline_file).read_text()).transpose()?;
        if compares && expectations.is_empty() && hits.is_none() && whole.is_none() {
            return Err(LoadError::in_file(
                document.name(),
                "expects nothing: add an [[expect]], or store its hits with --bless",
            ));
        }
        let mut checker = whole.as_ref().map(timeline::Checker::new).transpose()?;
        let mut writer =
            (self.bless == Bless::Whole || !compares && timeline_file.exists()).then(timeline::Writer::default);
        if writer.is_some() && case.file.ticks > MOST_BLESSED_TICKS {
            return Err(LoadError::in_file(
                document.name(),
                format!("has more than the limit of {MOST_BLESSED_TICKS} ticks for a timeline"),
            ));
        }

        let mut journal = Journal::default();
        let take = play(&case, |tick, fight, events| {
            journal.record(tick, fight, events);
            self.coverage.follow(fight, events);
            expectations.iter_mut().for_each(|expectation| expectation.observe(tick, fight));
            checker.iter_mut().for_each(|checker| checker.follow(tick, fight));
            writer.iter_mut().for_each(|writer| writer.follow(tick, fight));
        });
        self.coverage.gather(&case.setup);

        let of_file = |file: &Path, message| Failure {
            location: LoadError::in_file(file.display(), "").location,
            message,
            ticks: 0..=u32::MAX,
        };
        let mut failures: Vec<_> = load_errors(&case).into_iter().collect();
        failures.extend(
            take.unmet()
                .map(|condition| Failure { location: condition.location.clone(), ..of_file(path, NEVER_DUE.into()) }),
        );
        failures.extend(expectations.into_iter().filter_map(|expectation| expectation.finish(version, &journal).err()));
        failures.extend(Forfeit::of_fault(&take.fight).map(|forfeit| of_file(path, forfeit.reason)));
        let difference =
            hits.and_then(|(stored, version)| hit_log::compare(&stored, version, &journal, &(0..=u32::MAX)));
        failures.extend(
            difference.map(|lines| of_file(&hit_file, format!("the hits have changed; --bless accepts them\n{lines}"))),
        );
        if let Some((tick, difference)) = checker.map_or(Ok(None), |checker| checker.verdict)? {
            let message = format!("the timeline has changed; --bless accepts it\non tick {tick}, {difference}");
            failures.push(Failure { ticks: tick..=tick, ..of_file(&timeline_file, message) });
        }
        if !compares && failures.is_empty() {
            let texts =
                [(&hit_file, Some(hit_log::snapshot(&journal))), (&timeline_file, writer.map(|writer| writer.text))];
            let files = texts.into_iter().filter_map(|(file, text)| Some((file.file_name()?.into(), text?.into())));
            // The scenario may have come from a stranger, with a link where its snapshot goes.
            write_folder(&hit_file.with_file_name(""), &files.collect::<Vec<_>>(), Existing::Replace)?;
        }

        let mut details: String =
            failures.iter().map(|failure| format!("{}: {}\n", failure.location, failure.message)).collect();
        details.extend(
            failures
                .iter()
                .find(|failure| !failure.ticks.is_empty())
                .map(|failure| events_around(failure, &journal, &case)),
        );
        details.extend(journal.warnings.summary().map(|warning| format!("warning: {warning}\n")));
        Ok((if failures.is_empty() { Status::Passed } else { Status::Failed }, details))
    }
}

fn load(document: &Document, path: &Path, game: &GameFolder) -> Result<(Case, u32, Vec<Expectation>), LoadError> {
    let version = document.parse::<toml::Table>()?.remove("version").unwrap_or(1.into());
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
    Ok((case, file.version.unwrap_or(1), expectations))
}

fn events_around(failure: &Failure, journal: &Journal, case: &Case) -> String {
    let ticks = failure.ticks.start().saturating_sub(NEARBY_TICKS)..=failure.ticks.end().saturating_add(NEARBY_TICKS);
    let attacks = || journal.entries().filter(|entry| ticks.contains(&entry.tick) && entry.outcome != Outcome::Warning);
    let mut total = attacks().count();
    // Attacks come first, so that they are the ones kept when there are too many events.
    let mut events: Vec<_> = attacks().take(MOST_EVENTS).map(|entry| (entry.tick, entry.to_string())).collect();
    // It is played again, since keeping every change of state would make memory grow with the ticks.
    play(case, |tick, fight, happened| {
        for event in happened.iter().filter(|_| ticks.contains(&tick)) {
            if let &Event::StateChanged { actor, from, to } = event {
                total += 1;
                if events.len() < MOST_EVENTS {
                    events.push((
                        tick,
                        format!("tick {tick}: {} goes from state {from} to {to}\n", actor_name(fight, actor)),
                    ));
                }
            }
        }
    });
    events.sort_by_key(|(tick, _)| *tick);
    let lines: String = events.iter().flat_map(|(_, event)| event.lines()).map(|line| format!("  {line}\n")).collect();
    match total - events.len() {
        _ if events.is_empty() => "no one attacked or changed state around then\n".into(),
        0 => format!("what happened:\n{lines}"),
        more => format!(
            "what happened:\n{lines}  and {more} more events, left out here; `statedef explain` and `trace` have them\n"
        ),
    }
}

/// A line that could not be read counts as false, which can fail a scenario or make it pass for nothing.
fn load_errors(case: &Case) -> Option<Failure> {
    let problems = case.setup.entrants.iter().flat_map(|entrant| &entrant.character.problems);
    let mut errors: Vec<_> = problems.filter(|problem| problem.severity == Severity::Error).collect();
    errors.sort_by_key(|error| &error.location);
    errors.dedup();
    let message = format!(
        "{}\nthe characters have {}, which `statedef check` lists",
        errors.first()?.message,
        count(errors.len(), "error")
    );
    #[allow(clippy::reversed_empty_ranges, reason = "no tick explains it")]
    Some(Failure { location: errors[0].location.clone(), message, ticks: 1..=0 })
}
