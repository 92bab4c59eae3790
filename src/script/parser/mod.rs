//! Turns the text of a value into expressions: a cursor over its tokens, and the operators' grammar.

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

/// Why M.U.G.E.N would refuse a value.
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
    /// Whether a comma could separate arguments here.
    in_list: bool,
    /// Faults whose meaning was clear enough to go on.
    pub forgiven: Vec<Fault>,
}

/// Compiles a whole text as one expression, with no faults forgiven.
pub fn compile(text: &[u8], vocabulary: Vocabulary) -> Parsed<Expression> {
    let mut parser = Parser::new(text, vocabulary);
    let expression = parser.expression()?;
    parser.finish().into_iter().next().map_or(Ok(expression), Err)
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a [u8], vocabulary: Vocabulary<'a>) -> Self {
        let rest = text.trim_ascii_start();
        let (token, after_token) = expr::next(rest);
        let (length, forgiven) = (text.len(), Vec::new());
        Self { vocabulary, length, rest, token, after_token, nesting: 0, operators: 0, in_list: false, forgiven }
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

    pub fn expected(&self, what: &str) -> Fault {
        let found = self.rest[..self.rest.len() - self.after_token.len()].trim_ascii();
        // A stray token is one byte, which is only the start of a character such as `＝`.
        let word = self.rest.split(u8::is_ascii_whitespace).next().filter(|_| !found.is_ascii());
        let found = word.unwrap_or(found);
        let found = if self.is_at_end() { "nothing".into() } else { format!("`{}`", show(found)) };
        self.fault("syntax", format!("expected {what}, but found {found}"))
    }

    pub fn expression(&mut self) -> Parsed<Expression> {
        self.operation(0)
    }

    /// Precedence climbing over the operators that bind at least as tightly as `lowest`.
    fn operation(&mut self, lowest: u8) -> Parsed<Expression> {
        let mut left = self.operand()?;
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
            left = match self.interval(operator)? {
                Some((interval, [low, high])) => Expression::Interval(interval, Box::new([left, low, high])),
                None => combine(operator, left, self.operation(precedence + 1)?),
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
        let value = self.nested(|parser| parser.operation(Binary::ASSIGNMENT))?;
        Ok(Expression::Assign(bank, Box::new([*index, value])))
    }

    /// The interval that follows `operator`, if one does.
    fn interval(&mut self, operator: Binary) -> Parsed<Option<(Interval, [Expression; 2])>> {
        let Binary::Compare(comparison @ (Comparison::Equal | Comparison::NotEqual)) = operator else {
            return Ok(None);
        };
        let low_closed = self.is_at("[");
        if !(low_closed || self.is_at("(") && self.bracket_holds_pair()) {
            return Ok(None);
        }
        self.advance();
        let ends = self.list()?;
        let high_closed = self.accept("]");
        if !high_closed {
            self.require(")")?;
        }
        Ok(Some((Interval { closed: [low_closed, high_closed], inside: comparison == Comparison::Equal }, ends)))
    }

    /// Tells `= (1, 5)` from `= (1)` and `= (root, Life)` by tokens alone, so that nothing is parsed twice.
    fn bracket_holds_pair(&self) -> bool {
        let (mut depth, mut rest, mut comma_is_taken) = (0, self.rest, false);
        loop {
            let token;
            (token, rest) = expr::next(rest);
            match token {
                Token::Symbol(b"(" | b"[") => depth += 1,
                Token::Symbol(b")" | b"]") if depth > 1 => depth -= 1,
                Token::Symbol(b")" | b"]") | Token::End => return false,
                Token::Word(word) if depth == 1 => comma_is_taken |= triggers::takes_comma(word),
                Token::Symbol(b",") if depth == 1 && !std::mem::take(&mut comma_is_taken) => return true,
                _ => {}
            }
        }
    }

    fn list<const N: usize>(&mut self) -> Parsed<[Expression; N]> {
        let outer = std::mem::replace(&mut self.in_list, N > 1);
        let mut items = [Expression::ZERO; N];
        for (index, item) in items.iter_mut().enumerate() {
            if index > 0 {
                self.require(",")?;
            }
            *item = self.nested(Self::expression)?;
        }
        self.in_list = outer;
        Ok(items)
    }

    fn arguments<const N: usize>(&mut self) -> Parsed<[Expression; N]> {
        self.require("(")?;
        let arguments = self.list()?;
        self.require(")")?;
        Ok(arguments)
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
        let (_, operator) = Unary::SYMBOLS.into_iter().find(|(symbol, _)| self.accept(symbol)).ok_or(fault)?;
        if let (Unary::Negate, Token::Int(value)) = (operator, self.token) {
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
