//! A value loads, but as something other than what it says.

use crate::authoring::check::subject::Subject;
use crate::format::number::leading;
use crate::format::problem::Problem;
use crate::format::text::{Entry, show};
use crate::script::declaration::ParameterDeclaration;

pub fn check(subject: &Subject, problems: &mut Vec<Problem>) {
    for block in &subject.blocks {
        let settings = subject.settings(block).filter_map(|(entry, declared)| Some((entry, setting(entry, declared)?)));
        let flags = ["persistent", "ignorehitpause"].into_iter().filter(|_| block.controller.is_some());
        let flags =
            flags.filter_map(|key| block.section.entry(key)).filter(|entry| !is_number(entry.value)).map(|entry| {
                (entry, format!("`{}` takes a plain number, and no expression is evaluated here", show(entry.key)))
            });
        let large = block.expressions.iter().filter(|(entry, _)| has_oversized_integer(entry.value));
        let large =
            large.map(|&(entry, _)| (entry, format!("an integer here is too large, and is read as {}", i32::MAX)));
        for (entry, message) in settings.chain(flags).chain(large) {
            problems.push(block.warning(entry.value_position, "misread-value", message));
        }
    }
}

fn setting(entry: Entry, declared: &ParameterDeclaration) -> Option<String> {
    if let Some(letters) = declared.kind.strip_prefix("letters of ") {
        let stray = entry
            .value
            .iter()
            .find(|letter| !letters.contains(letter.to_ascii_uppercase() as char) && !b" ,P".contains(letter))?;
        return Some(format!("`{}` is none of {letters}, so it is ignored", show(&[*stray])));
    }
    // Keywords are told apart by their first letter, so `High` is an animtype of Hard.
    let written = show(entry.value).to_lowercase();
    let keywords =
        declared.kind.split(" or ").filter(|_| declared.kind.contains(" or ") && !declared.kind.contains([',', '[']));
    let alike: Vec<_> =
        keywords.filter(|word| word.len() > 2 && written.starts_with(&word[..1].to_lowercase())).collect();
    let is_meant = written == "heavy" || alike.iter().any(|word| word.to_lowercase().starts_with(&written));
    alike.first().filter(|_| !is_meant).map(|word| format!("`{}` is read as {word}", show(entry.value)))
}

fn is_number(value: &[u8]) -> bool {
    str::from_utf8(value).is_ok_and(|value| value.parse::<f64>().is_ok())
}

fn has_oversized_integer(value: &[u8]) -> bool {
    let mut words = value.split(|byte| !byte.is_ascii_alphanumeric() && !b"._\"".contains(byte));
    words.any(|word| {
        word.iter().all(u8::is_ascii_digit) && leading(word).is_some_and(|number| number > -f64::from(i32::MIN))
    })
}
