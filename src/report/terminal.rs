//! The only way to stdout and stderr, as `clippy.toml` enforces.
//!
//! Text stays text: a control character in a name cannot steer the terminal. A closed pipe is no error, so that neither
//! the exit code nor the files that a command writes depend on whether anyone still reads.
#![expect(clippy::disallowed_methods, reason = "this is the one place")]

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, Write};

use anstream::{AutoStream, ColorChoice};

use crate::format::printable::is_unprintable;

#[derive(Debug, thiserror::Error)]
#[error("the output cannot be written: {0}")]
pub struct OutputError(io::Error);

/// Prints a result.
pub fn print(text: impl Display) -> Result<(), OutputError> {
    print_each([text.to_string()])
}

pub fn print_line(line: impl Display) -> Result<(), OutputError> {
    print(format_args!("{line}\n"))
}

/// Prints a long result piece by piece, and asks for no more once nobody reads.
pub fn print_each(pieces: impl IntoIterator<Item = String>) -> Result<(), OutputError> {
    write(BufWriter::new(io::stdout().lock()), pieces.into_iter().map(|piece| escape(&piece).into_owned()))
}

/// Prints `styled`, which is `plain` with colour codes, if the terminal shows colours and the codes are all ours.
pub fn print_styled(plain: &str, styled: impl FnOnce() -> String) -> Result<(), OutputError> {
    match (AutoStream::choice(&io::stdout()), escape(plain)) {
        (ColorChoice::Never, _) | (_, Cow::Owned(_)) => print(plain),
        // The stream switches a Windows console's colours on.
        _ => write(AutoStream::auto(io::stdout().lock()), [styled()]),
    }
}

/// For a protocol, whose bytes must arrive as they are.
pub fn pipe() -> impl Write {
    BufWriter::new(io::stdout())
}

/// Says something on stderr, as it is. If that fails there is nowhere left to say so.
pub fn say(line: impl Display) {
    let _ = io::stderr().write_all(escape(&format!("{line}\n")).as_bytes());
}

/// Says something in the program's name.
pub fn tell(message: impl Display) {
    say(format_args!("statedef: {message}"));
}

/// Tells of a fault in content that is played all the same.
pub fn warn(problem: impl Display) {
    say(format_args!("warning: {problem}"));
}

fn write(mut out: impl Write, pieces: impl IntoIterator<Item = String>) -> Result<(), OutputError> {
    match pieces.into_iter().try_for_each(|piece| out.write_all(piece.as_bytes())).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(OutputError(error)),
        _ => Ok(()),
    }
}

/// Spells out what a terminal would obey. The spelling is JSON's, so that JSON keeps its meaning.
fn escape(text: &str) -> Cow<'_, str> {
    let is_obeyed = |letter: char| is_unprintable(letter) && !matches!(letter, '\n' | '\t');
    if !text.contains(is_obeyed) {
        return text.into();
    }
    let spell = |letter| if is_obeyed(letter) { format!("\\u{:04x}", u32::from(letter)) } else { letter.into() };
    text.chars().map(spell).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_terminal_would_obey_is_spelt_out() {
        assert_eq!(escape("功夫\tMan\n"), "功夫\tMan\n");
        assert_eq!(escape("\x1b[2J\r\x07\u{9b}\u{202e}"), r"\u001b[2J\u000d\u0007\u009b\u202e");
    }

    #[test]
    fn json_keeps_its_meaning() {
        let name = "\\\x1b\x7f\\\u{9b}\u{2066}";
        assert_eq!(serde_json::from_str::<String>(&escape(&serde_json::to_string(name).unwrap())).unwrap(), name);
    }
}
