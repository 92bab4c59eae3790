//! Characters of a few lines, for tests.

use super::character::{Character, Overlays};
use crate::content::game_folder::GameFolder;
use crate::content::place::Place;
use crate::format::problem::Problem;

/// One text is its DEF, its states, its commands and its actions. Its common states, sprites and sounds are bundled ones.
pub fn character(text: &str) -> Character {
    const FILES: &str = "[Files]\ncmd = hero.def\ncns = hero.def\nst = hero.def\nanim = hero.def\n\
        sprite = fightfx.sff\nsound = common.snd";
    let commands =
        [("holdfwd", "/$F"), ("holdback", "/$B"), ("holdup", "/$U"), ("holddown", "/$D"), ("recovery", "x+y")]
            .map(|(name, keys)| format!("[Command]\nname = \"{name}\"\ncommand = {keys}\n"))
            .concat();
    let folder = Place::bundled().with_files(&[("hero/hero.def", format!("{text}\n{commands}{FILES}"))]);
    Character::load(&folder.find("hero/hero.def").unwrap(), &GameFolder::default(), &Overlays::default()).unwrap()
}

/// The problems must be just those that comments mark, each under its line, as in `; ^^^ unknown-trigger`.
#[track_caller]
pub fn assert_marked(text: &str, problems: &[Problem]) {
    let mut problems: Vec<_> = problems.iter().collect();
    problems.sort_by_key(|problem| problem.location.span);
    let is_mark = |line: &str| line.trim_start_matches([' ', ';']).starts_with('^');
    let mut marked = Vec::new();
    for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !is_mark(line)) {
        marked.push(line.to_owned());
        for Problem { location, code, .. } in problems.iter().filter(|problem| problem.location.span.line == number) {
            let [before, within, _] = location.span.split(line.as_bytes()).map(<[u8]>::len);
            marked.push(format!("{:before$}{} {code}", "", "^".repeat(within)));
        }
    }
    let expected = text.lines().map(|line| if is_mark(line) { line.replacen(';', " ", 1) } else { line.into() });
    assert!(expected.eq(marked.iter().cloned()), "the problems are these:\n{}", marked.join("\n"));
    assert_eq!(problems.len(), text.lines().filter(|line| is_mark(line)).count(), "{problems:#?}");
}

/// Likewise for what loading the text reports.
#[track_caller]
pub fn assert_loading_finds(text: &str) {
    assert_marked(text, &character(text).problems);
}
