//! Turns the text of a value into expressions: a cursor over its tokens, and the operators' grammar.

mod old_style;
mod triggers;

use super::commands::Commands;
use super::expression::{Expression, Interval};
use super::names::Named;
use super::value::{Binary, Comparison, Unary, Value};
use crate::format::def::Version;
use crate::format::expr::{self, Token};
use crate::format::text::show;

/// Evaluation recurses over the tree, so its height is limited. Real characters nest brackets up to seven deep.
const MAX_NESTING: usize = 48;
/// Bounds the height of a chain such as `a || b || c …`.
const MAX_OPERATORS: usize = 400;

/// What a value may refer to.
#[derive(Clone, Copy)]
pub struct Vocabulary<'a> {
    pub commands: &'a Commands,
    pub version: Version,
}

/// The code of a fault that M.U.G.E.N loads.
pub const MISREAD: &str = "misread-value";

/// Why M.U.G.E.N would refuse or misread a value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// In bytes from the start of the value.
    pub offset: usize,
    pub code: &'static str,
    pub message: String,
}

pub type Parsed<T> = Result<T, Fault>;

#[derive(Clone)]
pub struct Parser<'a> {
    vocabulary: Vocabulary<'a>,
    length: usize,
    /// The text from the current token on.
    rest: &'a [u8],
    token: Token<'a>,
    after_token: &'a [u8],
    nesting: usize,
    operators: usize,
    /// Faults whose meaning was clear enough to go on.
    pub forgiven: Vec<Fault>,
}

enum RightSide {
    Interval(Interval, [Expression; 2]),
    /// The first one, which tighter operators may follow.
    Operand(Expression),
}

