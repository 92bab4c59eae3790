//! Keeps text from content plain in the files that other programs open.

use std::fmt;

use crate::format::printable::{is_unprintable, printable};

/// For HTML and XML, between tags or in an attribute in double quotes. `askama.toml` applies it to every template.
#[derive(Clone, Copy)]
pub struct Markup;

impl askama::filters::Escaper for Markup {
    fn write_escaped_str<W: fmt::Write>(&self, mut out: W, text: &str) -> fmt::Result {
        let text = text.replace(|letter| letter != '\n' && is_unprintable(letter), " ");
        out.write_str(&html_escape::encode_double_quoted_attribute(&text))
    }
}

/// For a CSV file. A spreadsheet would run a cell that starts like a formula, in some countries even at full width.
pub fn cell(text: &str) -> String {
    let text = printable(text);
    if text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) {
        format!("'{text}")
    } else {
        text
    }
}
