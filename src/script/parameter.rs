//! The types that a controller's parameters can have, and how each is read.

use std::convert::identity;

use super::expression::Expression;
use super::kind::{Keywords, Kind};
use super::names::Named;
use super::parser::{Fault, MISREAD, Parsed, Parser};
use super::value::Value;
use super::words::{
    AffectTeam, AnimType, Assertion, Attributes, BodyPart, HelperType, HitFlags, HitType, MoveType, Physics, PosType,
    PriorityType, Space, StateType, TransType, Waveform,
};
use crate::format::expr::Token;
use crate::format::text::after_prefix;

pub trait Parameter: Sized {
    /// Of each of its values.
    fn kinds() -> Vec<Kind>;

    /// Reads it; whatever a list leaves out is taken from `default`.
    fn parse(parser: &mut Parser, default: Option<Self>) -> Parsed<Self>;

    /// What `parse` would give for a plain integer, where that takes no parser. Most defaults are one.
    fn of_digits(_: &str) -> Option<Self> {
        None
    }

    /// Its value when left out, if it may be without a default.
    fn omitted() -> Option<Self> {
        None
    }

    /// Whether a key with nothing after its `=` gives a value.
    const MAY_BE_EMPTY: bool = false;
}

macro_rules! numbers {
    ($($(#[$attribute:meta])* $name:ident,)*) => {$(
        $(#[$attribute])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $name(pub Expression);

        impl Parameter for $name {
            fn kinds() -> Vec<Kind> {
                vec![Kind::$name]
            }

            fn parse(parser: &mut Parser, _: Option<Self>) -> Parsed<Self> {
                parser.expression().map(Self)
            }

            fn of_digits(text: &str) -> Option<Self> {
                Some(Self(Expression::Number(Value::Int(text.parse().ok()?))))
            }
        }
    )*};
}

numbers! {
    Int,
    Float,
    Flag,
    /// A distance or a speed, in the units of the character whose state this is.
    Length,
    WholeLength,
}

/// A HitDef's speed along one axis. With `n` the victim keeps its own (`hit/velocity-n`).
#[derive(Clone, Debug, PartialEq)]
pub struct Knockback {
    pub speed: Length,
    pub is_kept: bool,
}

impl Parameter for Knockback {
    fn kinds() -> Vec<Kind> {
        Length::kinds()
    }

    fn parse(parser: &mut Parser, _: Option<Self>) -> Parsed<Self> {
        if !matches!(parser.token(), Token::Word(b"n" | b"N")) {
            return Length::parse(parser, None).map(|speed| Self { speed, is_kept: false });
        }
        parser.skip_bytes(1);
        Ok(Self { speed: Length(Expression::ZERO), is_kept: true })
    }
}

impl Parameter for Expression {
    fn kinds() -> Vec<Kind> {
        vec![Kind::Number]
    }

    fn parse(parser: &mut Parser, _: Option<Self>) -> Parsed<Self> {
        parser.expression()
    }
}

impl<T: Parameter> Parameter for Option<T> {
    const MAY_BE_EMPTY: bool = T::MAY_BE_EMPTY;

    fn kinds() -> Vec<Kind> {
        T::kinds()
    }

    fn parse(parser: &mut Parser, default: Option<Self>) -> Parsed<Self> {
        T::parse(parser, default.flatten()).map(Some)
    }

    fn omitted() -> Option<Self> {
        Some(None)
    }
}

/// One value of a comma-separated list, and the comma after it.
fn item<T: Parameter>(parser: &mut Parser, default: Option<T>) -> Parsed<T> {
    let value = match default.or_else(T::omitted) {
        Some(default) if parser.is_at_end() || parser.is_at(",") => default,
        default => T::parse(parser, default)?,
    };
    parser.accept(",");
    Ok(value)
}

fn all_of<T, const N: usize>(items: [Option<T>; N]) -> Option<[T; N]> {
    items.iter().all(Option::is_some).then(|| items.map(|item| item.expect("each has been seen to be there")))
}

impl<T: Parameter, const N: usize> Parameter for [T; N] {
    fn kinds() -> Vec<Kind> {
        T::kinds().repeat(N)
    }

    fn parse(parser: &mut Parser, default: Option<Self>) -> Parsed<Self> {
        let mut defaults = default.into_iter().flatten();
        let mut items = [const { None }; N];
        for place in &mut items {
            *place = Some(item(parser, defaults.next())?);
        }
        all_of(items).ok_or_else(|| parser.expected("more values"))
    }

    fn omitted() -> Option<Self> {
        all_of([(); N].map(|()| T::omitted()))
    }
}

impl<A: Parameter, B: Parameter> Parameter for (A, B) {
    fn kinds() -> Vec<Kind> {
        [A::kinds(), B::kinds()].concat()
    }

    fn parse(parser: &mut Parser, default: Option<Self>) -> Parsed<Self> {
        let (first, second) = default.unzip();
        Ok((item(parser, first)?, item(parser, second)?))
    }

    fn omitted() -> Option<Self> {
        A::omitted().zip(B::omitted())
    }
}

/// Whatever follows it is ignored (`loading/keywords`).
fn keyword<T: Named>(parser: &mut Parser, recognise: impl Fn(&[u8]) -> Option<T>) -> Parsed<T> {
    let start = parser.clone();
    let word = parser.field();
    let unknown = || {
        start.fault_in(word.len(), "unknown-keyword", format!("`{}` is none of {}", start.show(word), T::spellings()))
    };
    let keyword = recognise(word).ok_or_else(unknown)?;
    parser.ignore_rest();
    Ok(keyword)
}

/// `recognise` reads a word, and `soften` may change the fault in one that it does not know.
macro_rules! keywords {
    ($recognise:expr, $soften:expr => $($name:ty),*) => {$(
        impl Parameter for $name {
            fn kinds() -> Vec<Kind> {
                let read = |word: &[u8]| $recognise(word).map(Self::name);
                vec![Kind::Keyword(Keywords { all: || Self::names().collect(), read })]
            }

            fn parse(parser: &mut Parser, _: Option<Self>) -> Parsed<Self> {
                keyword(parser, $recognise).map_err($soften)
            }
        }
    )*};
}

keywords!(Self::from_initial, identity => AnimType, HitType, PriorityType, AffectTeam, BodyPart);
keywords!(Self::from_name, identity => Assertion);
keywords!(pos_type, identity => PosType);
keywords!(helper_type, identity => HelperType);
keywords!(Self::from_name, ignored => Space, TransType, Waveform);

fn pos_type(word: &[u8]) -> Option<PosType> {
    word.get(..2).and_then(PosType::from_name).or_else(|| PosType::from_initial(word))
}

/// `reports/helpertype-proj`
fn helper_type(word: &[u8]) -> Option<HelperType> {
    after_prefix(word, "proj").map(|_| HelperType::Normal).or_else(|| HelperType::from_initial(word))
}

fn ignored(fault: Fault) -> Fault {
    Fault { code: MISREAD, message: fault.message + ", so it is ignored", ..fault }
}

/// A state type, move type or physics, or `U` for unchanged.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Changed<T>(pub Option<T>);

pub trait Changeable: Named {}
impl Changeable for StateType {}
impl Changeable for MoveType {}
impl Changeable for Physics {}

impl<T: Changeable> Parameter for Changed<T> {
    fn kinds() -> Vec<Kind> {
        let all = || T::names().chain(["U"]).collect();
        vec![Kind::Keyword(Keywords { all, read: |word| T::from_initial(word).map(T::name) })]
    }

    fn parse(parser: &mut Parser, _: Option<Self>) -> Parsed<Self> {
        if let [b'U' | b'u', ..] = parser.rest() {
            parser.field();
            parser.ignore_rest();
            return Ok(Self(None));
        }
        keyword(parser, T::from_initial).map(|word| Self(Some(word)))
    }
}

impl Parameter for HitFlags {
    const MAY_BE_EMPTY: bool = true;

    fn kinds() -> Vec<Kind> {
        vec![Kind::Letters("HLMAFDP+-")]
    }

    fn parse(parser: &mut Parser, _: Option<Self>) -> Parsed<Self> {
        let letters = parser.rest();
        parser.skip_bytes(letters.len());
        Ok(Self::parse(letters))
    }
}

impl Parameter for Attributes {
    const MAY_BE_EMPTY: bool = true;

    fn kinds() -> Vec<Kind> {
        vec![Kind::Attributes]
    }

    fn parse(parser: &mut Parser, _: Option<Self>) -> Parsed<Self> {
        let attributes = parser.attributes();
        parser.ignore_rest();
        Ok(attributes)
    }
}

/// Whose file an action or a sound comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Own,
    /// `fightfx.air` or `common.snd`.
    Common,
}

/// A number that may start with `S` for the character's own file or `F` for the common one.
#[derive(Clone, Debug, PartialEq)]
pub struct Prefixed {
    pub origin: Option<Origin>,
    pub number: Int,
}

impl Parameter for Prefixed {
    fn kinds() -> Vec<Kind> {
        vec![Kind::Prefixed]
    }

    fn parse(parser: &mut Parser, _: Option<Self>) -> Parsed<Self> {
        let origin = match parser.rest() {
            // The prefix comes first (`loading/fvar-after-a-prefix`). M.U.G.E.N refuses other triggers that start so.
            rest if after_prefix(rest, "fvar").is_some() => {
                parser.misread("this is read as the prefix F and then `Var`: put it in brackets".into());
                Some(Origin::Common)
            }
            _ if parser.is_at_trigger() => None,
            [b'S' | b's', ..] => Some(Origin::Own),
            [b'F' | b'f', ..] => Some(Origin::Common),
            _ => None,
        };
        parser.skip_bytes(origin.is_some().into());
        Ok(Self { origin, number: Int(parser.expression()?) })
    }
}

/// A spark's action, where `F` is no prefix.
#[derive(Clone, Debug, PartialEq)]
pub struct Spark(pub Prefixed);

impl Parameter for Spark {
    fn kinds() -> Vec<Kind> {
        vec![Kind::Spark]
    }

    fn parse(parser: &mut Parser, _: Option<Self>) -> Parsed<Self> {
        if parser.is_at_trigger() {
            return Ok(Self(Prefixed { origin: None, number: Int(parser.expression()?) }));
        }
        Prefixed::parse(parser, None).map(Self)
    }
}

/// A group and a number in a sound file.
pub type Sound = (Prefixed, Option<Int>);

/// Text, with or without quotes.
#[derive(Clone, Debug, PartialEq)]
pub struct Quoted(pub Box<[u8]>);

impl Parameter for Quoted {
    fn kinds() -> Vec<Kind> {
        vec![Kind::Text]
    }

    fn parse(parser: &mut Parser, _: Option<Self>) -> Parsed<Self> {
        let rest = parser.rest();
        let text = match parser.token() {
            Token::Quoted(_) => &rest[1..rest.iter().rposition(|&byte| byte == b'"').unwrap_or(1)],
            _ => rest,
        };
        parser.skip_bytes(rest.len());
        Ok(Self(text.into()))
    }
}

impl Int {
    /// Its value, if it is a plain number.
    pub fn constant(&self) -> Option<i32> {
        self.0.constant().map(Value::int)
    }
}

#[cfg(test)]
mod tests {
    use crate::script::sample::assert_loading_finds;

    #[test]
    fn a_keyword_is_marked_whole_and_so_is_what_follows_it() {
        let text = "
            [Statedef 200]
            type = Quite still
          ;        ^^^^^^^^^^^ unknown-keyword
            movetype = A, B, C
          ;               ^^^^ misread-value
            [State 200]
            type = Null
            trigger1 = 1";
        assert_loading_finds(text);
    }
}
