//! The one way to read a TOML file: a case, a scenario, a level, a manifest or the settings.
//!
//! It forgives what an editor does to one: any encoding and line ends, full-width spaces, and keys in any letter case.

use std::collections::BTreeSet;

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use super::encoding::decode_file;
use super::limit::SizeLimit;
use super::problem::{LoadError, Location};
use super::spaces;
use super::text::Text;

/// Parsing takes up to a hundred times the memory. A scenario with an action on every tick of ten minutes has 1.5 MiB.
pub const MAX_TOML: SizeLimit = SizeLimit { bytes: 4 << 20, of: "a TOML file" };
/// Each table takes over 1 KiB, and as little as a dot in a key makes one.
const MAX_TABLES: usize = 250_000;

pub struct Document {
    source: String,
    /// The same, to find lines in.
    text: Text,
}

impl Document {
    pub fn within_limit(name: &str, bytes: &[u8]) -> Result<Self, LoadError> {
        let document = Self::new(name, bytes);
        let opens_table =
            |kind| matches!(kind, TokenKind::LeftCurlyBracket | TokenKind::LeftSquareBracket | TokenKind::Dot);
        match Source::new(&document.source).lex().filter(|token| opens_table(token.kind())).nth(MAX_TABLES) {
            Some(token) => {
                Err(document
                    .fault(token.span().start(), format!("more than the limit of {MAX_TABLES} tables and lists")))
            }
            None => Ok(document),
        }
    }

    pub fn new(name: &str, bytes: &[u8]) -> Self {
        let source = tidy(&decode_file(bytes).replace("\r\n", "\n").replace('\r', "\n"));
        Self { text: Text::new(name, source.as_str()), source }
    }

    /// An error names its line.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, LoadError> {
        toml::from_str(&self.source).map_err(|error| {
            let offset = error.span().map_or(0, |span| span.start);
            let is_escape = self.source.get(..offset).is_some_and(|before| before.ends_with('\\'));
            let advice = if is_escape { "; write a path with `/`, or between 'single quotes'" } else { "" };
            self.fault(offset, format!("{}{advice}", error.message()))
        })
    }

    /// The keys that `T` does not read, such as `p1.lief`. Any other fault is left for `parse` to report.
    pub fn ignored_keys<T: DeserializeOwned>(&self) -> BTreeSet<String> {
        let mut keys = BTreeSet::new();
        if let Ok(table) = toml::Deserializer::parse(&self.source) {
            let _: Result<T, _> =
                serde_ignored::deserialize(table, |key| _ = keys.insert(key.to_string().replace(".?", "")));
        }
        keys
    }

    /// The first line with the last part of such a key, or else the whole file.
    pub fn locate_key(&self, key: &str) -> Location {
        let name = key.rsplit('.').next().map(str::as_bytes);
        let line = self.text.lines().find(|line| line.entry().map(|entry| entry.key).or(line.header()) == name);
        self.text.locate(line.map(|line| line.span).unwrap_or_default())
    }

    /// A string that holds a text file, whose lines are then located in this one.
    pub fn quoted_text(&self, quoted: &Spanned<String>) -> Text {
        // TOML drops a line break that follows the opening quotes.
        let opening = self.source[quoted.span()].bytes().take_while(|byte| b"'\"".contains(byte)).count();
        let is_dropped = self.source[quoted.span().start + opening..].starts_with('\n');
        Text::quoted(self.locate(quoted.span().start + opening + usize::from(is_dropped)), quoted.get_ref().as_str())
    }

    pub fn name(&self) -> &str {
        &self.text.name
    }

    /// `offset` is the start of a [`Spanned`].
    pub fn locate(&self, offset: usize) -> Location {
        self.text.locate_byte(offset)
    }

    pub fn fault(&self, offset: usize, message: impl Into<String>) -> LoadError {
        LoadError::at(self.locate(offset), message)
    }
}

/// Outside of strings, makes odd spaces plain and letters small.
fn tidy(written: &str) -> String {
    let mut plain = String::with_capacity(written.len());
    for (offset, letter) in written.char_indices() {
        match spaces::length_in_utf8(&written.as_bytes()[offset..]) {
            Some(length) => plain.extend(std::iter::repeat_n(' ', length)),
            None => plain.push(letter.to_ascii_lowercase()),
        }
    }
    let tokens = Source::new(&plain).lex().map(|token| {
        let is_string = token.kind().encoding().is_some();
        if is_string { written } else { &plain }.get(token.span().start()..token.span().end()).unwrap_or_default()
    });
    tokens.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_strings_keep_their_spaces_and_letter_case() {
        let document = Document::new("test", "　Name　=　\"A　B\"　# it's\r[P1]\rOn = TRUE".as_bytes());
        let expected: toml::Table = "name = 'A　B'\np1.on = true".parse().unwrap();
        assert_eq!(document.parse(), Ok(expected));
    }

    #[test]
    fn a_backslash_in_a_path_gets_advice() {
        let error = Document::new("test", b"a = 1\rpath = \"chars\\kfm\"").parse::<toml::Table>().unwrap_err();
        assert!(error.to_string().starts_with("test:2:") && error.message.contains("single quotes"), "{error}");
    }
}
