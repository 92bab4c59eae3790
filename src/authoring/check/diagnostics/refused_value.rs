//! A value that we play, and that M.U.G.E.N refuses to load.

use crate::authoring::check::subject::Subject;
use crate::format::expr::{self, Token};
use crate::format::problem::Problem;
use crate::format::text::fields;
use crate::script::controllers::ControllerType;
use crate::script::kind::Kind;
use crate::script::names::Named;
use crate::script::words::TransType;

pub fn check(subject: &Subject, problems: &mut Vec<Problem>) {
    for block in &subject.blocks {
        if let Some(entry) = block.section.entry("trans").filter(|_| block.kind() == Some(ControllerType::Trans))
            && !entry.value.is_empty()
            && TransType::from_name(entry.value).is_none()
        {
            let message = format!("Trans takes only {}", TransType::spellings());
            problems.push(block.error(entry.value_span, "unknown-keyword", message));
        }
        // Between brackets, a comma need not end a value.
        for (entry, declared) in subject.settings(block).filter(|(entry, _)| !entry.value.contains(&b'(')) {
            let sets_integer = entry.is("value") && block.section.entry("v").is_some();
            let is_refused =
                |(value, kind): &(&[u8], &Kind)| (matches!(kind, Kind::Int) || sets_integer) && is_real_literal(value);
            if let Some((value, _)) = fields(entry.value).zip(&declared.kinds).find(is_refused) {
                let message = format!("`{}` takes an integer", declared.key);
                problems.push(block.error(entry.span_of(value), "real-for-integer", message));
            }
        }
    }
}

fn is_real_literal(value: &[u8]) -> bool {
    matches!(expr::next(value.strip_prefix(b"-").unwrap_or(value)), (Token::Float(_), []))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_value_in_a_list_is_marked() {
        let text = "
            [Statedef 200]
            [State 200]
            type = HitDef
            trigger1 = 1
            damage = 10, 1.5
          ;              ^^^ real-for-integer
            yaccel = 1.5
            [State 200]
            type = Trans
            trigger1 = 1
            trans = glass
          ;         ^^^^^ unknown-keyword";
        Subject::assert_finds(check, text);
    }
}
