//! Turns the text of a value into expressions. This is the cursor over its tokens, and its faults.

mod old_style;
mod operators;
mod triggers;

use std::ops::Range;

use super::commands::Commands;
use super::expression::Expression;
use super::names::Named;
use crate::format::expr::{self, Token};
use crate::format::text::{Text, show};
use crate::format::version::Version;

/// What a value may refer to.
#[derive(Clone, Copy)]
pub struct Vocabulary<'a> {
    pub commands: &'a Commands,
    pub version: Version,
}

/// The code of a fault that M.U.G.E.N loads.
pub const MISREAD: &str = "misread-value";
const UNKNOWN_TRIGGER: &str = "unknown-trigger";

/// Why M.U.G.E.N would refuse or misread a value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// Counted from the start of the value.
    pub bytes: Range<usize>,
    pub code: &'static str,
    pub message: String,
}

pub type Parsed<T> = Result<T, Fault>;

#[derive(Clone)]
pub struct Parser<'a> {
    vocabulary: Vocabulary<'a>,
    text: &'a [u8],
    /// The text from the current token on.
    rest: &'a [u8],
    token: Token<'a>,
    after_token: &'a [u8],
    nesting: usize,
    operators: usize,
    /// Faults whose meaning was clear enough to go on.
    pub forgiven: Vec<Fault>,
    pub has_assignment: bool,
    visitor: Option<Visitor<'a>>,
    file: Option<&'a Text>,
}

/// Is shown each trigger and each operation as it is read, with its text.
pub type Visitor<'a> = &'a dyn Fn(&[u8], &Expression);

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
        Self {
            vocabulary,
            text,
            rest,
            token,
            after_token,
            nesting: 0,
            operators: 0,
            forgiven: Vec::new(),
            has_assignment: false,
            visitor: None,
            file: None,
        }
    }

    /// Messages then quote the value in that file's encoding.
    pub fn in_file(self, file: &'a Text) -> Self {
        Self { file: Some(file), ..self }
    }

    pub fn show(&self, piece: &[u8]) -> String {
        self.file.map_or_else(|| show(piece), |file| file.show(piece))
    }

    /// Expressions do not keep their text, so this is how a tool finds where their parts are.
    pub fn visiting(self, visitor: Visitor<'a>) -> Self {
        Self { visitor: Some(visitor), ..self }
    }

    /// `start` is the `rest` before `part` was read.
    fn visit(&self, start: &[u8], part: Expression) -> Expression {
        if let Some(visitor) = self.visitor {
            visitor(start[..start.len() - self.rest.len()].trim_ascii_end(), &part);
        }
        part
    }

    /// Every fault of a value that cannot be read past `fault`.
    pub fn give_up(mut self, fault: Fault) -> Vec<Fault> {
        let goes_on = fault.code == UNKNOWN_TRIGGER;
        self.forgiven.push(fault);
        if goes_on {
            self.note_later_unknown_words();
        }
        self.forgiven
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
            self.ignore(self.rest.len());
        }
    }

    fn ignore(&mut self, length: usize) {
        let message = format!("`{}` is ignored here", self.show(self.rest[..length].trim_ascii()));
        self.forgiven.push(self.fault_in(length, MISREAD, message));
        self.skip_bytes(length);
    }

    fn advance(&mut self) {
        self.rest = self.after_token;
        (self.token, self.after_token) = expr::next(self.rest);
    }

    #[inline(always)]
    pub fn is_at(&self, symbol: &str) -> bool {
        self.token == Token::Symbol(symbol.as_bytes())
    }

    #[inline(always)]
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
        let named =
            T::from_name(word).ok_or_else(|| self.fault(code, format!("`{}` is not {what}", self.show(word))))?;
        self.advance();
        Ok(named)
    }

    /// A fault in the current token.
    pub fn fault(&self, code: &'static str, message: String) -> Fault {
        self.fault_in(self.token_text().len(), code, message)
    }

    /// A fault in the next `length` bytes.
    pub fn fault_in(&self, length: usize, code: &'static str, message: String) -> Fault {
        let start = self.text.len() - self.rest.len();
        Fault { bytes: start..start + self.rest[..length].trim_ascii_end().len(), code, message }
    }

    fn token_text(&self) -> &'a [u8] {
        let token = self.rest[..self.rest.len() - self.after_token.len()].trim_ascii();
        // A stray token is one byte, which is only the start of a character such as `＝`.
        self.rest.split(u8::is_ascii_whitespace).next().filter(|_| !token.is_ascii()).unwrap_or(token)
    }

    pub fn misread(&mut self, message: String) {
        self.forgiven.push(self.fault(MISREAD, message));
    }

    pub fn expected(&self, what: &str) -> Fault {
        let found = if self.is_at_end() { "nothing".into() } else { format!("`{}`", self.show(self.token_text())) };
        self.fault("syntax", format!("expected {what}, but found {found}"))
    }
}
