//! Small phrases that several tools' reports share.

/// `1 error` or `2 errors`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// `tick 3`, or `ticks 3-5`.
pub fn ticks(first: u32, last: u32) -> String {
    if first == last { format!("tick {first}") } else { format!("ticks {first}-{last}") }
}
