//! A value that we play, and that M.U.G.E.N refuses to load. `tests/authoring/refusals.toml` has its verdicts.

use crate::authoring::check::subject::{Block, Subject};
use crate::format::expr::{self, Token};
use crate::format::problem::Problem;
use crate::format::text::{Entry, after_prefix, show};
use crate::script::controllers::ControllerType::{self, *};
use crate::script::declaration::ParameterDeclaration;
use crate::script::kind::Kind;
use crate::script::names::Named;
use crate::script::parameter::{Knockback, Parameter, Prefixed};
use crate::script::words::{Assertion, TransType};

pub fn check(subject: &Subject, problems: &mut Vec<Problem>) {
    // M.U.G.E.N reads no line of a special state's Statedef.
    for block in subject.blocks.iter().filter(|block| block.controller.is_some() || block.state.number >= 0) {
        let is_read = |entry: &Entry| !block.kind().is_some_and(|kind| kind.overlooks(entry, &block.section));
        for (entry, declared) in subject.settings(block).filter(|(entry, _)| is_read(entry)) {
            let value = Value { block, entry, declared };
            problems.extend(if entry.value.is_empty() {
                value.empty()
            } else {
                value.keyword().or_else(|| value.list())
            });
        }
    }
}

struct Value<'a> {
    block: &'a Block<'a>,
    entry: Entry<'a>,
    declared: &'a ParameterDeclaration,
}

impl<'a> Value<'a> {
    fn error(&self, piece: &[u8], code: &'static str, message: impl std::fmt::Display) -> Problem {
        self.block.error(self.entry.span_of(piece), code, format!("`{}` {message}", self.declared.key))
    }

    fn is(&self, kinds: &[ControllerType], keys: &[&str]) -> bool {
        self.block.kind().is_some_and(|kind| kinds.contains(&kind)) && keys.contains(&&*self.declared.key)
    }

    fn empty(&self) -> Option<Problem> {
        const OF_PROJECTILES: [&str; 12] = [
            "projscale",
            "projremove",
            "projremovetime",
            "velocity",
            "remvelocity",
            "accel",
            "velmul",
            "projhits",
            "projmisstime",
            "projpriority",
            "projheightbound",
            "offset",
        ];
        let may_be_empty = matches!(self.declared.kinds[0], Kind::Attributes | Kind::Letters(_))
            || self.declared.key.ends_with("trans")
            || self.is(&[Projectile], &OF_PROJECTILES)
            || self.is(&[Explod, ModifyExplod, Helper], &["space", "name"])
            || self.is(&[RemapPal, Trans], &["source", "dest", "alpha"])
            || self.is(&[AngleDraw, ScreenBound, Width], &["scale", "movecamera", "edge", "player"])
            || self.is(&[BindToTarget, TargetBind], &["pos"]);
        let problem = self.error(self.entry.line, "empty-value", "has no value: give it one, or leave the line out");
        // Without the line, a repeat of the key or another spelling of it would count.
        let is_alone = self.block.section.entries().filter(|other| other.is(&self.declared.key)).count() == 1
            && !self.is(&[StateTypeSet], &["statetype"]);
        (!may_be_empty).then(|| {
            if is_alone && !self.declared.required { problem.mended_by(self.entry.span(), "") } else { problem }
        })
    }

    /// These are read whole, where others go by their first letter.
    fn keyword(&self) -> Option<Problem> {
        let word = self.entry.value;
        let wanted = if self.is(&[Trans], &["trans"]) {
            TransType::from_name(word).is_none().then(TransType::spellings)
        } else if self.is(&[AssertSpecial], &["flag", "flag2", "flag3"]) {
            Assertion::from_name(word).is_none().then(|| "one flag".into())
        } else if self.is(&[Helper], &["helpertype"]) {
            let is_known = [&b"normal"[..], b"player"].iter().any(|own| own.eq_ignore_ascii_case(word))
                || after_prefix(word, "proj").is_some();
            (!is_known).then(|| "Normal or Player".into())
        } else {
            let is_unchanged = self.block.kind() == Some(StateTypeSet) && after_prefix(word, "u").is_some();
            is_unchanged.then(|| "a type, and no U: leave the line out to keep it".into())
        };
        Some(self.error(word, "unknown-keyword", format_args!("takes only {}", wanted?)))
    }

