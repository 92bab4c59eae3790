//! A `[Command]` cannot be entered as it is written.

use crate::authoring::check::subject::Subject;
use crate::format::cmd::is_command;
use crate::format::problem::{Problem, Span};
use crate::format::text::{fields, show};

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
            name = odd
            command = D, BD, x
          ;              ^^ misread-command
            tiem = 3
          ; ^^^^ unknown-parameter";
        Subject::assert_finds(check, text);
    }
}
