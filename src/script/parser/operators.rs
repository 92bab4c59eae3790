//! The grammar of operators and brackets.

use super::{Parsed, Parser};
use crate::format::expr::Token;
use crate::script::expression::{Expression, Interval};
use crate::script::value::{Binary, Comparison, Unary, Value};

/// Evaluation recurses over the tree, so its height is limited. Real characters nest brackets up to seven deep.
const MAX_NESTING: usize = 48;
/// Bounds the height of a chain such as `a || b || c …`.
pub const MAX_OPERATORS: usize = 400;

pub enum RightSide {
    Interval(Interval, [Expression; 2]),
    /// The first one, which tighter operators may follow.
    Operand(Expression),
}

impl Parser<'_> {
    pub fn expression(&mut self) -> Parsed<Expression> {
        // Most values are a plain number.
        if let (Token::Int(value @ ..=0x7FFF_FFFF), [] | [b',' | b')' | b']', ..]) = (self.token, self.after_token) {
            self.advance();
            return Ok(Expression::Number(Value::Int(value as i32)));
        }
        self.operation_from_here(0)
    }

    fn operation_from_here(&mut self, lowest: u8) -> Parsed<Expression> {
        let (start, first) = (self.rest, self.operand()?);
        self.operation(start, first, lowest)
    }

    /// Precedence climbing over the operators that bind at least as tightly as `lowest`. `left` was read from `start`.
    fn operation(&mut self, start: &[u8], mut left: Expression, lowest: u8) -> Parsed<Expression> {
        loop {
            if self.is_at(":=") && lowest <= Binary::ASSIGNMENT {
                left = self.assignment(left).map(|assignment| self.visit(start, assignment))?;
                continue;
            }
            let Some((operator, precedence)) = self.binary().filter(|&(_, precedence)| precedence >= lowest) else {
                return Ok(left);
            };
            self.count_operator()?;
            self.advance();
            let right_start = self.rest;
            let operation = match self.right_side(operator)? {
                RightSide::Interval(interval, [low, high]) => {
                    Expression::Interval(interval, Box::new([left, low, high]))
                }
                RightSide::Operand(first) => {
                    combine(operator, left, self.operation(right_start, first, precedence + 1)?)
                }
            };
            left = self.visit(start, operation);
        }
    }

    fn binary(&self) -> Option<(Binary, u8)> {
        let Token::Symbol(symbol) = self.token else { return None };
        let found = Binary::SYMBOLS
            .iter()
            .find(|(spelling, ..)| spelling.as_bytes()[0] == symbol[0] && spelling.as_bytes().get(1) == symbol.get(1));
        found.map(|&(_, operator, precedence)| (operator, precedence))
    }

    fn count_operator(&mut self) -> Parsed<()> {
        self.operators += 1;
        if self.operators > MAX_OPERATORS {
            return Err(self.fault("limit", format!("more than the limit of {MAX_OPERATORS} operators in a value")));
        }
        Ok(())
    }

    fn assignment(&mut self, target: Expression) -> Parsed<Expression> {
        let Expression::Variable(bank, index) = target else {
            return Err(self.fault("syntax", "only a variable of the actor's own may stand before `:=`".into()));
        };
        self.advance();
        let value = self.nested(|parser| parser.operation_from_here(Binary::ASSIGNMENT))?;
        self.has_assignment = true;
        Ok(Expression::Assign(bank, Box::new([*index, value])))
    }

    /// Only the comma after its first expression tells `= (1, 5)` from `= (1)`.
    pub(super) fn right_side(&mut self, operator: Binary) -> Parsed<RightSide> {
        let is_equality = matches!(operator, Binary::Compare(Comparison::Equal | Comparison::NotEqual));
        let low_closed = self.is_at("[");
        if !(is_equality && (self.accept("[") || self.accept("("))) {
            return self.operand().map(RightSide::Operand);
        }
        let low = self.nested(Self::expression)?;
        if !low_closed && self.accept(")") {
            return self.trailing_nots(low).map(RightSide::Operand);
        }
        self.require(",")?;
        let high = self.nested(Self::expression)?;
        let high_closed = self.accept("]");
        if !high_closed {
            self.require(")")?;
        }
        if !self.is_at_expression_end() {
            let message = "an operator may not follow an interval: put the comparison in brackets";
            self.forgiven.push(self.fault("syntax", message.into()));
        }
        let inside = operator == Binary::Compare(Comparison::Equal);
        Ok(RightSide::Interval(Interval { closed: [low_closed, high_closed], inside }, [low, high]))
    }

    fn is_at_expression_end(&self) -> bool {
        matches!(self.token, Token::End | Token::Symbol(b")" | b"]" | b","))
    }

    pub(super) fn arguments<const N: usize>(&mut self) -> Parsed<[Expression; N]> {
        let mut items = [Expression::ZERO; N];
        for (index, item) in items.iter_mut().enumerate() {
            self.require(if index == 0 { "(" } else { "," })?;
            *item = self.nested(Self::expression)?;
        }
        self.require(")")?;
        Ok(items)
    }

    pub(super) fn argument(&mut self) -> Parsed<Expression> {
        self.arguments().map(|[argument]| argument)
    }

    pub(super) fn nested(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<Expression>) -> Parsed<Expression> {
        if self.nesting == MAX_NESTING {
            return Err(self.fault("limit", format!("nested deeper than the limit of {MAX_NESTING}")));
        }
        self.nesting += 1;
        let expression = parse(self);
        self.nesting -= 1;
        expression
    }

    fn operand(&mut self) -> Parsed<Expression> {
        let primary = self.primary()?;
        self.trailing_nots(primary)
    }

    /// A `!` that ends an expression negates the last operand (`crowd-rules/a-trailing-not-in-a-trigger`).
    fn trailing_nots(&mut self, mut operand: Expression) -> Parsed<Expression> {
        while self.is_at("!") {
            self.count_operator()?;
            self.misread("a `!` after a value negates it, as one before it does".into());
            self.advance();
            if !self.is_at("!") && !self.is_at_expression_end() {
                return Err(self.expected("the end of the expression"));
            }
            operand = Expression::Unary(Unary::Not, Box::new(operand));
        }
        Ok(operand)
    }

    pub(super) fn primary(&mut self) -> Parsed<Expression> {
        let start = self.rest;
        let number = match self.token {
            Token::Word(word) => return self.trigger(word).map(|trigger| self.visit(start, trigger)),
            Token::Symbol(b"(") => return self.argument(),
            Token::Int(value) => Value::Int(value.try_into().unwrap_or(i32::MAX)),
            Token::Float(value) => Value::Float(value),
            _ => return self.unary().map(|operation| self.visit(start, operation)),
        };
        self.advance();
        Ok(Expression::Number(number))
    }

    fn unary(&mut self) -> Parsed<Expression> {
        let fault = |parser: &Self| parser.expected("a number or a trigger");
        if self.is_at("+") {
            self.forgiven.push(fault(self));
            self.advance();
            return self.nested(Self::operand);
        }
        let is_sign = matches!(self.rest, [b'-', b'0'..=b'9', ..]);
        let (_, operator) =
            Unary::SYMBOLS.into_iter().find(|(symbol, _)| self.accept(symbol)).ok_or_else(|| fault(self))?;
        if is_sign && let Token::Int(value) = self.token {
            self.advance();
            return Ok(Expression::Number(Value::Int(-value as i32)));
        }
        Ok(match self.nested(Self::operand)? {
            Expression::Number(value) if operator == Unary::Negate => Expression::Number(operator.apply(value)),
            operand => Expression::Unary(operator, Box::new(operand)),
        })
    }
}

fn combine(operator: Binary, left: Expression, right: Expression) -> Expression {
    match left.constant().zip(right.constant()) {
        Some((left, right)) => Expression::Number(operator.apply(left, right)),
        None => Expression::Binary(operator, Box::new([left, right])),
    }
}

#[cfg(test)]
mod tests {
    use crate::script::sample::assert_loading_finds;

    #[test]
    fn a_fault_marks_the_token_that_cannot_be_read() {
        let text = "
            [Statedef 200]
            [State 200]
            type = Null
            trigger1 = Time > 1 100
          ;                     ^^^ syntax
            trigger2 = Time = [1, 2] && Alive
          ;                          ^^ syntax
            trigger3 = Time ＝ 1
          ;                 ^^^ syntax";
        assert_loading_finds(text);
    }
}
