//! The ordered list of hit events: comparing it with what is expected, and storing it as a snapshot.

use std::ops::RangeInclusive;
use std::path::Path;

use crate::authoring::explain::attacks::{Entry, Journal, Outcome};
use crate::content::place::Place;
use crate::format::problem::LoadError;
use crate::format::text::show;

/// How far ahead the diff looks for an expected line, which keeps it quick on long lists.
const LOOKAHEAD: usize = 100;
/// By version, from 1.
const HEADERS: [&str; 2] = ["# statedef hit log, version 1", "# statedef hit log, version 2"];

fn line(entry: &Entry) -> String {
    format!("{}: {}", entry.tick, entry.sentence())
}

/// An expected line may leave out the tick, and the damage or check.
fn matches(expected: &str, entry: &Entry) -> bool {
    let expected = expected.trim().strip_prefix(&format!("{}:", entry.tick)).unwrap_or(expected);
    [entry.summary(), entry.sentence()].iter().any(|played| played.split(' ').eq(expected.split_whitespace()))
}

/// The two lists as a diff, unless they agree. A list of version 1 has no `hurts`.
pub fn compare(expected: &[String], version: u32, journal: &Journal, ticks: &RangeInclusive<u32>) -> Option<String> {
    let counts = |entry: &&Entry| entry.is_hit_event() && (version > 1 || entry.outcome != Outcome::Hurt);
    let played: Vec<_> = journal.entries().filter(counts).filter(|entry| ticks.contains(&entry.tick)).collect();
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
    std::iter::once(HEADERS[1].into()).chain(lines).map(|line| line + "\n").collect()
}

/// With its version.
pub fn read_snapshot(path: &Path) -> Result<(Vec<String>, u32), LoadError> {
    let text = Place::on_disk(path).read_text()?;
    let mut lines = text.lines().map(|line| show(line.text));
    let version = lines.next().and_then(|header| HEADERS.iter().position(|known| *known == header));
    let refusal =
        || LoadError::in_file(path.display(), format!("not a snapshot: its first line should be `{}`", HEADERS[1]));
    Ok((lines.collect(), version.ok_or_else(refusal)? as u32 + 1))
}
