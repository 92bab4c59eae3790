//! The tokens of an expression. Its grammar depends on the triggers' declarations, so that lives in `script`.

use nom::Parser;
use nom::character::complete::{char, digit0, digit1, one_of};
use nom::combinator::{opt, recognize};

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

const IS_IN_WORD: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0_u8);
    while byte.is_ascii() {
        table[byte as usize] = byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.');
        byte += 1;
    }
    table
};

/// The token at the start of `text`, and what follows it after any spaces.
pub fn next(text: &[u8]) -> (Token<'_>, &[u8]) {
    let length = |is_part: fn(&u8) -> bool| text.iter().take_while(|byte| is_part(byte)).count();
    let (token, rest) = match text {
        [] => (Token::End, text),
        [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => {
            let (word, rest) = text.split_at(length(|&byte| IS_IN_WORD[usize::from(byte)]));
            (Token::Word(word), rest)
        }
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => number(text, length(u8::is_ascii_digit)),
        [b'"', inside @ ..] if let Some(end) = memchr::memchr(b'"', inside) => {
            (Token::Quoted(&inside[..end]), &inside[end + 1..])
        }
        [first @ (b'!' | b'<' | b'>'), rest @ ..] if let [b'=', rest @ ..] = rest.trim_ascii_start() => (
            Token::Symbol(if *first == b'!' {
                b"!="
            } else if *first == b'<' {
                b"<="
            } else {
                b">="
            }),
            rest,
        ),
        [b'&', b'&', rest @ ..]
        | [b'|', b'|', rest @ ..]
        | [b'^', b'^', rest @ ..]
        | [b'*', b'*', rest @ ..]
        | [b':', b'=', rest @ ..] => (Token::Symbol(&text[..2]), rest),
        [_, rest @ ..] => (Token::Symbol(&text[..1]), rest),
    };
    (token, rest.trim_ascii_start())
}

/// It starts with so many `digits`. Only a real takes an exponent, and too large an integer is clamped
/// (`loading/numbers`).
fn number(text: &[u8], digits: usize) -> (Token<'_>, &[u8]) {
    let exponent = (one_of::<_, _, ()>("eE"), opt(one_of("+-")), digit1);
    let mut real = recognize((digit0, char('.'), digit0, opt(exponent)));
    match (text.get(digits) == Some(&b'.')).then(|| real.parse(text)) {
        Some(Ok((rest, written))) => (Token::Float(f32::read(written)), rest),
        _ => (
            Token::Int(text[..digits].iter().fold(0, |sum, digit| (sum * 10 + i64::from(digit - b'0')).min(1 << 31))),
            &text[digits..],
        ),
    }
}
