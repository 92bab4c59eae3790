//! The layer that all of M.U.G.E.N's text files share: lines, `;` comments, `[sections]` and `key = value` entries.
//!
//! Text stays bytes until it is shown, because one character's files may mix Shift-JIS, GBK and UTF-8.

use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8};

use super::number::Number;
use super::problem::{Location, Position};

/// A text file and the name by which messages call it.
#[derive(Clone, Debug)]
pub struct Text {
    pub name: Arc<str>,
    bytes: Vec<u8>,
    /// The files that its lines come from, in order.
    origins: Vec<Origin>,
}

#[derive(Clone, Debug)]
struct Origin {
    file: Arc<str>,
    /// How many lines come before this part, here and in its file.
    above: [u32; 2],
}

impl Text {
    /// Drops a byte order mark, and turns UTF-16 into UTF-8.
    pub fn new(name: impl Into<Arc<str>>, bytes: impl Into<Vec<u8>>) -> Self {
        let mut bytes = bytes.into();
        match Encoding::for_bom(&bytes) {
            Some((encoding, mark)) if encoding == UTF_8 => drop(bytes.drain(..mark)),
            Some((encoding, _)) => bytes = encoding.decode_with_bom_removal(&bytes).0.into_owned().into_bytes(),
            None => {}
        }
        let name = name.into();
        Self { origins: vec![Origin { file: name.clone(), above: [0; 2] }], name, bytes }
    }

    /// Text that is quoted in another file, with its first line at `start`.
    pub fn quoted(start: Location, bytes: impl Into<Vec<u8>>) -> Self {
        let origins = vec![Origin { file: start.file.clone(), above: [0, start.position.line.saturating_sub(1)] }];
        Self { origins, ..Self::new(start.file, bytes) }
    }

    /// This file with `top` put above it. A place in either is still located in its own file.
    pub fn below(self, top: &Text) -> Self {
        let own = Origin { file: self.name.clone(), above: [top.raw_lines().count() as u32, 0] };
        let (name, origins) = (format!("{} + {}", top.name, self.name).into(), [&top.origins[..], &[own]].concat());
        Self { name, bytes: [&top.bytes[..], &self.bytes].join(&b'\n'), origins }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn locate(&self, position: Position) -> Location {
        let Some(origin) = self.origins.iter().rfind(|origin| origin.above[0] < position.line) else {
            return Location { file: self.name.clone(), position };
        };
        let line = position.line - origin.above[0] + origin.above[1];
        Location { file: origin.file.clone(), position: Position { line, ..position } }
    }

    pub fn locate_byte(&self, offset: usize) -> Location {
        let mut lines = self.bytes[..offset.min(self.bytes.len())].split(|&byte| byte == b'\n');
        let position = Position { line: lines.clone().count() as u32, column: 1 };
        self.locate(position.after(lines.next_back().map_or(0, <[u8]>::len)))
    }

    /// The line with this number, or nothing.
    pub fn raw_line(&self, number: u32) -> &[u8] {
        self.raw_lines().nth((number as usize).wrapping_sub(1)).unwrap_or_default()
    }

    /// Every line as written, whether it ends in LF, CRLF or CR.
    pub fn raw_lines(&self) -> impl Iterator<Item = &[u8]> {
        let end = if self.bytes.contains(&b'\n') { b'\n' } else { b'\r' };
        self.bytes.split(move |&byte| byte == end).map(|line| line.strip_suffix(b"\r").unwrap_or(line))
    }

    /// The lines that say something, without their comments and outer spaces.
    pub fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        self.raw_lines().zip(1..).filter_map(|(raw, line)| {
            let code = raw.split(|&byte| byte == b';').next()?.trim_ascii_end();
            let text = code.trim_ascii_start();
            let position = Position { line, column: 1 }.after(code.len() - text.len());
            (!text.is_empty()).then_some(Line { text, position })
        })
    }

    /// The sections in file order. Lines before the first are dropped.
    pub fn sections(&self) -> Vec<Section<'_>> {
        let mut sections: Vec<Section> = Vec::new();
        for line in self.lines() {
            match (line.header(), sections.last_mut()) {
                (Some(title), _) => sections.push(Section { title, position: line.position, lines: Vec::new() }),
                (None, Some(section)) => section.lines.push(line),
                (None, None) => {}
            }
        }
        sections
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    pub text: &'a [u8],
    pub position: Position,
}

impl<'a> Line<'a> {
    /// What stands between the brackets. Text after the `]` makes it no header (`loading/controller-headers`).
    pub fn header(&self) -> Option<&'a [u8]> {
        self.text.strip_prefix(b"[")?.strip_suffix(b"]")
    }

    pub fn entry(&self) -> Option<Entry<'a>> {
        let equals = self.text.iter().position(|&byte| byte == b'=')?;
        let value = self.text[equals + 1..].trim_ascii_start();
        Some(Entry {
            key: self.text[..equals].trim_ascii_end(),
            value,
            position: self.position,
            value_position: self.position.after(self.text.len() - value.len()),
        })
    }
}

