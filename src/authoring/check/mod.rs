//! Finds what is wrong with characters, stages, motifs and storyboards. The loaders report what they cannot
//! read; `diagnostics` adds what takes a look at the whole.

pub mod codes;
mod course;
mod diagnostics;
pub mod fixes;
pub mod media;
pub mod report;
pub mod routes;
mod subject;
mod suggestion;
mod terms;

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use encoding_rs::Encoding;
use rayon::prelude::*;

use self::codes::Impact;
use self::media::Media;
use self::subject::Subject;
use crate::content::game_folder::GameFolder;
use crate::content::place::Place;
use crate::format::encoding::decode;
use crate::format::printable::printable;
use crate::format::problem::{LoadError, Location, Problem, Severity};
use crate::format::text::{Section, Text, after_prefix, fields, section, show};
use crate::script::character::{Character, Overlays};
use crate::script::stage::Stage;

const DEEPEST_FOLDER: usize = 6;
/// Of one character or stage. Each takes memory, and even an untidy character has under 10,000.
const MAX_FINDINGS: usize = 250_000;

#[derive(Clone, Debug)]
pub struct Finding {
    pub problem: Problem,
    /// The line as it is written, unless the problem is with a whole file.
    source: Option<Arc<SourceLine>>,
}

/// Shared by the findings on one line.
#[derive(Debug)]
struct SourceLine {
    bytes: Vec<u8>,
    encoding: &'static Encoding,
    /// The codes of the warnings that its comment allows.
    allowed: HashSet<String>,
}

impl SourceLine {
    fn show(&self, piece: &[u8]) -> String {
        printable(&decode(piece, self.encoding))
    }
}

/// A DEF file.
pub enum Target {
    Character(Place),
    Stage(Place),
    /// A motif or a storyboard.
    Screens(Place),
    Unreadable(LoadError),
}

/// Everything that a path holds, or the character or stage with that name. Zips are opened one at a time.
pub fn find(path: &Path, game: &GameFolder) -> Result<Box<dyn Iterator<Item = Target>>, LoadError> {
    if !path.exists() {
        let stage = || game.find_stage(path).map(Target::Stage);
        let found = game.find_character(path).map(Target::Character).or_else(|_| stage());
        let missing = |_| LoadError::in_file(path.display(), "no such file, folder, character or stage");
        return Ok(Box::new(std::iter::once(found.map_err(missing)?)));
    }
    let mut targets = files(Place::on_disk(path)).into_iter().flat_map(targets_in).peekable();
    if targets.peek().is_none() {
        return Err(LoadError::in_file(
            path.display(),
            "neither is nor holds the .def file of a character, a stage, a motif or a storyboard",
        ));
    }
    Ok(Box::new(targets))
}

fn files(place: Place) -> Vec<Place> {
    if place.is_folder() { place.files(DEEPEST_FOLDER) } else { vec![place] }
}

fn targets_in(file: Place) -> Vec<Target> {
    match file.check_folder().and_then(|()| file.opened()) {
        Ok(top) => files(top).iter().filter(|file| file.has_extension("def")).filter_map(classify).collect(),
        Err(error) => vec![Target::Unreadable(error)],
    }
}

/// Fonts, lifebars and rosters have DEF files too.
fn classify(definition: &Place) -> Option<Target> {
    let text = match definition.read_text() {
        Ok(text) => text,
        Err(error) => return Some(Target::Unreadable(error)),
    };
    let sections = text.sections();
    let names_states = |own: &Section| ["cmd", "cns"].iter().all(|key| own.entry(key).is_some());
    if ["cmd", "cns", "anim"].iter().any(|key| section(&sections, "files").entry(key).is_some())
        || sections.iter().any(names_states)
    {
        return Some(Target::Character(definition.clone()));
    }
    let has = |title| sections.iter().any(|section| section.is(title));
    if has("scenedef") || has("title info") && has("files") {
        return Some(Target::Screens(definition.clone()));
    }
    has("camera").then(|| Target::Stage(definition.clone()))
}

pub fn check(target: &Target, game: &GameFolder) -> Vec<Finding> {
    let checked = match target {
        Target::Character(definition) => check_character(definition, game),
        Target::Stage(definition) => {
            Stage::load(definition).map(|stage| findings(diagnostics::stage::check(&stage), &[stage.text]))
        }
        Target::Screens(definition) => {
            // These are no part of a match, so what M.U.G.E.N refuses in them is only a warning.
            let checked = diagnostics::screens::check(definition, game);
            let (problems, text) = checked.map_or_else(
                |error| (vec![error.into_warning("unusable-file")], None),
                |(problems, text)| (problems, Some(text)),
            );
            let warnings = problems.into_iter().map(|problem| Problem { severity: Severity::Warning, ..problem });
            return findings(warnings.collect(), text.as_slice());
        }
        Target::Unreadable(error) => Err(error.clone()),
    };
    checked.unwrap_or_else(|error| {
        let (Target::Character(place) | Target::Stage(place)) = target else {
            return findings(vec![unusable(error)], &[]);
        };
        findings(vec![unusable(error)], place.read_text().map(Arc::new).ok().as_slice())
    })
}

