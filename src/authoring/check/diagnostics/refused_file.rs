//! The DEF, the constants or the command file lack something that M.U.G.E.N cannot do without.

use crate::authoring::check::subject::Subject;
use crate::format::def::{PALETTE_COUNT, file_entry, state_entries};
use crate::format::problem::{Problem, Span};
use crate::format::sff::{SffVersion, SpriteFile};
use crate::format::text::{Section, Text, after_prefix, section};

const OF_DEFINITION: [(&str, &[&str]); 2] = [("Info", &["name"]), ("Files", &[])];
const OF_CONSTANTS: [(&str, &[&str]); 4] = [
    ("Data", &["life", "attack", "defence", "fall.defence_up", "liedown.time", "airjuggle"]),
    ("Size", &["ground.back", "ground.front", "air.back", "air.front"]),
    ("Velocity", &[]),
    ("Movement", &["yaccel", "stand.friction", "crouch.friction"]),
];
/// The engine asks for these, and the common states for `recovery` too.
const COMMANDS: [&str; 4] = ["holdfwd", "holdback", "holdup", "holddown"];

pub fn check(subject: &Subject, problems: &mut Vec<Problem>) {
    let character = subject.character;
    let missing = |text: &Text, span, message: String| Problem::error(text.locate(span), "missing-parameter", message);
    let definition = &*character.texts[0];
    for (text, wanted) in [(Some(definition), &OF_DEFINITION[..]), (subject.file("cns"), &OF_CONSTANTS)] {
        let Some(text) = text else { continue };
        let sections = text.sections();
        for (title, keys) in wanted {
            let Some(section) = sections.iter().find(|section| section.title.eq_ignore_ascii_case(title.as_bytes()))
            else {
                problems.push(missing(text, Span::NONE, format!("there is no `[{title}]`, written just so")));
                continue;
            };
            let lacking = keys.iter().filter(|key| section.entry(key).is_none());
            problems.extend(lacking.map(|key| missing(text, section.span, format!("`{key}` is required here"))));
        }
    }
    let sections = definition.sections();
    let files = section(&sections, "files");
    check_files(definition, files, problems);
    let first_palette = (1..=PALETTE_COUNT)
        .find_map(|number| Some((file_entry(files, &format!("pal{number}"))?, &character.palettes[number - 1])));
    if let (Some((entry, None)), Some(Ok(SpriteFile { version: SffVersion::V1, .. }))) =
        (first_palette, &subject.media.sprites)
    {
        let message = format!("cannot find `{}`, which a version 1 sprite file needs", definition.show(entry.value));
        problems.push(Problem::error(definition.locate(entry.value_span), "missing-file", message));
    }
    let empty = character.texts.iter().filter(|text| text.bytes().is_empty());
    problems.extend(empty.map(|text| Problem::error(text.locate(Span::NONE), "unusable-file", "this file is empty")));
    if let Some(text) = subject.file("cmd") {
        let is_asked_by_others =
            |problem: &Problem| problem.code == "unknown-command" && !subject.owns(&problem.location.file);
        let recovery = character.problems.iter().any(is_asked_by_others).then_some("recovery");
        let lacking =
            COMMANDS.into_iter().chain(recovery).filter(|name| character.commands.index_of(name.as_bytes()).is_none());
        problems.extend(
            lacking.map(|name| missing(text, Span::NONE, format!("every character needs a command named `{name}`"))),
        );
        if !text.lines().any(|line| line.header().is_some_and(|title| after_prefix(title, "statedef ").is_some())) {
            problems.push(missing(text, Span::NONE, "a command file needs a Statedef, which is -1 by custom".into()));
        }
    }
    if let Some(text) = subject.file("anim").filter(|_| character.animations.actions.is_empty()) {
        problems.push(missing(text, Span::NONE, "an animation file needs an action".into()));
    }
}

fn check_files(text: &Text, files: &Section, problems: &mut Vec<Problem>) {
    for key in ["st", "sprite"].into_iter().filter(|key| files.text(key).is_none()) {
        problems.push(Problem::error(
            text.locate(files.span),
            "missing-parameter",
            format!("`{key}` is required here"),
        ));
    }
    let named = ["cmd", "cns", "stcommon", "anim", "sprite"].into_iter().filter_map(|key| files.entry(key));
    for entry in named.chain(state_entries(files)).filter(|entry| entry.value.starts_with(b"\"")) {
        let problem = Problem::error(
            text.locate(entry.value_span),
            "syntax",
            "M.U.G.E.N takes the quotes for part of the file's name",
        );
        problems.push(match str::from_utf8(entry.unquoted()) {
            Ok(name) => problem.mended_by(entry.value_span, name),
            Err(_) => problem,
        });
    }
}