/// A `key = value` line.
#[derive(Clone, Copy, Debug)]
pub struct Entry<'a> {
    pub key: &'a [u8],
    pub value: &'a [u8],
    pub position: Position,
    pub value_position: Position,
}

impl<'a> Entry<'a> {
    pub fn is(&self, key: &str) -> bool {
        self.key.eq_ignore_ascii_case(key.as_bytes())
    }

    /// The value without the quotes around it, if it has them.
    pub fn unquoted(&self) -> &'a [u8] {
        match self.value.strip_prefix(b"\"") {
            Some(rest) => rest.iter().rposition(|&byte| byte == b'"').map_or(rest, |end| &rest[..end]),
            None => self.value,
        }
    }
}

/// A header and the lines under it. The default is an empty section, which answers every question with the default.
#[derive(Clone, Debug, Default)]
pub struct Section<'a> {
    pub title: &'a [u8],
    pub position: Position,
    pub lines: Vec<Line<'a>>,
}

static NO_SECTION: Section = Section { title: b"", position: Position { line: 0, column: 0 }, lines: Vec::new() };

/// The first section with this title in any letter case, or an empty one.
pub fn section<'s, 'a>(sections: &'s [Section<'a>], title: &str) -> &'s Section<'a> {
    sections.iter().find(|section| section.is(title)).unwrap_or(&NO_SECTION)
}

impl<'a> Section<'a> {
    pub fn is(&self, title: &str) -> bool {
        self.title.trim_ascii().eq_ignore_ascii_case(title.as_bytes())
    }

    pub fn entries(&self) -> impl Iterator<Item = Entry<'a>> + '_ {
        self.lines.iter().filter_map(Line::entry)
    }

    /// The first of two equal keys wins (`loading/keys-and-values`).
    pub fn entry(&self, key: &str) -> Option<Entry<'a>> {
        self.entries().find(|entry| entry.is(key))
    }

    /// The unquoted value, unless it is missing or empty.
    pub fn text(&self, key: &str) -> Option<&'a [u8]> {
        self.entry(key).map(|entry| entry.unquoted()).filter(|text| !text.is_empty())
    }

    pub fn number<T: Number>(&self, key: &str) -> Option<T> {
        self.text(key).map(T::read)
    }

    /// A comma-separated list, in which each value that is left out keeps its default.
    pub fn numbers<T: Number, const N: usize>(&self, key: &str, mut defaults: [T; N]) -> [T; N] {
        for (slot, field) in defaults.iter_mut().zip(fields(self.text(key).unwrap_or_default())) {
            if !field.is_empty() {
                *slot = T::read(field);
            }
        }
        defaults
    }
}

/// The trimmed parts of a comma-separated list.
pub fn fields(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|&byte| byte == b',').map(<[u8]>::trim_ascii)
}

/// What follows `prefix`, which matches in any letter case.
pub fn after_prefix<'a>(text: &'a [u8], prefix: &str) -> Option<&'a [u8]> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix.as_bytes()).then_some(rest)
}

/// Text from content, for a person to read: decoded by a guess at its encoding, and with no control characters.
pub fn show(text: &[u8]) -> String {
    let decoded = str::from_utf8(text).map_or_else(
        |_| {
            let mut detector = chardetng::EncodingDetector::new(chardetng::Iso2022JpDetection::Deny);
            detector.feed(text, true);
            detector.guess(None, chardetng::Utf8Detection::Deny).decode_without_bom_handling(text).0
        },
        Into::into,
    );
    decoded.chars().map(|letter| if letter.is_control() { ' ' } else { letter }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn life(bytes: impl Into<Vec<u8>>) -> Option<i32> {
        section(&Text::new("test", bytes).sections(), "data").number("life")
    }

    #[test]
    fn line_ends_and_encodings_do_not_matter() {
        let utf16 = "\u{feff}[Data]\r\nlife = 5".encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
        assert_eq!(life(utf16), Some(5));
        assert_eq!(life("\u{feff}[DATA] ; note\rLife\t=5\r"), Some(5));
    }

    #[test]
    fn the_first_duplicate_wins() {
        assert_eq!(life("[Data]\nlife = 1\nlife = 2"), Some(1));
    }

    #[test]
    fn entries_know_where_their_values_start() {
        let text = Text::new("test", "[a]\n\n  key =  value");
        assert_eq!(text.sections()[0].entry("KEY").unwrap().value_position, Position { line: 3, column: 10 });
    }
}
