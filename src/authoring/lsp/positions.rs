//! Editors count UTF-16 units of the decoded text, and we count bytes of a file in any encoding.

use std::path::{Path, PathBuf};

use lsp_types::{Position, Range, Uri};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::format::encoding::decode;
use crate::format::problem::Span;
use crate::format::text::Text;

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

pub fn path_of(uri: &Uri) -> Option<PathBuf> {
    let path = percent_decode_str(uri.as_str().strip_prefix("file://")?).decode_utf8().ok()?;
    // `/c:/chars` on Windows.
    Some(path.strip_prefix('/').filter(|_| cfg!(windows)).unwrap_or(&path).into())
        .filter(|path: &PathBuf| path.is_absolute())
}

pub fn uri_of(path: &Path) -> Option<Uri> {
    let path = path.to_str()?.replace(std::path::MAIN_SEPARATOR, "/");
    format!("file:///{}", utf8_percent_encode(path.trim_start_matches('/'), ESCAPED)).parse().ok()
}

/// A text with its lines as an editor counts them: CR CR LF ends two there, and one in M.U.G.E.N.
pub struct Ruler<'a> {
    text: &'a Text,
    starts: Vec<usize>,
}

impl<'a> Ruler<'a> {
    pub fn new(text: &'a Text) -> Self {
        let bytes = text.bytes();
        let ends = memchr::memchr2_iter(b'\n', b'\r', bytes).filter(|&end| !bytes[end..].starts_with(b"\r\n"));
        Self { text, starts: [0].into_iter().chain(ends.map(|end| end + 1)).collect() }
    }

    fn position(&self, offset: usize) -> Position {
        let line = self.starts.partition_point(|&start| start <= offset) - 1;
        let before = &self.text.bytes()[self.starts[line]..offset];
        let units =
            if before.is_ascii() { before.len() } else { decode(before, self.text.encoding()).encode_utf16().count() };
        Position::new(line as u32, units as u32)
    }

    pub fn range(&self, span: Span) -> Range {
        let bytes = self.text.range(span);
        Range::new(self.position(bytes.start), self.position(bytes.end))
    }

    /// An empty span. A position past the end of its line, or of the text, is at that end.
    pub fn span_at(&self, Position { line, character }: Position) -> Span {
        let (bytes, encoding) = (self.text.bytes(), self.text.encoding());
        let start = self.starts.get(line as usize).copied().unwrap_or(bytes.len());
        let line = bytes[start..].split(|byte| b"\r\n".contains(byte)).next().unwrap_or_default();
        let (line_text, mut units) = (decode(line, encoding), 0);
        let before: String = line_text
            .chars()
            .take_while(|letter| {
                units += letter.len_utf16();
                units <= character as usize
            })
            .collect();
        self.text.locate_byte(start + encoding.encode(&before).0.len().min(line.len())).span
    }
}