fn unusable(error: LoadError) -> Problem {
    Problem::error(error.location, "unusable-file", error.message)
}

fn check_character(definition: &Place, game: &GameFolder) -> Result<Vec<Finding>, LoadError> {
    let character = Character::load(definition, game, &Overlays::default())?;
    Ok(findings_of(&character, &Media::of(&character)))
}

pub fn problems_of(character: &Character) -> Vec<Problem> {
    findings_of(character, &Media::of(character)).into_iter().map(|finding| finding.problem).collect()
}

pub fn findings_of(character: &Character, media: &Media) -> Vec<Finding> {
    let subject = Subject::new(character, media);
    let mut problems = character.problems.clone();
    if problems.len() <= MAX_FINDINGS {
        let run = |diagnose: &diagnostics::Diagnose| {
            let mut found = Vec::new();
            diagnose(&subject, &mut found);
            found
        };
        problems.par_extend(diagnostics::FOR_CHARACTERS.par_iter().flat_map_iter(run));
    }
    drop_echoes(&mut problems);
    // A command that the common states miss is reported in the command file.
    let is_foreign_error = |problem: &Problem| problem.severity == Severity::Error && problem.code != "unknown-command";
    problems.retain(|problem| subject.owns(&problem.location.file) || is_foreign_error(problem));
    let mut findings = findings(problems, &character.texts);
    suggestion::add_to(&mut findings, &subject);
    findings
}

/// A line that is refused needs no guess at what its remains would do, and one reason for the refusal is enough.
fn drop_echoes(problems: &mut Vec<Problem>) {
    let line = |problem: &Problem| (problem.location.file.clone(), problem.location.span.line);
    let mut refusals = HashMap::new();
    for problem in
        problems.iter().filter(|problem| problem.severity == Severity::Error && problem.location.span.line > 0)
    {
        refusals.entry(line(problem)).or_insert(problem.code);
    }
    problems.retain(|problem| match refusals.get(&line(problem)) {
        Some(&code) if problem.severity == Severity::Error => problem.code != "empty-value" || code == problem.code,
        Some(&code) => problem.code != code && !problem.code.starts_with("never-"),
        None => true,
    });
}

/// Gives problems their lines, and drops the warnings that a comment allows. The first text is the DEF.
fn findings(mut problems: Vec<Problem>, texts: &[Arc<Text>]) -> Vec<Finding> {
    if let Some(next) = problems.get(MAX_FINDINGS) {
        let location = Location { file: next.location.file.clone(), ..Location::default() };
        problems.truncate(MAX_FINDINGS);
        problems.push(Problem::error(location, "limit", format!("stopped at the limit of {MAX_FINDINGS} problems")));
    }
    let comments = texts.iter().take(1).flat_map(|text| text.raw_lines()).filter(|line| line.starts_with(b";"));
    let everywhere: HashSet<_> = comments.flat_map(allowed_by).collect();
    let mut sources = HashMap::new();
    let finding = |problem: Problem| {
        let Location { file, span } = &problem.location;
        let source = sources.entry((file.clone(), span.line)).or_insert_with(|| {
            let text = texts.iter().find(|text| text.name == *file && span.line > 0)?;
            let line = text.raw_line(span.line);
            Some(Arc::new(SourceLine { bytes: line.into(), encoding: text.encoding(), allowed: allowed_by(line) }))
        });
        let mut lists = source.iter().map(|line| &line.allowed).chain([&everywhere]);
        let is_allowed = problem.severity == Severity::Warning && lists.any(|codes| codes.contains(problem.code));
        (!is_allowed).then(|| Finding { problem, source: source.clone() })
    };
    problems.into_iter().filter_map(finding).collect()
}

/// The codes of a comment such as `; allow: missing-sound, stray-line`.
fn allowed_by(line: &[u8]) -> HashSet<String> {
    let comments = line.split(|&byte| byte == b';').skip(1);
    let lists = comments.filter_map(|comment| after_prefix(comment.trim_ascii(), "allow:"));
    lists.flat_map(fields).map(show).collect()
}

/// By impact, and then by place. Characters that share a file report its problems once.
pub fn sort(findings: &mut Vec<Finding>) {
    findings
        .sort_by_cached_key(|Finding { problem, .. }| (Impact::of(problem), problem.location.clone(), problem.code));
    findings.dedup_by(|one, other| one.problem == other.problem);
}
