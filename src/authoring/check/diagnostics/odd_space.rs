//! A line has a space that we take for one and M.U.G.E.N does not: a full-width one, or a tab in a header.

use std::collections::HashSet;

use crate::authoring::check::subject::Subject;
use crate::format::problem::{Problem, Severity};
use crate::format::text::{Entry, Text};

pub fn check(subject: &Subject, problems: &mut Vec<Problem>) {
    let is_strict = !subject.character.info.version.forgives_odd_spaces();
    let mut required = HashSet::new();
    for block in subject.blocks.iter().filter(|block| block.controller.is_some()) {
        let settings = subject.settings(block).filter(|(_, declared)| declared.required).map(|(entry, _)| entry);
        let place = |entry: Entry| (&block.state.text.name, entry.key_span.line);
        let entries = settings.chain(block.section.entry("type")).chain(block.section.entry("trigger1"));
        required.extend(entries.filter(|entry| !is_odd_only_after_key(&block.state.text, entry)).map(place));
    }
    for text in &subject.character.texts {
        problems.extend(warnings(text).map(|problem| {
            let is_refused = is_strict && required.contains(&(&text.name, problem.location.span.line));
            if is_refused { Problem { severity: Severity::Error, ..problem } } else { problem }
        }));
    }
}

/// M.U.G.E.N does not look at what stands between a key's own space and the `=`.
fn is_odd_only_after_key(text: &Text, entry: &Entry) -> bool {
    let code = text.raw_line(entry.key_span.line).split(|&byte| byte == b';').next().unwrap_or_default();
    let mut sides = code.splitn(2, |&byte| byte == b'=').map(<[u8]>::trim_ascii);
    sides.next().and_then(|left| left.split(u8::is_ascii_whitespace).next()) == Some(entry.key)
        && sides.next() == Some(entry.value)
}

pub fn warnings(text: &Text) -> impl Iterator<Item = Problem> {
    text.odd_spaces().map(|span| {
        let what = match text.raw_line(span.line).get(span.column as usize - 1) {
            Some(b'\t') => "a tab in a header",
            _ => "a full-width or invisible space",
        };
        Problem::warning(text.locate(span), "odd-space", format!("M.U.G.E.N does not read {what} as a space"))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_bytes_of_the_space_are_marked() {
        let text = "
            [Statedef 200]
            ctrl =　1
          ;       ^^^ odd-space";
        Subject::assert_finds(check, text);
    }
}
