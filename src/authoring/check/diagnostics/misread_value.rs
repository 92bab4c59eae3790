//! A value loads, but as something other than what it says.

use crate::authoring::check::subject::Subject;
use crate::format::number::leading;
use crate::format::problem::Problem;
use crate::format::text::{Entry, fields, show};
use crate::script::kind::Kind;
use crate::script::parser::MISREAD;

pub fn check(subject: &Subject, problems: &mut Vec<Problem>) {
    for block in &subject.blocks {
        let mut report = |entry: &Entry, piece, message| {
            problems.push(block.warning(entry.span_of(piece), MISREAD, message));
        };
        for (entry, declared) in subject.settings(block) {
            if let Some((piece, message)) = misread_word(entry.value, &declared.kinds) {
                report(&entry, piece, message);
            }
        }
        let flags = ["persistent", "ignorehitpause"].into_iter().filter(|_| block.controller.is_some());
        for entry in flags.filter_map(|key| block.section.entry(key)).filter(|entry| !is_number(entry.value)) {
            let message = format!("`{}` takes a plain number, and no expression is evaluated here", show(entry.key));
            report(&entry, entry.value, message);
        }
        for entry in &block.evaluated {
            if let Some(digits) = oversized_integer(entry.value) {
                report(entry, digits, format!("an integer here is too large, and is read as {}", i32::MAX));
            }
        }
    }
}

fn misread_word<'a>(value: &'a [u8], kinds: &[Kind]) -> Option<(&'a [u8], String)> {
    match kinds {
        [Kind::Letters(letters)] => {
            let is_stray = |letter: &&[u8]| {
                !letters.contains(letter[0].to_ascii_uppercase() as char) && !b" ,P".contains(&letter[0])
            };
            let stray = value.chunks(1).find(is_stray)?;
            Some((stray, format!("`{}` is none of {letters}, so it is ignored", show(stray))))
        }
        // Keywords are told apart by their first letter, so `High` is an animtype of Hard.
        [Kind::Keyword(keywords)] => {
            let written = fields(value).next()?;
            let read = (keywords.read)(written).filter(|word| word.len() > 2)?;
            let is_start =
                read.as_bytes().get(..written.len()).is_some_and(|start| start.eq_ignore_ascii_case(written));
            let is_meant = is_start || written.eq_ignore_ascii_case(b"heavy");
            (!is_meant).then(|| (written, format!("`{}` is read as {read}", show(written))))
        }
        _ => None,
    }
}

fn is_number(value: &[u8]) -> bool {
    str::from_utf8(value).is_ok_and(|value| value.parse::<f64>().is_ok())
}

fn oversized_integer(value: &[u8]) -> Option<&[u8]> {
    let mut words = value.split(|byte| !byte.is_ascii_alphanumeric() && !b"._\"".contains(byte));
    words.find(|word| {
        word.iter().all(u8::is_ascii_digit) && leading(word).is_some_and(|number| number > -f64::from(i32::MIN))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_and_numbers_that_say_something_else() {
        let text = "
            [Statedef 200]
            [State 200]
            type = HitDef
            trigger1 = 1
            animtype = High
          ;            ^^^^ misread-value
            air.animtype = Med
            fall.animtype = Heavy
            hitflag = MXF
          ;            ^ misread-value
            damage = 1, 99999999999
          ;             ^^^^^^^^^^^ misread-value
            persistent = Var(1)
          ;              ^^^^^^ misread-value";
        Subject::assert_finds(check, text);
    }
}
