//! Integers must be equal, and reals within 0.01.

use std::collections::{BTreeMap, BTreeSet};

const REALS: [&str; 6] = ["camx", "camy", "x", "y", "vx", "vy"];

pub fn first_difference(recorded: &str, played: &str) -> Option<String> {
    let header = recorded.lines().next()?;
    let mut played = played.lines();
    for expected in recorded.lines() {
        let actual = played.next().unwrap_or("");
        if expected == actual {
            continue;
        }
        let (wanted, got) = (cells(header, expected), cells(header, actual));
        let names: BTreeSet<_> = wanted.keys().chain(got.keys()).collect();
        let differences: Vec<_> = (names.into_iter())
            .map(|name| (name, [&wanted, &got].map(|cells| cells.get(name).copied().unwrap_or("0"))))
            .filter(|(name, [wanted, got])| !agree(name, wanted, got))
            .map(|(name, [wanted, got])| format!("{name} {got}, recorded {wanted}"))
            .collect();
        if !differences.is_empty() {
            let summary = differences.join("; ");
            return Some(format!(
                "tick {}: {summary}\n{header}\n{expected} (recorded)\n{actual} (played)",
                wanted["tick"]
            ));
        }
    }
    played.next().map(|row| format!("a row after the last recorded one: {row}"))
}

/// Each variable of the `vars` column counts as a column of its own.
fn cells<'a>(header: &'a str, row: &'a str) -> BTreeMap<&'a str, &'a str> {
    let mut cells: BTreeMap<_, _> = header.split('\t').zip(row.split('\t')).collect();
    let variables = cells.remove("vars").unwrap_or("");
    cells.extend(variables.split(',').filter_map(|pair| pair.split_once('=')));
    cells
}

fn agree(name: &str, wanted: &str, got: &str) -> bool {
    let is_real_variable = name.contains('f') && name.ends_with(|last: char| last.is_ascii_digit());
    match (wanted.parse::<f64>(), got.parse::<f64>()) {
        (Ok(wanted), Ok(got)) if is_real_variable || REALS.contains(&name) => {
            wanted == got || (wanted - got).abs() <= 0.01 + 1e-5 * wanted.abs()
        }
        _ => wanted == got,
    }
}
