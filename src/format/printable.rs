//! The characters that text from a file must never bring into a message, a table or a page.

/// Whether it would steer a terminal, break a line or turn it around, or has no spelling in XML.
pub fn is_unprintable(letter: char) -> bool {
    let is_directional =
        matches!(letter, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    letter.is_control() || is_directional || matches!(letter, '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}')
}

/// Text with a space for each of those.
pub fn printable(text: &str) -> String {
    text.replace(is_unprintable, " ")
}
