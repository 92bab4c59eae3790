//! The layer that all of M.U.G.E.N's text files share: lines, `;` comments, `[sections]` and `key = value` entries.
//!
//! Text stays bytes until it is shown, because one character's files may mix Shift-JIS, GBK and UTF-8.

use std::borrow::Cow;
use std::convert::identity;
use std::sync::{Arc, OnceLock};

use encoding_rs::{Encoding, UTF_8};
use wide::u8x16;

use super::limit::SizeLimit;
use super::number::Number;
use super::printable::printable;
use super::problem::{LoadError, Location, Problem, Span};
use super::{encoding, spaces};

/// The largest state files have about 1 MiB, in 60,000 lines.
pub const MAX_TEXT: SizeLimit = SizeLimit { bytes: 64 << 20, of: "a text file" };
/// However short a line is, it takes memory once it is parsed.
const MAX_LINES: usize = 3_000_000;

/// A text file and the name by which messages call it.
#[derive(Clone, Debug)]
pub struct Text {
    pub name: Arc<str>,
    bytes: Vec<u8>,
    /// The same with plain spaces for odd ones, if it has any.
    plain: Option<Vec<u8>>,
    /// Where each line starts.
    starts: Vec<u32>,
    /// Of the lines that say something, without their comments and outer spaces.
    spans: Vec<Span>,
    encoding: OnceLock<&'static Encoding>,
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
        let (name, bytes) = (name.into(), encoding::ascii_compatible(&bytes.into()).into_owned());
        let (starts, origins) = (line_starts(&bytes), vec![Origin { file: name.clone(), above: [0; 2] }]);
        let mut text = Self { name, bytes, plain: None, starts, spans: Vec::new(), encoding: OnceLock::new(), origins };
        text.spans = text.code_spans();
        text.plain = text.with_plain_spaces();
        if text.plain.is_some() {
            text.spans = text.code_spans();
        }
        text
    }

    pub fn within_limit(name: String, bytes: Cow<[u8]>) -> Result<Self, LoadError> {
        match Self::new(name, bytes) {
            text if text.starts.len() <= MAX_LINES => Ok(text),
            text => Err(LoadError::in_file(text.name, format!("has more than the limit of {MAX_LINES} lines"))),
        }
    }

    fn code_spans(&self) -> Vec<Span> {
        let bytes = self.plain.as_ref().unwrap_or(&self.bytes);
        let (mut spans, mut comment) = (Vec::with_capacity(self.starts.len()), 0);
        for (index, &start) in self.starts.iter().enumerate() {
            let (start, end) = (start as usize, self.starts.get(index + 1).map_or(bytes.len(), |&end| end as usize));
            // The next one, which is often many lines on.
            if comment <= start {
                comment = match &bytes[start..] {
                    [b';', ..] => start,
                    rest => start + memchr::memchr(b';', rest).unwrap_or(rest.len()),
                };
            }
            let line = &bytes[start..comment.min(end)];
            if let Some(first) = line.iter().position(|byte| !byte.is_ascii_whitespace()) {
                spans.push(Span::in_line(index as u32 + 1, first..line.trim_ascii_end().len()));
            }
        }
        spans
    }

    fn lines_that_may_be_odd(&self) -> impl Iterator<Item = Line<'_>> {
        let has_suspects = spaces::may_have_odd(&self.bytes);
        self.lines().take_while(move |_| has_suspects).filter(|code| spaces::may_be_odd(code.text))
    }

    fn with_plain_spaces(&self) -> Option<Vec<u8>> {
        let (mut plain, mut tidied) = (None, Vec::new());
        for code in self.lines_that_may_be_odd() {
            let (line, start) = (self.raw_line(code.span.line), self.starts[code.span.line as usize - 1]);
            line.clone_into(&mut tidied);
            spaces::make_plain(&mut tidied);
            if tidied != line {
                plain.get_or_insert_with(|| self.bytes.clone())[start as usize..][..line.len()]
                    .copy_from_slice(&tidied);
            }
        }
        plain
    }

    /// Text that is quoted in another file, with its first line at `start`.
    pub fn quoted(start: Location, bytes: impl Into<Vec<u8>>) -> Self {
        let origins = vec![Origin { file: start.file.clone(), above: [0, start.span.line.saturating_sub(1)] }];
        Self { origins, ..Self::new(start.file, bytes) }
    }

    /// This file with `top` put above it. A place in either is still located in its own file.
    pub fn below(self, top: &Text) -> Self {
        let own = Origin { file: self.name.clone(), above: [top.starts.len() as u32, 0] };
        let joined = Self::new(format!("{} + {}", top.name, self.name), [&top.bytes[..], &self.bytes].join(&b'\n'));
        Self { origins: [&top.origins[..], &[own]].concat(), ..joined }
    }

    /// A piece of this file, for a person to read. All of the file tells its encoding better than the piece alone.
    pub fn show(&self, piece: &[u8]) -> String {
        printable(&encoding::decode(piece, if piece.is_ascii() { UTF_8 } else { self.encoding() }))
    }

    pub fn encoding(&self) -> &'static Encoding {
        self.encoding.get_or_init(|| encoding::detect(&self.bytes))
    }

    /// The line with this number, without its comment and outer spaces.
    pub fn show_line(&self, number: u32) -> String {
        self.show(self.raw_line(number).split(|&byte| byte == b';').next().unwrap_or_default()).trim().into()
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn locate(&self, span: Span) -> Location {
        let Some(origin) = self.origins.iter().rfind(|origin| origin.above[0] < span.line) else {
            return Location { file: self.name.clone(), span };
        };
        let line = span.line - origin.above[0] + origin.above[1];
        Location { file: origin.file.clone(), span: Span { line, ..span } }
    }

    pub fn locate_byte(&self, offset: usize) -> Location {
        let line = self.starts.partition_point(|&start| start as usize <= offset);
        let column = offset.min(self.bytes.len()) - self.starts[line - 1] as usize;
        self.locate(Span::in_line(line as u32, column..column))
    }

    /// Where a span starts and ends among the bytes.
    pub fn range(&self, span: Span) -> std::ops::Range<usize> {
        let start = self.starts.get((span.line as usize).wrapping_sub(1)).map_or(0, |&start| start as usize);
        let [before, within, _] = span.split(self.raw_line(span.line)).map(<[u8]>::len);
        start + before..start + before + within
    }

    /// The line with this number as it is written, or nothing.
    pub fn raw_line(&self, number: u32) -> &[u8] {
        self.line_of(&self.bytes, number)
    }

    pub fn raw_lines(&self) -> impl Iterator<Item = &[u8]> {
        (1..=self.starts.len() as u32).map(|number| self.raw_line(number))
    }

    fn line_of<'a>(&self, bytes: &'a [u8], number: u32) -> &'a [u8] {
        let Some(&start) = self.starts.get((number as usize).wrapping_sub(1)) else { return &[] };
        let mut line =
            &bytes[start as usize..self.starts.get(number as usize).map_or(bytes.len(), |&end| end as usize)];
        while let [rest @ .., b'\r' | b'\n'] = line {
            line = rest;
        }
        line
    }

    /// Where each line has its first space that M.U.G.E.N does not take for one.
    pub fn odd_spaces(&self) -> impl Iterator<Item = Span> {
        self.plain.iter().flat_map(move |plain| {
            (1..=self.starts.len() as u32).filter_map(move |line| {
                let differs = || self.raw_line(line).iter().zip(self.line_of(plain, line)).map(|(raw, own)| raw != own);
                let start = differs().position(identity)?;
                Some(Span::in_line(line, start..start + differs().skip(start).take_while(|&differs| differs).count()))
            })
        })
    }

    /// The lines that say something, without their comments and outer spaces.
    pub fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        self.lines_from(1)
    }

    pub fn lines_from(&self, first: u32) -> impl Iterator<Item = Line<'_>> {
        let bytes = self.plain.as_ref().unwrap_or(&self.bytes);
        self.spans[self.spans.partition_point(|span| span.line < first)..].iter().map(|&span| {
            let start = self.starts[span.line as usize - 1] as usize;
            Line { text: &bytes[start + span.column as usize - 1..start + span.end as usize - 1], span }
        })
    }

    /// The sections in file order. Lines before the first are dropped, and so are those under a broken header
    /// (`loading/lines-under-a-broken-header`), which itself stays in the section before, to be reported.
    pub fn sections(&self) -> Vec<Section<'_>> {
        self.each_section().collect()
    }

    /// The first with this title, or an empty one. It spares reading those after it.
    pub fn section(&self, title: &str) -> Section<'_> {
        self.each_section().find(|section| section.is(title)).unwrap_or_default()
    }

    fn each_section(&self) -> impl Iterator<Item = Section<'_>> {
        let mut lines = self.lines();
        let (mut header, mut body) = (lines.find(|line| line.header().is_some()), Vec::new());
        std::iter::from_fn(move || {
            let (line, mut is_dropping) = (header.take()?, false);
            body.clear();
            header = lines.find(|line| {
                let is_header = line.header().is_some();
                if !is_header && (line.is_bracketed() || !is_dropping) {
                    body.push(*line);
                    is_dropping |= line.is_bracketed();
                }
                is_header
            });
            // A copy is allocated once, at its size.
            Some(Section { title: line.header()?, span: line.span, lines: body.clone() })
        })
    }
}