/// Compiles a whole text as one expression, unless M.U.G.E.N would refuse it.
pub fn compile(text: &[u8], vocabulary: Vocabulary) -> Parsed<Expression> {
    let mut parser = Parser::new(text, vocabulary);
    let expression = parser.expression()?;
    parser.finish().into_iter().find(|fault| fault.code != MISREAD).map_or(Ok(expression), Err)
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a [u8], vocabulary: Vocabulary<'a>) -> Self {
        let rest = text.trim_ascii_start();
        let (token, after_token) = expr::next(rest);
        let (length, forgiven) = (text.len(), Vec::new());
        Self { vocabulary, length, rest, token, after_token, nesting: 0, operators: 0, forgiven }
    }

    /// The faults forgiven, counting any text left over.
    pub fn finish(mut self) -> Vec<Fault> {
        if !self.is_at_end() {
            let fault = self.expected("the end of the value");
            self.forgiven.push(fault);
        }
        self.forgiven
    }

    pub fn is_at_end(&self) -> bool {
        self.token == Token::End
    }

    pub fn token(&self) -> Token<'a> {
        self.token
    }

    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    pub fn skip_bytes(&mut self, count: usize) {
        self.after_token = self.rest[count..].trim_ascii_start();
        self.advance();
    }

    /// Takes the text up to the next comma, as it stands.
    pub fn field(&mut self) -> &'a [u8] {
        let field = self.rest.split(|&byte| byte == b',').next().unwrap_or_default();
        self.skip_bytes(field.len());
        field.trim_ascii()
    }

    /// Passes over what M.U.G.E.N does not look at, with a warning unless it is a last comma.
    pub fn ignore_rest(&mut self) {
        self.accept(",");
        if !self.is_at_end() {
            self.misread(format!("`{}` is ignored here", show(self.rest)));
            self.skip_bytes(self.rest.len());
        }
    }

    fn advance(&mut self) {
        self.rest = self.after_token;
        (self.token, self.after_token) = expr::next(self.rest);
    }

    pub fn is_at(&self, symbol: &str) -> bool {
        self.token == Token::Symbol(symbol.as_bytes())
    }

    pub fn accept(&mut self, symbol: &str) -> bool {
        let found = self.is_at(symbol);
        if found {
            self.advance();
        }
        found
    }

    fn require(&mut self, symbol: &str) -> Parsed<()> {
        if self.accept(symbol) { Ok(()) } else { Err(self.expected(&format!("`{symbol}`"))) }
    }

    fn named<T: Named>(&mut self, code: &'static str, what: &str) -> Parsed<T> {
        let Token::Word(word) = self.token else { return Err(self.expected(what)) };
        let named = T::from_name(word).ok_or_else(|| self.fault(code, format!("`{}` is not {what}", show(word))))?;
        self.advance();
        Ok(named)
    }

    pub fn fault(&self, code: &'static str, message: String) -> Fault {
        Fault { offset: self.length - self.rest.len(), code, message }
    }

    pub fn misread(&mut self, message: String) {
        self.forgiven.push(self.fault(MISREAD, message));
    }

    pub fn expected(&self, what: &str) -> Fault {
        let found = self.rest[..self.rest.len() - self.after_token.len()].trim_ascii();
        // A stray token is one byte, which is only the start of a character such as `＝`.
        let word = self.rest.split(u8::is_ascii_whitespace).next().filter(|_| !found.is_ascii());
        let found = word.unwrap_or(found);
        let found = if self.is_at_end() { "nothing".into() } else { format!("`{}`", show(found)) };
        self.fault("syntax", format!("expected {what}, but found {found}"))
    }

    pub fn expression(&mut self) -> Parsed<Expression> {
        let first = self.operand()?;
        self.operation(first, 0)
    }

    /// Precedence climbing over the operators that bind at least as tightly as `lowest`.
    fn operation(&mut self, mut left: Expression, lowest: u8) -> Parsed<Expression> {
        loop {
            if self.is_at(":=") && lowest <= Binary::ASSIGNMENT {
                left = self.assignment(left)?;
                continue;
            }
            let Some((operator, precedence)) = self.binary().filter(|&(_, precedence)| precedence >= lowest) else {
                return Ok(left);
            };
            self.count_operator()?;
            self.advance();
            left = match self.right_side(operator)? {
                RightSide::Interval(interval, [low, high]) => {
                    Expression::Interval(interval, Box::new([left, low, high]))
                }
                RightSide::Operand(first) => combine(operator, left, self.operation(first, precedence + 1)?),
            };
        }
    }

    fn binary(&self) -> Option<(Binary, u8)> {
        let Token::Symbol(symbol) = self.token else { return None };
        let found = Binary::SYMBOLS.iter().find(|(spelling, ..)| spelling.as_bytes() == symbol);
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
        let value =
            self.nested(|parser| parser.operand().and_then(|first| parser.operation(first, Binary::ASSIGNMENT)))?;
        Ok(Expression::Assign(bank, Box::new([*index, value])))
    }

    /// Only the comma after its first expression tells `= (1, 5)` from `= (1)`.
    fn right_side(&mut self, operator: Binary) -> Parsed<RightSide> {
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

    fn arguments<const N: usize>(&mut self) -> Parsed<[Expression; N]> {
        let mut items = [Expression::ZERO; N];
        for (index, item) in items.iter_mut().enumerate() {
            self.require(if index == 0 { "(" } else { "," })?;
            *item = self.nested(Self::expression)?;
        }
        self.require(")")?;
        Ok(items)
    }

    fn argument(&mut self) -> Parsed<Expression> {
        self.arguments().map(|[argument]| argument)
    }

    fn nested(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<Expression>) -> Parsed<Expression> {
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

    fn primary(&mut self) -> Parsed<Expression> {
        let number = match self.token {
            Token::Word(word) => return self.trigger(word),
            Token::Symbol(b"(") => return self.argument(),
            Token::Int(value) => Value::Int(value.try_into().unwrap_or(i32::MAX)),
            Token::Float(value) => Value::Float(value),
            _ => return self.unary(),
        };
        self.advance();
        Ok(Expression::Number(number))
    }

    fn unary(&mut self) -> Parsed<Expression> {
        let fault = self.expected("a number or a trigger");
        if self.accept("+") {
            self.forgiven.push(fault);
            return self.nested(Self::operand);
        }
        let is_sign = matches!(self.rest, [b'-', b'0'..=b'9', ..]);
        let (_, operator) = Unary::SYMBOLS.into_iter().find(|(symbol, _)| self.accept(symbol)).ok_or(fault)?;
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
