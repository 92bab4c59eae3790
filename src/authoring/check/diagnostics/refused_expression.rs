//! An expression whose meaning is clear to us, and that M.U.G.E.N's grammar does not have.

use crate::authoring::check::subject::{Block, Subject};
use crate::format::expr::{self, Token};
use crate::format::problem::{Problem, Span};
use crate::script::expression::{Expression, Redirected};
use crate::script::trigger::{Axis, Bank, HitVar, Redirect};
use crate::script::value::Binary;

/// A trigger line that ends in a comma.
pub fn check(subject: &Subject, problems: &mut Vec<Problem>) {
    for block in &subject.blocks {
        let is_trigger = |span| block.controller.is_some_and(|own| own.trigger_lines().any(|line| line.span == span));
        for entry in block.evaluated.iter().filter(|entry| entry.value.ends_with(b",") && is_trigger(entry.value_span))
        {
            let mut parser = block.parser(entry.value);
            if parser.expression().is_ok() && parser.rest() == b"," {
                let comma = entry.span_of(parser.rest());
                problems
                    .push(block.error(comma, "syntax", "a trigger line may not end in a comma").mended_by(comma, ""));
            }
        }
    }
}

pub fn check_part(block: &Block, span: Span, part: &Expression) -> Option<Problem> {
    let written = || span.split(block.state.text.raw_line(span.line));
    let message = match part {
        Expression::Vector(_, Axis::Z) => "there is no Z axis",
        Expression::HitVar(HitVar::ZOffset | HitVar::HitId) => "M.U.G.E.N 1.1 has no such GetHitVar",
        Expression::Assign(Bank::SysVar | Bank::SysFVar, _) => "`:=` cannot set a system variable",
        Expression::Assign(..) if written()[1].starts_with(b"(") => "the variable before `:=` may not be in brackets",
        Expression::Interval(..) if written()[2].trim_ascii_start().starts_with(b",") => {
            "a comma may not follow an interval: put the comparison in brackets"
        }
        Expression::Binary(Binary::Compare(_), _) | Expression::Interval(..)
            if has_a_split_operator(part, written()[1]) =>
        {
            "`!=`, `<=` and `>=` may have no space in them"
        }
        Expression::Redirected(redirected) => redirection(redirected, written()[1])?,
        _ => return None,
    };
    Some(block.error(span, "syntax", message))
}

/// The triggers of the old style pass over anything before their `=`.
fn has_a_split_operator(comparison: &Expression, written: &[u8]) -> bool {
    let mut lefts = written.split(|&byte| byte == b'=').rev().skip(1);
    let mut is_split =
        lefts.any(|left| left.ends_with(b" ") && matches!(left.trim_ascii_end(), [.., b'!' | b'<' | b'>']));
    if is_split {
        comparison.walk(&mut |part| is_split &= !matches!(part, Expression::Clause(..) | Expression::Timed(_)));
    }
    is_split
}

fn redirection(Redirected { redirect, argument, trigger }: &Redirected, written: &[u8]) -> Option<&'static str> {
    let mut depth = 0;
    let is_outer_comma = |byte: &u8| {
        depth += i32::from(*byte == b'(') - i32::from(*byte == b')');
        depth == 0 && *byte == b','
    };
    let (head, tail) = written.split_at(written.iter().position(is_outer_comma)?);
    let id = head.split(|byte| b"()".contains(byte)).nth(1).unwrap_or_default().trim_ascii();
    Some(match (redirect, argument) {
        (Redirect::Parent | Redirect::Root, Some(_)) => "Parent and Root take no number",
        (Redirect::PlayerId, None) => "PlayerID needs an ID",
        _ if matches!(expr::next(id), (Token::Float(_), [])) => "a redirect takes an integer",
        _ if matches!(trigger, Expression::Redirected(_)) => "one redirect may not follow another",
        _ if !tail[1..].trim_ascii_start().first()?.is_ascii_alphabetic() => {
            "a trigger's name must follow the redirect"
        }
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::authoring::check::diagnostics::check_parts;

    #[test]
    fn the_part_is_marked() {
        let text = "
            [Statedef 200]
            [State 200]
            type = Null
            trigger1 = Time && Root, !Ctrl
          ;                    ^^^^^^^^^^^ syntax
            trigger1 = IfElse(Time = [1, 2], 1, Time = [1, 2])
          ;                   ^^^^^^^^^^^^^ syntax";
        Subject::assert_finds(check_parts, text);
    }
}
