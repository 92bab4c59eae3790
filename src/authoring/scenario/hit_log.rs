//! The ordered list of hit events: comparing it with what is expected, and storing it as a snapshot.

use std::ops::RangeInclusive;
use std::path::Path;

use crate::authoring::explain::attacks::{Entry, Journal};
use crate::content::place::Place;
use crate::format::problem::LoadError;
use crate::format::text::show;

/// How far ahead the diff looks for an expected line, which keeps it quick on long lists.
const LOOKAHEAD: usize = 100;
const HEADER: &str = "# statedef hit log, version 1";

fn line(entry: &Entry) -> String {
    format!("{}: {}", entry.tick, entry.sentence())
}

/// An expected line may leave out the tick, and the damage or check.
fn matches(expected: &str, entry: &Entry) -> bool {
    let expected = expected.trim().strip_prefix(&format!("{}:", entry.tick)).unwrap_or(expected);
    [entry.summary(), entry.sentence()].iter().any(|played| played.split(' ').eq(expected.split_whitespace()))
}

/// The two lists as a diff, unless they agree.
pub fn compare(expected: &[String], journal: &Journal, ticks: &RangeInclusive<u32>) -> Option<String> {
    let played: Vec<_> =
        journal.entries().filter(|entry| entry.is_hit_event() && ticks.contains(&entry.tick)).collect();
    let (mut rest, mut lines, mut differs) = (&played[..], vec!["(- expected, + played)".to_owned()], false);
    for wanted in expected {
        let found = rest.iter().take(LOOKAHEAD).position(|entry| matches(wanted, entry));
        differs |= found != Some(0);
        let Some(found) = found else {
            lines.push(format!("- {}", show(wanted.as_bytes())));
            continue;
        };
        lines.extend(rest[..found].iter().map(|entry| format!("+ {}", line(entry))));
        lines.push(format!("  {}", line(rest[found])));
        rest = &rest[found + 1..];
    }
    lines.extend(rest.iter().map(|entry| format!("+ {}", line(entry))));
    (differs || !rest.is_empty()).then(|| lines.join("\n"))
}

pub fn snapshot(journal: &Journal) -> String {
    let lines = journal.entries().filter(|entry| entry.is_hit_event()).map(line);
    std::iter::once(HEADER.into()).chain(lines).map(|line| line + "\n").collect()
}

pub fn read_snapshot(path: &Path) -> Result<Vec<String>, LoadError> {
    let text = Place::on_disk(path).read_text()?;
    let mut lines = text.lines().map(|line| show(line.text));
    match lines.next() {
        Some(header) if header == HEADER => Ok(lines.collect()),
        _ => Err(LoadError::in_file(path.display(), format!("not a snapshot: its first line should be `{HEADER}`"))),
    }
}
