//! Characters that look like a space in an editor, and that we read as one although M.U.G.E.N does not.

use std::ops::Range;

/// The full-width space, the no-break space, and the byte order mark that joining two files leaves behind.
const IN_UTF8: [&[u8]; 3] = ["\u{3000}".as_bytes(), "\u{a0}".as_bytes(), "\u{feff}".as_bytes()];
/// The full-width space of Shift-JIS, of GBK and CP949, and of Big5. None is a likely character in the others.
const IN_CODE_PAGES: [&[u8]; 3] = [b"\x81\x40", b"\xa1\xa1", b"\xa1\x40"];
/// DOS editors end a file with it.
const END_OF_FILE: u8 = 0x1a;

/// How long the odd space is that UTF-8 text starts with.
pub fn length_in_utf8(text: &[u8]) -> Option<usize> {
    IN_UTF8.iter().find(|space| text.starts_with(space)).map(|space| space.len())
}

/// Overwrites the odd spaces of a line with plain ones, so that columns stay. Quotes and comments are left alone.
pub fn make_plain(line: &mut [u8]) {
    let end = line.iter().position(|&byte| byte == b';').unwrap_or(line.len());
    let code = &mut line[..end];
    let (is_utf8, mut has_wide_space) = (str::from_utf8(code).is_ok(), false);
    let (mut index, mut is_quoted, header) = (0, false, header_words(code));
    while index < code.len() {
        let (length, is_odd_space) = match &code[index..] {
            [END_OF_FILE, ..] => (1, true),
            [b'\t', ..] => (1, header.contains(&index)),
            [..0x80, ..] => (1, false),
            rest if is_utf8 => length_in_utf8(rest).map_or((1, false), |length| (length, true)),
            [0xa0] | [0xa0, ..0x80 | 0xa0, ..] => (1, true),
            [_, 0x40..=0xff, ..] => (2, IN_CODE_PAGES.contains(&&code[index..index + 2])),
            _ => (1, false),
        };
        if is_odd_space && !is_quoted {
            code[index..index + length].fill(b' ');
        }
        has_wide_space |= is_odd_space && !is_quoted && length > 1;
        is_quoted ^= code[index] == b'"';
        index += length;
    }
    if has_wide_space {
        close_up_header(code);
    }
}

/// M.U.G.E.N wants a single space between the words of a header.
fn close_up_header(code: &mut [u8]) {
    let words = header_words(code);
    if words.is_empty() {
        return;
    }
    let mut closed = code[words.clone()].to_vec();
    closed.dedup_by(|one, other| *one == b' ' && *other == b' ');
    closed.extend(&code[words.end..]);
    closed.resize(code.len() - words.start, b' ');
    code[words.start..].copy_from_slice(&closed);
}

/// The words that start a header, as in `[Begin Action 5]`. M.U.G.E.N takes a tab for a space anywhere but there.
fn header_words(line: &[u8]) -> Range<usize> {
    let Some(title) = line.trim_ascii_start().strip_prefix(b"[") else { return 0..0 };
    let start = line.len() - title.len();
    let words = title.iter().take_while(|byte| byte.is_ascii_alphabetic() || byte.is_ascii_whitespace()).count();
    let is_complete =
        |own: &&&str| title.get(..own.len()).is_some_and(|start| start.eq_ignore_ascii_case(own.as_bytes()));
    start..start + ["state ", "statedef ", "begin action "].iter().find(is_complete).map_or(words, |own| own.len())
}

/// A quick test that spares most files the next.
pub fn may_have_odd(file: &[u8]) -> bool {
    !file.is_ascii() || memchr::memchr2(b'\t', END_OF_FILE, file).is_some()
}

/// A quick test that spares most lines `make_plain`.
#[inline]
pub fn may_be_odd(trimmed: &[u8]) -> bool {
    let has_odd_header = || trimmed.contains(&b'\t') && trimmed[header_words(trimmed)].contains(&b'\t');
    !trimmed.is_ascii() || trimmed.last() == Some(&END_OF_FILE) || trimmed.first() == Some(&b'[') && has_odd_header()
}