/// A line ends in LF, CRLF or CR, or in the CRCRLF that converting a file twice gives. One past the limit is enough.
fn line_starts(bytes: &[u8]) -> Vec<u32> {
    let mut starts = vec![0];
    // Lines are too short for a search of each to pay, so this looks at 16 bytes at a time.
    let (blocks, rest) = bytes.as_chunks::<16>();
    let last = std::array::from_fn(|index| rest.get(index).copied().unwrap_or(0));
    for (block, first) in blocks.iter().chain([&last]).map(|&block| u8x16::from(block)).zip((0..).step_by(16)) {
        let mut ends = (block.simd_eq(u8x16::splat(b'\n')) | block.simd_eq(u8x16::splat(b'\r'))).to_bitmask();
        while ends != 0 && starts.len() <= MAX_LINES {
            let end = first + ends.trailing_zeros() as usize;
            if !matches!(bytes[end..], [b'\r', b'\n', ..] | [b'\r', b'\r', b'\n', ..]) {
                starts.push(end as u32 + 1);
            }
            ends &= ends - 1;
        }
    }
    starts
}

#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    pub text: &'a [u8],
    pub span: Span,
}

impl<'a> Line<'a> {
    /// What stands between the brackets. Text after the `]` makes it no header (`loading/controller-headers`).
    pub fn header(&self) -> Option<&'a [u8]> {
        if let [b'[', title @ .., b']'] = self.text { Some(title) } else { None }
    }

    /// Whether it is a header, or was meant as one.
    pub fn is_bracketed(&self) -> bool {
        self.text.first() == Some(&b'[')
    }

    /// The warning for a line of `file` that is no header and no entry.
    pub fn stray(&self, file: &Text) -> Problem {
        let text = file.show(self.text);
        let message = if self.is_bracketed() {
            format!("`{text}` does not end in `]`, so it and the lines under it are ignored")
        } else {
            format!("`{text}` is neither a header nor `key = value`, so it is ignored")
        };
        // A row of dashes, or a remark in another script.
        let is_harmless = !self.is_bracketed() && !self.text.iter().any(u8::is_ascii_alphabetic);
        Problem { is_harmless, ..Problem::warning(file.locate(self.span), "stray-line", message) }
    }

    pub fn entry(&self) -> Option<Entry<'a>> {
        let key_end = self.text.iter().position(|&byte| byte <= b'=' && (byte == b'=' || byte.is_ascii_whitespace()));
        let (key, rest) = self.text.split_at(key_end.filter(|_| !self.is_bracketed())?);
        let (after_key, value) = rest.split_at(rest.iter().position(|&byte| byte == b'=')?);
        let value = value[1..].trim_ascii_start();
        Some(Entry {
            key,
            after_key: after_key.trim_ascii(),
            line: self.text,
            value,
            key_span: self.span.part(0..key.len()),
            value_span: self.span.part(self.text.len() - value.len()..self.text.len()),
        })
    }
}

