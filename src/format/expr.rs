//! The tokens of an expression. Its grammar depends on the triggers' declarations, so that lives in `script`.

use nom::branch::alt;
use nom::bytes::complete::{tag, take, take_till, take_while, take_while1};
use nom::character::complete::{char, digit0, digit1, one_of, space0};
use nom::combinator::{opt, recognize};
use nom::sequence::delimited;
use nom::{IResult, Parser};

use super::number::Number;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token<'a> {
    /// At most 2³¹, which fits once it is negated.
    Int(i64),
    Float(f32),
    Word(&'a [u8]),
    /// Without its quotes.
    Quoted(&'a [u8]),
    /// An operator, a bracket, a comma, or any stray byte.
    Symbol(&'a [u8]),
    End,
}

/// The token at the start of `text`, and what follows it after any spaces.
pub fn next(text: &[u8]) -> (Token<'_>, &[u8]) {
    match alt((word, number, quoted, symbol)).parse(text) {
        Ok((rest, token)) => (token, rest.trim_ascii_start()),
        Err(_) => (Token::End, text),
    }
}

type Parsed<'a> = IResult<&'a [u8], Token<'a>, ()>;

fn word(text: &[u8]) -> Parsed<'_> {
    let start = take_while1(|byte: u8| byte.is_ascii_alphabetic() || byte == b'_');
    let rest = take_while(|byte: u8| byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'.');
    recognize((start, rest)).map(Token::Word).parse(text)
}

/// Only a real takes an exponent, and too large an integer is clamped (`loading/numbers`).
fn number(text: &[u8]) -> Parsed<'_> {
    let mantissa = alt((recognize((digit1, char('.'), digit0)), recognize((char('.'), digit1))));
    let real = recognize((mantissa, opt((one_of("eE"), opt(one_of("+-")), digit1))));
    let whole = digit1
        .map(|digits: &[u8]| digits.iter().fold(0, |sum, digit| (sum * 10 + i64::from(digit - b'0')).min(1 << 31)));
    alt((real.map(|digits| Token::Float(f32::read(digits))), whole.map(Token::Int))).parse(text)
}

fn quoted(text: &[u8]) -> Parsed<'_> {
    delimited(char('"'), take_till(|byte| byte == b'"'), char('"')).map(Token::Quoted).parse(text)
}

fn symbol(text: &[u8]) -> Parsed<'_> {
    let spaced = |first, joined: &'static [u8]| (char(first), space0, char('=')).map(move |_| joined);
    let pair = alt((tag("&&"), tag("||"), tag("^^"), tag("**"), tag(":=")));
    alt((spaced('!', b"!="), spaced('<', b"<="), spaced('>', b">="), pair, take(1_usize)))
        .map(Token::Symbol)
        .parse(text)
}
