//! A `[Command]` cannot be entered as it is written.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{char, digit0, one_of};
use nom::combinator::{opt, recognize};
use nom::multi::separated_list1;

use crate::authoring::check::subject::Subject;
use crate::format::cmd::is_command;
use crate::format::problem::{Problem, Span};
use crate::format::text::{Entry, Text, fields, show};

/// M.U.G.E.N refuses more.
const MOST_NAMES: usize = 128;
const KEYS: [&str; 4] = ["name", "command", "time", "buffer.time"];
const SYMBOLS: [&str; 15] = ["B", "DB", "D", "DF", "F", "UF", "U", "UB", "a", "b", "c", "x", "y", "z", "s"];

pub fn check(subject: &Subject, problems: &mut Vec<Problem>) {
    let Some(text) = subject.file("cmd") else { return };
    let names = subject.character.commands.names.len();
    if names > MOST_NAMES {
        let message = format!("there are {names} command names, and M.U.G.E.N allows {MOST_NAMES}");
        problems.push(Problem::error(text.locate(Span::NONE), "limit", message));
    }
    for section in text.sections().iter().filter(|section| is_command(section)) {
        super::settings::check_lines(text, section, problems);
        problems.extend(section.entry("name").and_then(|entry| unquoted_name(text, &entry)));
        if let Some(problem) = section.entry("command").and_then(|entry| refused_symbol(text, &entry)) {
            problems.push(problem);
            continue;
        }
        for entry in section.entries() {
            let (piece, code, message) = if !KEYS.iter().any(|key| entry.is(key)) {
                (
                    entry.key,
                    "unknown-parameter",
                    format!("a command has no parameter `{}`, so it is ignored", show(entry.key)),
                )
            } else if entry.is("command") && entry.value.is_empty() {
                (entry.line, "misread-command", "this command is empty, so no keys enter it".into())
            } else if let Some(symbol) =
                fields(entry.value).find(|symbol| entry.is("command") && has_unread_end(symbol))
            {
                (symbol, "misread-command", format!("only the start of `{}` is read", show(symbol)))
            } else {
                continue;
            };
            problems.push(Problem::warning(text.locate(entry.span_of(piece)), code, message));
        }
    }
}

fn unquoted_name(text: &Text, entry: &Entry) -> Option<Problem> {
    let problem = Problem::error(
        text.locate(entry.value_span),
        "syntax",
        "a command's name must be in quotes, with nothing after them",
    );
    match str::from_utf8(entry.value) {
        _ if matches!(entry.value, [b'"', .., b'"']) => None,
        Ok(name) if !name.contains('"') => Some(problem.mended_by(entry.value_span, format!("\"{name}\""))),
        _ => Some(problem),
    }
}

/// M.U.G.E.N wants the signs in this order, with no space among them, and then a key after each `+`.
fn refused_symbol(text: &Text, entry: &Entry) -> Option<Problem> {
    let is_sound = |symbol: &[u8]| {
        let sign = |sign| opt(char::<_, ()>(sign));
        let key = || alt((tag("DF"), tag("DB"), tag("UF"), tag("UB"), recognize(one_of("UDFBNabcxyzs"))));
        let signs = (sign('>'), sign('/'), opt((char('~'), digit0)), sign('$'), sign('+'));
        (signs, separated_list1(char('+'), key())).parse(symbol).is_ok_and(|(rest, _)| !rest.starts_with(b"+"))
    };
    let symbols = entry.value.strip_suffix(b",").unwrap_or(entry.value);
    let symbol = fields(symbols).find(|symbol| !entry.value.is_empty() && !is_sound(symbol))?;
    let (piece, message) = match symbol {
        [] => (entry.value, "a comma here has no key before it".into()),
        _ => (
            symbol,
            format!(
                "`{}` is no key: directions are capitals, buttons are abcxyzs, and the signs go `>/~$`",
                text.show(symbol)
            ),
        ),
    };
    Some(Problem::error(text.locate(entry.span_of(piece)), "unknown-command-symbol", message))
}

/// Such as `BD`, which is `B`. A symbol that does not even start with a key is reported as it is loaded.
fn has_unread_end(symbol: &[u8]) -> bool {
    let symbol = show(symbol);
    let keys = symbol.trim_start_matches(|letter: char| "~/$> ".contains(letter) || letter.is_ascii_digit());
    SYMBOLS.iter().any(|key| keys.starts_with(key)) && !keys.split('+').all(|key| SYMBOLS.contains(&key))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_symbol_or_the_key_is_marked() {
        let text = "
            [Command]
            name = \"odd\"
            command = D, BD, x
          ;              ^^ misread-command
            tiem = 3
          ; ^^^^ unknown-parameter";
        Subject::assert_finds(check, text);
    }
}