/// A `key = value` line.
#[derive(Clone, Copy, Debug)]
pub struct Entry<'a> {
    /// The line's first word, so that `trigger1 != 0` is `trigger1 = 0` (`loading/keys-of-one-word`).
    pub key: &'a [u8],
    /// What else stands before the `=`.
    pub after_key: &'a [u8],
    pub line: &'a [u8],
    pub value: &'a [u8],
    pub key_span: Span,
    pub value_span: Span,
}

impl<'a> Entry<'a> {
    pub fn is(&self, key: &str) -> bool {
        self.key.eq_ignore_ascii_case(key.as_bytes())
    }

    /// From its key to the end of its value.
    pub fn span(&self) -> Span {
        Span { end: self.value_span.end, ..self.key_span }
    }

    /// Where a piece of its line is.
    pub fn span_of(&self, piece: &[u8]) -> Span {
        self.span().piece(self.line, piece)
    }

    /// The warning for a key that `file` has already given on an earlier line.
    pub fn repeats(&self, first: &Entry, file: &Text) -> Problem {
        let message = format!("`{}` is already given on line {}, which wins", show(self.key), first.key_span.line);
        let words =
            |entry: &Entry| entry.value.to_ascii_lowercase().into_iter().filter(|byte| !byte.is_ascii_whitespace());
        let problem = Problem::warning(file.locate(self.key_span), "duplicate-parameter", message);
        Problem { is_harmless: words(self).eq(words(first)), ..problem.mended_by(file.locate(self.span()).span, "") }
    }

