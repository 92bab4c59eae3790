//! Values that we play and M.U.G.E.N does not: it refuses to load them, or stops when it comes to them.

use crate::authoring::check::subject::Subject;
use crate::format::def::Version;
use crate::format::expr::{self, Token};
use crate::format::problem::Problem;
use crate::format::text::fields;
use crate::script::controllers::ControllerType;
use crate::script::expression::{Clause, Expression};
use crate::script::names::Named;
use crate::script::trigger::{Bank, Math, Query, VectorQuery};
use crate::script::value::{Binary, Unary, Value};
use crate::script::words::TransType;

pub fn check(subject: &Subject, problems: &mut Vec<Problem>) {
    let version = subject.character.info.version;
    for block in &subject.blocks {
        for (entry, expressions) in &block.expressions {
            let mut report = |part: &Expression| {
                if let Some((name, _, needed)) = introduced(part).filter(|&(_, since, _)| version < since) {
                    let message = format!("`{name}` needs `mugenversion = {needed}` in the DEF");
                    problems.push(block.error(entry.value_position, "newer-trigger", message));
                }
                if let Some(what) = fatal(part) {
                    let message = format!("M.U.G.E.N stops when it evaluates {what}");
                    // A remainder may be no number at all, and then we cannot tell what becomes of it.
                    let is_sure = !matches!(part, Expression::Binary(_, parts) if matches!(parts[0], Expression::Binary(Binary::Remainder, _)));
                    let problem = if is_sure { Problem::error } else { Problem::warning };
                    problems.push(problem(block.state.text.locate(entry.value_position), "stops-when-run", message));
                }
            };
            expressions.iter().for_each(|expression| expression.walk(&mut report));
        }
        if let Some(entry) = block.section.entry("trans").filter(|_| block.kind() == Some(ControllerType::Trans))
            && !entry.value.is_empty()
            && TransType::from_name(entry.value).is_none()
        {
            let message = format!("Trans takes only {}", TransType::spellings());
            problems.push(block.error(entry.value_position, "unknown-keyword", message));
        }
        for (entry, declared) in subject.settings(block) {
            let mut values = fields(entry.value).zip(declared.kind.split(", "));
            let sets_integer = entry.is("value") && block.section.entry("v").is_some();
            if !entry.value.contains(&b'(')
                && values.any(|(value, kind)| (kind == "int" || sets_integer) && is_real_literal(value))
            {
                let message = format!("`{}` takes an integer", declared.key);
                problems.push(block.error(entry.value_position, "real-for-integer", message));
            }
        }
    }
}

fn is_real_literal(value: &[u8]) -> bool {
    matches!(expr::next(value.strip_prefix(b"-").unwrap_or(value)), (Token::Float(_), []))
}

/// The name of a trigger that older characters may not use, and the version that it needs, also as it is written.
fn introduced(part: &Expression) -> Option<(&'static str, Version, &'static str)> {
    use Query::*;
    let query = match *part {
        Expression::Query(query) => query,
        Expression::Clause(Clause::StageVar(..), _) => return Some(("StageVar", Version::V1_0, "1.0")),
        _ => return None,
    };
    match query {
        AiLevel => Some((query.name(), Version::V1_0, "1.0")),
        CameraZoom | ScreenWidth | ScreenHeight | LeftEdge | RightEdge | TopEdge | BottomEdge | FrontEdge
        | BackEdge => Some((query.name(), Version::V1_1, "1.1")),
        _ => None,
    }
}

fn fatal(part: &Expression) -> Option<&'static str> {
    use Binary::{BitAnd, BitExclusiveOr, BitOr, Remainder};
    match part {
        Expression::Unary(Unary::Complement, _) => Some("`~`"),
        Expression::Binary(Remainder | BitAnd | BitOr | BitExclusiveOr, parts) if parts.iter().any(is_real) => {
            Some("`%`, `&`, `|` or `^` of a real number; round it with Floor")
        }
        Expression::Assign(Bank::Var | Bank::SysVar, parts) if is_real(&parts[1]) => {
            Some("`:=` of a real number into an integer variable; round it with Floor")
        }
        _ => None,
    }
}

/// Whether it is certain to be.
fn is_real(expression: &Expression) -> bool {
    use Binary::{Add, Divide, Multiply, Subtract};
    match expression {
        Expression::Number(value) => matches!(value, Value::Float(_)),
        Expression::Variable(bank, _) => matches!(bank, Bank::FVar | Bank::SysFVar),
        Expression::Vector(query, _) => matches!(query, VectorQuery::Pos | VectorQuery::Vel),
        Expression::Math(math, _) => !matches!(math, Math::Abs | Math::Ceil | Math::Floor),
        Expression::Unary(Unary::Negate, operand) => is_real(operand),
        Expression::Binary(Add | Subtract | Multiply | Divide, parts) => parts.iter().any(is_real),
        _ => false,
    }
}
