//! Finds what is wrong with characters and stages. The loaders report what they cannot read; `diagnostics` adds what
//! takes a look at the whole.

pub mod codes;
mod diagnostics;
pub mod report;
mod subject;
mod suggestion;

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use self::subject::Subject;
use crate::format::file::Place;
use crate::format::problem::{LoadError, Problem, Severity};
use crate::format::text::{Text, after_prefix, section, show};
use crate::script::character::{Character, Overlays};
use crate::script::game_folder::GameFolder;
use crate::script::stage::Stage;

const DEEPEST_FOLDER: usize = 6;

#[derive(Clone, Debug)]
pub struct Finding {
    pub problem: Problem,
    /// The line as it is written, unless the problem is with a whole file.
    pub source: Option<Vec<u8>>,
}

/// A character's or a stage's DEF.
pub enum Target {
    Character(Place),
    Stage(Place),
    Unreadable(LoadError),
}

/// Everything that a path holds, or the character or stage with that name.
pub fn find(path: &Path, game: &GameFolder) -> Result<Vec<Target>, LoadError> {
    if !path.exists() {
        let stage = || game.find_stage(path).map(Target::Stage);
        let found = game.find_character(path).map(Target::Character).or_else(|_| stage());
        let missing = |_| LoadError::in_file(path.display(), "no such file, folder, character or stage");
        return found.map(|target| vec![target]).map_err(missing);
    }
    let targets = search(&Place::on_disk(path), 0);
    if targets.is_empty() {
        return Err(LoadError::in_file(path.display(), "neither is nor holds the .def file of a character or a stage"));
    }
    Ok(targets)
}

fn search(place: &Place, depth: usize) -> Vec<Target> {
    let inside = |folder: &Place| folder.children().iter().flat_map(|child| search(child, depth + 1)).collect();
    match place.disk_path() {
        _ if depth > DEEPEST_FOLDER => Vec::new(),
        _ if place.is_folder() => inside(place),
        Some(path) if place.has_extension("zip") && path.ends_with(&*place.name()) => {
            Place::in_zip(path).map_or_else(|error| vec![Target::Unreadable(error)], |top| inside(&top))
        }
        _ if place.has_extension("def") => classify(place).into_iter().collect(),
        _ => Vec::new(),
    }
}

/// Motifs, fonts and storyboards have DEF files too.
fn classify(definition: &Place) -> Option<Target> {
    let text = match definition.read_text() {
        Ok(text) => text,
        Err(error) => return Some(Target::Unreadable(error)),
    };
    let sections = text.sections();
    if ["cmd", "cns", "anim"].iter().any(|key| section(&sections, "files").entry(key).is_some()) {
        return Some(Target::Character(definition.clone()));
    }
    sections.iter().any(|section| section.is("camera")).then(|| Target::Stage(definition.clone()))
}

pub fn check(target: &Target, game: &GameFolder) -> Vec<Finding> {
    let checked = match target {
        Target::Character(definition) => check_character(definition, game),
        Target::Stage(definition) => {
            Stage::load(definition).map(|stage| findings(diagnostics::stage::check(&stage), &[stage.text]))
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
    let subject = Subject::new(&character);
    let mut problems = character.problems.clone();
    diagnostics::FOR_CHARACTERS.iter().for_each(|diagnose| diagnose(&subject, &mut problems));
    problems.retain(|problem| problem.severity == Severity::Error || subject.owns(&problem.location.file));
    let mut findings = findings(problems, &character.texts);
    findings.iter_mut().for_each(|finding| suggestion::add(finding, &subject));
    Ok(findings)
}

/// Gives problems their lines, and drops the warnings that a comment allows. The first text is the DEF.
fn findings(problems: Vec<Problem>, texts: &[Arc<Text>]) -> Vec<Finding> {
    let lines: HashMap<_, Vec<_>> = texts.iter().map(|text| (&text.name, text.raw_lines().collect())).collect();
    let comments = texts.iter().take(1).flat_map(|text| text.raw_lines()).filter(|line| line.starts_with(b";"));
    let everywhere: Vec<_> = comments.flat_map(allowed_by).collect();
    let finding = |problem: Problem| {
        let index = (problem.location.position.line as usize).wrapping_sub(1);
        let source = lines.get(&problem.location.file).and_then(|lines| lines.get(index)).copied();
        let here = allowed_by(source.unwrap_or_default());
        let is_allowed = here.iter().chain(&everywhere).any(|code| code == problem.code);
        (problem.severity == Severity::Error || !is_allowed)
            .then(|| Finding { problem, source: source.map(Into::into) })
    };
    problems.into_iter().filter_map(finding).collect()
}

/// The codes of a comment such as `; allow: missing-sound, stray-line`.
fn allowed_by(line: &[u8]) -> Vec<String> {
    let comments = line.split(|&byte| byte == b';').skip(1);
    let lists = comments.filter_map(|comment| after_prefix(comment.trim_ascii(), "allow:"));
    lists.flat_map(crate::format::text::fields).map(show).collect()
}

/// Errors first, and then by place. Characters that share a file report its problems once.
pub fn sort(findings: &mut Vec<Finding>) {
    findings.sort_by_cached_key(|Finding { problem, .. }| (problem.severity, problem.location.clone(), problem.code));
    findings.dedup_by(|one, other| one.problem == other.problem);
}
