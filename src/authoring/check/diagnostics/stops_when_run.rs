//! M.U.G.E.N loads an expression, and stops when it comes to it.

use crate::authoring::check::subject::Block;
use crate::format::problem::{Problem, Span};
use crate::script::expression::Expression;
use crate::script::trigger::{Bank, Math, VectorQuery};
use crate::script::value::{Binary, Unary, Value};

pub fn check_part(block: &Block, span: Span, part: &Expression) -> Option<Problem> {
    let what = fatal(part)?;
    // A remainder may be no number at all, and then we cannot tell what becomes of it.
    let is_remainder = |part: &Expression| matches!(part, Expression::Binary(Binary::Remainder, _));
    let is_unsure = matches!(part, Expression::Binary(_, parts) if is_remainder(&parts[0]));
    let problem = if is_unsure { Block::warning } else { Block::error };
    Some(problem(block, span, "stops-when-run", format!("M.U.G.E.N stops when it evaluates {what}")))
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

#[cfg(test)]
mod tests {
    use crate::authoring::check::diagnostics::check_parts;
    use crate::authoring::check::subject::Subject;

    #[test]
    fn the_operation_is_marked() {
        let text = "
            [Statedef 200]
            [State 200]
            type = Null
            trigger1 = Alive && (Vel X + 1) % 2 = Floor(Vel X) % 2
          ;                     ^^^^^^^^^^^^^^^ stops-when-run
            trigger2 = Var(1) := Pos Y
          ;            ^^^^^^^^^^^^^^^ stops-when-run
            trigger3 = 1 + ~Life
          ;                ^^^^^ stops-when-run";
        Subject::assert_finds(check_parts, text);
    }
}