    /// The text of each value. One that is left out is empty, and so is what follows a last comma.
    fn items(&self) -> Option<Result<Vec<&'a [u8]>, Problem>> {
        let (mut parser, mut items) = (self.block.parser(self.entry.value), Vec::new());
        for kind in self.declared.kinds.iter().chain([&Kind::Text]) {
            let start = parser.rest();
            match kind {
                Kind::Keyword(_) | Kind::Letters(_) | Kind::Attributes | Kind::Text => {
                    return Some(Ok([items, vec![start]].concat()));
                }
                _ if parser.is_at_end() || parser.is_at(",") => {}
                Kind::Prefixed | Kind::Spark => _ = Prefixed::parse(&mut parser, None).ok()?,
                _ => _ = Knockback::parse(&mut parser, None).ok()?,
            }
            items.push(start[..start.len() - parser.rest().len()].trim_ascii());
            if parser.is_at_end() {
                break;
            } else if !parser.accept(",") {
                // What follows the last value is reported as it is loaded.
                return (items.len() < self.declared.kinds.len())
                    .then(|| Err(self.error(parser.rest(), "syntax", "needs a comma between its values")));
            }
        }
        Some(Ok(items))
    }

    fn list(&self) -> Option<Problem> {
        let items = match self.items()? {
            Ok(items) => items,
            Err(problem) => return Some(problem),
        };
        let (kinds, value) = (&self.declared.kinds, self.entry.value);
        let is_old = self.block.character.info.version.ignores_extra_values();
        if self.block.kind().is_none() && self.entry.is("velset") && items.len() > 2 && is_old {
            return None;
        }
        let (&last, others) = items.split_last()?;
        if others.iter().any(|item| item.is_empty()) {
            return Some(self.error(value, "empty-value", "leaves a value out before a comma"));
        }
        let wants_more = self.entry.is("ground.velocity") || self.entry.is("air.velocity") || self.entry.is("priority");
        if last.is_empty() && (items.len() > kinds.len() || wants_more) {
            let comma = &value[value.len() - 1..];
            return Some(
                self.error(comma, "syntax", "may not end in a comma").mended_by(self.entry.span_of(comma), ""),
            );
        }
        let (count, key) = (items.len() - usize::from(last.is_empty()), &*self.declared.key);
        let is_color =
            ["add", "mul", "sinadd"].contains(&key.trim_start_matches("palfx.")) || self.is(&[EnvColor], &["value"]);
        let wrong_count = match count {
            ..=2 if is_color => Some("needs red, green and blue"),
            4.. if key == "snap" && !is_old => Some("takes three values at most"),
            _ => None,
        };
        let each = || items.iter().zip(kinds).find_map(|(item, kind)| self.item(item, kind));
        wrong_count.map(|message| self.error(value, "syntax", message)).or_else(each)
    }

    fn item(&self, item: &[u8], kind: &Kind) -> Option<Problem> {
        let prefixes = match kind {
            Kind::Spark => "s",
            Kind::Prefixed if self.is(&[Explod, ModifyExplod], &["anim"]) => "f",
            Kind::Prefixed => "sf",
            Kind::Int | Kind::Flag | Kind::WholeLength => "",
            _ if self.is(&[MakeDust], &["pos"]) || self.is(&[PlaySnd, SndPan], &["pan", "abspan"]) => "",
            Kind::Number if self.entry.is("value") && self.block.section.entry("v").is_some() => "",
            _ => return None,
        };
        let initial = char::from(item.first()?.to_ascii_lowercase());
        let is_trigger = self.block.parser(item).is_at_trigger() && after_prefix(item, "fvar").is_none();
        match (prefixes.contains(initial), is_trigger) {
            (true, true) => Some(self.error(
                item,
                "syntax",
                format_args!("takes the first letter of `{}` for a prefix: put it in brackets", show(item)),
            )),
            (false, false)
                if !prefixes.is_empty() && "sf".contains(initial) && after_prefix(item, "fvar").is_none() =>
            {
                Some(self.error(&item[..1], "syntax", format_args!("takes no prefix {}", initial.to_ascii_uppercase())))
            }
            (has_prefix, _) => real_for_integer(self.block, &self.entry, item[usize::from(has_prefix)..].trim_ascii()),
        }
    }
}

/// Only a plain real is refused, in brackets or not: an expression is cut to an integer when it runs.
pub fn real_for_integer(block: &Block, entry: &Entry, written: &[u8]) -> Option<Problem> {
    let mut number = written;
    while let [b'(', inside @ .., b')'] = number {
        number = inside.trim_ascii();
    }
    let digits = number.strip_prefix(b"-").unwrap_or(number);
    let (Token::Float(real), []) = expr::next(digits) else { return None };
    let problem =
        block.error(entry.span_of(written), "real-for-integer", format!("`{}` takes an integer", show(entry.key)));
    let is_whole = real.fract() == 0.0 && real < 1e6;
    Some(if is_whole { problem.mended_by(entry.span_of(digits), real.to_string()) } else { problem })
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
            damage = Abs(10), 1.5
          ;                   ^^^ real-for-integer
            yaccel = 1.5
            fall =
          ; ^^^^^^ empty-value
            pausetime = 1, 2,
          ;                 ^ syntax
            [State 200]
            type = Trans
            trigger1 = 1
            trans = glass
          ;         ^^^^^ unknown-keyword";
        Subject::assert_finds(check, text);
    }
}
