//! A line of a DEF file or of the constants is ignored or misread.

use crate::authoring::check::subject::Subject;
use crate::format::number::leading;
use crate::format::problem::Problem;
use crate::format::text::{Section, Text, fields, section, show};

pub fn check(subject: &Subject, problems: &mut Vec<Problem>) {
    if let Some(definition) = subject.character.texts.first() {
        let sections = definition.sections();
        ["info", "files"].iter().for_each(|title| check_lines(definition, section(&sections, title), problems));
    }
    let Some(text) = subject.file("cns") else { return };
    let sections = text.sections();
    for section in ["data", "size", "velocity", "movement"].map(|title| section(&sections, title)) {
        check_lines(text, section, problems);
        let is_number = |field: &[u8]| {
            field.is_empty()
                || leading(field.strip_prefix(b"s").or(field.strip_prefix(b"S")).unwrap_or(field)).is_some()
        };
        for entry in section.entries().filter(|entry| entry.value.is_empty() || !fields(entry.value).all(is_number)) {
            let message = format!("`{}` takes plain numbers", show(entry.key));
            problems.push(Problem::warning(text.locate(entry.value_position), "misread-value", message));
        }
    }
}

/// Reports the stray lines and the repeated keys of any section of settings.
pub fn check_lines(text: &Text, section: &Section, problems: &mut Vec<Problem>) {
    let mut first_lines = std::collections::HashMap::new();
    for line in &section.lines {
        let (code, message) = match line.entry() {
            None => ("stray-line", line.why_stray(text)),
            Some(entry) => match *first_lines.entry(entry.key.to_ascii_lowercase()).or_insert(line.position.line) {
                first if first == line.position.line => continue,
                first => (
                    "duplicate-parameter",
                    format!("`{}` is already given on line {first}, which wins", show(entry.key)),
                ),
            },
        };
        problems.push(Problem::warning(text.locate(line.position), code, message));
    }
}
