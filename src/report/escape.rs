//! Keeps text from content plain in the files that other programs open.

use crate::format::problem::printable;

/// For HTML and XML, between tags or in an attribute in double quotes.
pub fn markup(text: &str) -> String {
    // XML has no way to write these two.
    let lines: Vec<_> = text.split('\n').map(|line| printable(line).replace(['\u{fffe}', '\u{ffff}'], " ")).collect();
    html_escape::encode_double_quoted_attribute(&lines.join("\n")).into_owned()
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