    /// Whether it starts as `var(3) = 1` does.
    pub fn names_variable(&self) -> bool {
        let opens = |bank| after_prefix(self.line, bank).is_some_and(|rest| rest.trim_ascii_start().starts_with(b"("));
        ["var", "fvar", "sysvar", "sysfvar"].into_iter().any(opens)
    }

    pub fn numbers<T: Number, const N: usize>(&self, mut defaults: [T; N]) -> [T; N] {
        for (slot, field) in defaults.iter_mut().zip(fields(self.unquoted())).filter(|(_, field)| !field.is_empty()) {
            *slot = T::read(field);
        }
        defaults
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
    pub span: Span,
    pub lines: Vec<Line<'a>>,
}

static NO_SECTION: Section = Section { title: b"", span: Span::NONE, lines: Vec::new() };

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
        self.lines
            .iter()
            .filter(|line| after_prefix(line.text, key).is_some())
            .filter_map(Line::entry)
            .find(|entry| entry.is(key))
    }

    /// The unquoted value, unless it is missing or empty.
    pub fn text(&self, key: &str) -> Option<&'a [u8]> {
        self.entry(key).map(|entry| entry.unquoted()).filter(|text| !text.is_empty())
    }

    pub fn number<T: Number>(&self, key: &str) -> Option<T> {
        self.text(key).map(T::read)
    }

    /// A comma-separated list, in which each value that is left out keeps its default.
    pub fn numbers<T: Number, const N: usize>(&self, key: &str, defaults: [T; N]) -> [T; N] {
        match self.entry(key) {
            Some(entry) => entry.numbers(defaults),
            None => defaults,
        }
    }
}

/// The trimmed parts of a comma-separated list.
pub fn fields(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|&byte| byte == b',').map(<[u8]>::trim_ascii)
}

/// What follows `prefix`, which matches in any letter case.
#[inline]
pub fn after_prefix<'a>(text: &'a [u8], prefix: &str) -> Option<&'a [u8]> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix.as_bytes()).then_some(rest)
}

/// Text from content, for a person to read. Where the file is at hand, [`Text::show`] guesses its encoding better.
pub fn show(text: &[u8]) -> String {
    printable(&encoding::decode(text, encoding::detect(text)))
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
    fn line_ends_may_be_mixed() {
        let text = Text::new("test", "a\rb\r\nc\n\rd\r\r\ne");
        assert_eq!(text.raw_lines().map(show).collect::<Vec<_>>(), ["a", "b", "c", "", "d", "e"]);
        assert_eq!(text.locate_byte(9).to_string(), "test:5:2");
    }

    #[test]
    fn odd_spaces_are_spaces_unless_they_are_quoted() {
        for space in [&b"\x81\x40"[..], b"\xa1\xa1", b"\xa0", "\u{3000}".as_bytes()] {
            let text =
                Text::new("test", ["", "[Info]", "\n", "name", "=", "\"a", "b\"", ""].map(str::as_bytes).join(space));
            assert_eq!(text.sections()[0].text("name").unwrap(), [b"a", b"b"].map(|word| &word[..]).join(space));
        }
        // In Shift-JIS, these are the two halves of `ａ` and an `@`.
        assert_eq!(Text::new("test", b"\x82\x81\x40").odd_spaces().count(), 0);
    }

    #[test]
    fn the_first_duplicate_wins() {
        assert_eq!(life("[Data]\nlife = 1\nlife = 2"), Some(1));
    }

    #[test]
    fn entries_know_where_their_values_are() {
        let text = Text::new("test", "[a]\n\n  key =  value");
        assert_eq!(text.sections()[0].entry("KEY").unwrap().value_span, Span { line: 3, column: 10, end: 15 });
    }
}
