//! The types that a controller's parameters can have, and how each is read.

use super::expression::Expression;
use super::names::Named;
use super::parser::{Parsed, Parser};
use super::value::Value;
use super::words::{
    AffectTeam, AnimType, Assertion, Attributes, BodyPart, HelperType, HitFlags, HitType, MoveType, Physics, PosType,
    PriorityType, Space, StateType, TransType, Waveform,
};
use crate::format::expr::Token;
use crate::format::text::show;

pub trait Parameter: Sized {
    /// What to write, for the reference.
    fn describe() -> String;

    /// Reads it; whatever a list leaves out is taken from `default`.
    fn parse(parser: &mut Parser, default: Option<Self>) -> Parsed<Self>;

    /// Its value when left out, if it may be without a default.
    fn omitted() -> Option<Self> {
        None
    }

    /// Whether a key with nothing after its `=` gives a value.
    const MAY_BE_EMPTY: bool = false;
}

macro_rules! numbers {
    ($($(#[$attribute:meta])* $name:ident: $description:literal,)*) => {$(
        $(#[$attribute])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $name(pub Expression);

        impl Parameter for $name {
            fn describe() -> String {
                $description.into()
            }

            fn parse(parser: &mut Parser, _: Option<Self>) -> Parsed<Self> {
                parser.expression().map(Self)
            }
        }
    )*};
}

numbers! {
    Int: "int",
    Float: "float",
    Flag: "flag",
    /// A distance or a speed, in the units of the character whose state this is.
    Length: "float length",
    WholeLength: "int length",
}

impl Parameter for Expression {
    fn describe() -> String {
        "number".into()
    }

    fn parse(parser: &mut Parser, _: Option<Self>) -> Parsed<Self> {
        parser.expression()
    }
}

impl<T: Parameter> Parameter for Option<T> {
    const MAY_BE_EMPTY: bool = T::MAY_BE_EMPTY;

    fn describe() -> String {
        T::describe()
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

impl<T: Parameter, const N: usize> Parameter for [T; N] {
    fn describe() -> String {
        vec![T::describe(); N].join(", ")
    }

    fn parse(parser: &mut Parser, default: Option<Self>) -> Parsed<Self> {
        let mut defaults = default.into_iter().flatten();
        let items = (0..N).map(|_| item(parser, defaults.next())).collect::<Parsed<Vec<T>>>()?;
        items.try_into().map_err(|_| parser.expected("more values"))
    }

    fn omitted() -> Option<Self> {
        (0..N).map(|_| T::omitted()).collect::<Option<Vec<T>>>()?.try_into().ok()
    }
}

impl<A: Parameter, B: Parameter> Parameter for (A, B) {
    fn describe() -> String {
        format!("{}, {}", A::describe(), B::describe())
    }

    fn parse(parser: &mut Parser, default: Option<Self>) -> Parsed<Self> {
        let (first, second) = default.unzip();
        Ok((item(parser, first)?, item(parser, second)?))
    }

    fn omitted() -> Option<Self> {
        A::omitted().zip(B::omitted())
    }
}

fn keyword<T: Named>(parser: &mut Parser, recognise: impl Fn(&[u8]) -> Option<T>) -> Parsed<T> {
    let start = parser.clone();
    let word = parser.field();
    recognise(word)
        .ok_or_else(|| start.fault("unknown-keyword", format!("`{}` is none of {}", show(word), T::spellings())))
}

macro_rules! keywords {
    ($recognise:expr => $($name:ty),*) => {$(
        impl Parameter for $name {
            fn describe() -> String {
                Self::spellings().replace(", ", " or ")
            }

            fn parse(parser: &mut Parser, _: Option<Self>) -> Parsed<Self> {
                keyword(parser, $recognise)
            }
        }
    )*};
}

keywords!(Self::from_initial => AnimType, HitType, PriorityType, AffectTeam, BodyPart, HelperType);
keywords!(|word| Self::from_name(word.get(..2)?).or_else(|| Self::from_initial(word)) => PosType);
keywords!(Self::from_name => Assertion, Space, TransType, Waveform);

/// A state type, move type or physics, or `U` for unchanged.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Changed<T>(pub Option<T>);

pub trait Changeable: Named {}
impl Changeable for StateType {}
impl Changeable for MoveType {}
impl Changeable for Physics {}

impl<T: Changeable> Parameter for Changed<T> {
    fn describe() -> String {
        T::spellings().replace(", ", " or ") + " or U"
    }

    fn parse(parser: &mut Parser, _: Option<Self>) -> Parsed<Self> {
        if let [b'U' | b'u', ..] = parser.rest() {
            parser.field();
            return Ok(Self(None));
        }
        keyword(parser, T::from_initial).map(|word| Self(Some(word)))
    }
}

impl Parameter for HitFlags {
    const MAY_BE_EMPTY: bool = true;

    fn describe() -> String {
        "letters of HLMAFDP+-".into()
    }

    fn parse(parser: &mut Parser, _: Option<Self>) -> Parsed<Self> {
        let letters = parser.rest();
        parser.skip_bytes(letters.len());
        Ok(Self::parse(letters))
    }
}

impl Parameter for Attributes {
    const MAY_BE_EMPTY: bool = true;

    fn describe() -> String {
        "attributes".into()
    }

    fn parse(parser: &mut Parser, _: Option<Self>) -> Parsed<Self> {
        let mut attributes = Self::default();
        attributes.add_stances(parser.field());
        while parser.accept(",") {
            attributes.add_attack(parser.field());
        }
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
    fn describe() -> String {
        "[S or F]int".into()
    }

    fn parse(parser: &mut Parser, _: Option<Self>) -> Parsed<Self> {
        let origin = match parser.rest() {
            _ if parser.is_at_trigger() => None,
            [b'S' | b's', ..] => Some(Origin::Own),
            [b'F' | b'f', ..] => Some(Origin::Common),
            _ => None,
        };
        parser.skip_bytes(origin.is_some().into());
        Ok(Self { origin, number: Int(parser.expression()?) })
    }
}

/// A group and a number in a sound file.
pub type Sound = (Prefixed, Option<Int>);

/// Text, with or without quotes.
#[derive(Clone, Debug, PartialEq)]
pub struct Quoted(pub Box<[u8]>);

impl Parameter for Quoted {
    fn describe() -> String {
        "\"text\"".into()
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
