//! What is wrong with a file, and where.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::printable::printable;

/// A stretch of one line of a text file, counted from 1. Columns count bytes. Nothing in these formats is longer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub line: u32,
    pub column: u32,
    /// The column after its last byte.
    pub end: u32,
}

impl Span {
    /// Stands for a file as a whole.
    pub const NONE: Self = Self { line: 0, column: 0, end: 0 };

    /// These bytes of a line, counted from 0.
    pub fn in_line(line: u32, bytes: Range<usize>) -> Self {
        Self { line, column: 1, end: 1 }.part(bytes)
    }

    /// These bytes, counted from its start.
    pub fn part(self, bytes: Range<usize>) -> Self {
        let [column, end] = [bytes.start, bytes.end].map(|offset| self.column.saturating_add(offset as u32));
        Self { column, end, ..self }
    }

    /// Where `piece` is, which was cut from the `text` that this spans.
    pub fn piece(self, text: &[u8], piece: &[u8]) -> Self {
        let start = piece.first().and_then(|first| text.element_offset(first));
        start.map_or(self, |start| self.part(start..start + piece.len()))
    }

    /// What stands in its line before it, in it and after it.
    pub fn split(self, line: &[u8]) -> [&[u8]; 3] {
        let [start, end] = [self.column, self.end].map(|column| (column.saturating_sub(1) as usize).min(line.len()));
        [&line[..start], &line[start..end], &line[end..]]
    }
}

/// A file and a place in it. Line 0 stands for the whole file.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Location {
    pub file: Arc<str>,
    pub span: Span,
}

impl fmt::Display for Location {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.span {
            Span { line: 0, .. } => write!(formatter, "{}", self.file),
            Span { line, column, .. } => write!(formatter, "{}:{line}:{column}", self.file),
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
    pub fix: Option<Fix>,
    /// Untidy, and sure to make no difference.
    pub is_harmless: bool,
}

/// An edit that mends a problem, in the problem's file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    pub span: Span,
    pub replacement: String,
    /// Whether the file is sure to play as it did.
    pub is_safe: bool,
}

impl Problem {
    pub fn error(location: Location, code: &'static str, message: impl Into<String>) -> Self {
        Self { location, severity: Severity::Error, code, message: message.into(), fix: None, is_harmless: false }
    }

    pub fn warning(location: Location, code: &'static str, message: impl Into<String>) -> Self {
        Self { location, severity: Severity::Warning, code, message: message.into(), fix: None, is_harmless: false }
    }

    /// With a fix that cannot change how the file plays.
    pub fn mended_by(self, span: Span, replacement: impl Into<String>) -> Self {
        Self { fix: Some(Fix { span, replacement: replacement.into(), is_safe: true }), ..self }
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
        Self::at(Location { file: printable(&file.to_string()).into(), span: Span::NONE }, message.to_string())
    }
}
