//! The text that actors write with DisplayToClipboard and its kin.

use std::collections::BTreeMap;

use crate::fight::Fight;
use crate::fight::event::Event;
use crate::format::text::show;
use crate::script::controllers::Operation;
use crate::script::value::Value;

const MOST_LINES: usize = 6;
const MOST_DECIMALS: usize = 12;

/// Lines by actor ID.
#[derive(Clone, Default)]
pub struct Clipboards(BTreeMap<i32, Vec<String>>);

impl Clipboards {
    pub fn lines(&self, id: i32) -> &[String] {
        self.0.get(&id).map_or(&[], Vec::as_slice)
    }

    pub fn follow(&mut self, fight: &Fight, events: &[Event]) {
        for event in events {
            let Event::Clipboard { actor, source, values } = event else { continue };
            let lines = self.0.entry(actor.id).or_default();
            let state = &fight.setup.character(source.entrant).states[source.state];
            let (keeps, text) = match &state.controllers[source.controller].operation {
                Operation::DisplayToClipboard(line) => (false, &*line.text.0),
                Operation::AppendToClipboard(append) => (true, &*append.line.text.0),
                _ => (false, &[][..]),
            };
            lines.retain(|_| keeps);
            lines.extend(filled_in(&show(text), values).lines().map(String::from));
            lines.drain(..lines.len().saturating_sub(MOST_LINES));
        }
        self.0.retain(|&id, _| fight.world.find_id(id).is_some());
    }
}

/// Fills in `%d`, `%f` and the like, as C's `printf` would, apart from widths.
fn filled_in(template: &str, values: &[Option<Value>]) -> String {
    let template = template.replace("\\n", "\n").replace("\\t", "  ");
    let (mut rest, mut values, mut text) = (template.as_str(), values.iter().flatten(), String::new());
    while let Some((before, after)) = rest.split_once('%') {
        text.push_str(before);
        let kind = after.trim_start_matches(|letter: char| letter.is_ascii_digit() || "+-. #".contains(letter));
        let decimals = after[..after.len() - kind.len()].split_once('.').and_then(|(_, digits)| digits.parse().ok());
        let decimals = decimals.unwrap_or(6).min(MOST_DECIMALS);
        let mut letters = kind.chars();
        text += &match letters.next().map(|letter| letter.to_ascii_lowercase()) {
            Some('%') => "%".into(),
            Some('d' | 'i') => values.next().map_or(0, |value| value.int()).to_string(),
            Some('f') => format!("{:.decimals$}", values.next().map_or(0.0, |value| value.float())),
            Some('e') => format!("{:.decimals$e}", values.next().map_or(0.0, |value| value.float())),
            Some('g') => values.next().map_or(0.0, |value| value.float()).to_string(),
            _ => "?".into(),
        };
        rest = letters.as_str();
    }
    text + rest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_fill_the_template_in_order() {
        let values = [Some(7.into()), Some(1.5_f32.into()), Some(0.25_f32.into())];
        assert_eq!(filled_in(r"a=%d\nb=%.2f %g%% %i %é%", &values), "a=7\nb=1.50 0.25% 0 ??");
    }
}
