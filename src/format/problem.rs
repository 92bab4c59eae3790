//! What is wrong with a file, and where.

use std::fmt;
use std::sync::Arc;

/// A place in a text file, counted from 1. Columns count bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

impl Position {
    /// The place `bytes` further along the same line.
    pub fn after(self, bytes: usize) -> Self {
        Self { column: self.column.saturating_add(bytes as u32), ..self }
    }
}

/// A file and a place in it. Line 0 stands for the whole file.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Location {
    pub file: Arc<str>,
    pub position: Position,
}

impl fmt::Display for Location {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.position {
            Position { line: 0, .. } => write!(formatter, "{}", self.file),
            Position { line, column } => write!(formatter, "{}:{line}:{column}", self.file),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// M.U.G.E.N would refuse the file. We play on without the line.
    Error,
    /// M.U.G.E.N would silently ignore or misread it.
    Warning,
}

/// Something wrong that does not stop the file from being used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub location: Location,
    pub severity: Severity,
    /// A stable name for this kind of problem, such as `unknown-trigger`.
    pub code: &'static str,
    pub message: String,
}

impl Problem {
    pub fn error(location: Location, code: &'static str, message: impl Into<String>) -> Self {
        Self { location, severity: Severity::Error, code, message: message.into() }
    }

    pub fn warning(location: Location, code: &'static str, message: impl Into<String>) -> Self {
        Self { location, severity: Severity::Warning, code, message: message.into() }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}: {}", self.location, self.message)
    }
}

/// Content that cannot be used at all: a file that is missing, unreadable or not what it should be.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{location}: {message}")]
pub struct LoadError {
    pub(crate) location: Location,
    pub(crate) message: String,
}

impl LoadError {
    pub(crate) fn at(location: Location, message: impl Into<String>) -> Self {
        Self { location, message: printable(&message.into()) }
    }

    /// For a file that play can go on without.
    pub(crate) fn into_warning(self, code: &'static str) -> Problem {
        Problem::warning(self.location, code, self.message)
    }

    pub(crate) fn in_file(file: impl fmt::Display, message: impl fmt::Display) -> Self {
        Self::at(
            Location { file: printable(&file.to_string()).into(), position: Position::default() },
            message.to_string(),
        )
    }
}

/// Text with a space for whatever would steer a terminal, break a line, or turn it around.
pub fn printable(text: &str) -> String {
    let is_directional = |letter| matches!(letter, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2066}'..='\u{2069}');
    text.replace(
        |letter: char| letter.is_control() || is_directional(letter) || ('\u{2028}'..='\u{202e}').contains(&letter),
        " ",
    )
}
