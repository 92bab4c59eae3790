//! The debugging text that DisplayToClipboard and its kin write.

use crate::fight::event::ControllerRef;
use crate::fight::world::setup::Setup;
use crate::format::text::show;
use crate::script::controllers::Operation;
use crate::script::value::Value;

/// AppendToClipboard on every tick must not grow without end.
const MAX_LINES: usize = 16;

/// One actor's lines.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Clipboard(pub Vec<String>);

impl Clipboard {
    /// Carries out an `Event::Clipboard`.
    pub fn write(&mut self, setup: &Setup, source: ControllerRef, values: &[Option<Value>]) {
        let (line, keeps) = match &source.controller(setup).operation {
            Operation::DisplayToClipboard(line) => (Some(&**line), false),
            Operation::AppendToClipboard(append) => (Some(&append.line), true),
            _ => (None, false),
        };
        self.0.retain(|_| keeps);
        let text = line.map(|line| fill(&show(&line.text.0), values)).unwrap_or_default();
        self.0.extend(text.lines().map(String::from));
        self.0.drain(..self.0.len().saturating_sub(MAX_LINES));
    }
}

/// As C's printf does, but a value of the wrong type is shown as what it is.
fn fill(mut format: &str, values: &[Option<Value>]) -> String {
    let (mut text, mut values) = (String::new(), values.iter().flatten());
    while let Some((before, rest)) = format.split_once('%') {
        text += before;
        let kind = rest.trim_start_matches(|letter: char| letter.is_ascii_digit() || "+-.".contains(letter));
        let precision = rest[..rest.len() - kind.len()].split_once('.').and_then(|(_, digits)| digits.parse().ok());
        let mut letters = kind.chars();
        match letters.next() {
            Some('%') => text.push('%'),
            _ => match values.next() {
                Some(Value::Float(value)) => text += &format!("{value:.*}", precision.unwrap_or(6).min(20)),
                Some(value) => text += &value.to_string(),
                None => {}
            },
        }
        format = letters.as_str();
    }
    (text + format).replace("\\n", "\n").replace("\\t", "    ").replace("\\\"", "\"")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_fill_the_format() {
        let values = [Some(Value::Int(1)), Some(Value::Float(4.347_826)), Some(Value::Float(0.5))];
        assert_eq!(fill(r"%d is %f%%\n%.1f %d%", &values), "1 is 4.347826%\n0.5 ");
    }
}
