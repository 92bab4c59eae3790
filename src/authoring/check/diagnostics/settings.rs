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
            problems.push(Problem::warning(text.locate(entry.value_span), "misread-value", message));
        }
    }
}

/// Reports the stray lines and the repeated keys of any section of settings.
pub fn check_lines(text: &Text, section: &Section, problems: &mut Vec<Problem>) {
    let mut firsts = std::collections::HashMap::new();
    for line in &section.lines {
        let Some(entry) = line.entry() else {
            problems.push(line.stray(text));
            continue;
        };
        let first = firsts.entry(entry.key.to_ascii_lowercase()).or_insert(entry);
        problems.extend((first.key_span != entry.key_span).then(|| entry.repeats(first, text)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn constants_are_plain_numbers_given_once() {
        let text = "
            [Data]
            life = full
          ;        ^^^^ misread-value
            Life = 1000
          ; ^^^^ duplicate-parameter
            attack 100
          ; ^^^^^^^^^^ stray-line";
        Subject::assert_finds(check, text);
    }
}
