//! The types that a controller's parameters can have, and how each is read.

use super::expression::Expression;
use super::names::Named;
use super::parser::{Fault, MISREAD, Parsed, Parser};
use super::value::Value;
use super::words::{
    AffectTeam, AnimType, Assertion, Attributes, BodyPart, HelperType, HitFlags, HitType, MoveType, Physics, PosType,
    PriorityType, Space, StateType, TransType, Waveform,
};
use crate::format::expr::Token;
use crate::format::text::{after_prefix, show};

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

/// Whatever follows it is ignored (`loading/keywords`).
fn keyword<T: Named>(parser: &mut Parser, recognise: impl Fn(&[u8]) -> Option<T>) -> Parsed<T> {
    let start = parser.clone();
    let word = parser.field();
    let unknown = || start.fault("unknown-keyword", format!("`{}` is none of {}", show(word), T::spellings()));
    let keyword = recognise(word).ok_or_else(unknown)?;
    parser.ignore_rest();
    Ok(keyword)
}

macro_rules! keywords {
    ($parse:expr => $($name:ty),*) => {$(
        impl Parameter for $name {
            fn describe() -> String {
                Self::spellings().replace(", ", " or ")
            }

            fn parse(parser: &mut Parser, _: Option<Self>) -> Parsed<Self> {
                $parse(parser)
            }
        }
    )*};
}

keywords!(|parser| keyword(parser, Self::from_initial) => AnimType, HitType, PriorityType, AffectTeam, BodyPart);
keywords!(|parser| keyword(parser, Self::from_name) => Assertion);
keywords!(|parser| keyword(parser, pos_type) => PosType);
keywords!(|parser| keyword(parser, helper_type) => HelperType);
keywords!(|parser| keyword(parser, Self::from_name).map_err(ignored) => Space, TransType, Waveform);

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
    fn describe() -> String {
        T::spellings().replace(", ", " or ") + " or U"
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
    fn describe() -> String {
        "[S or F]int".into()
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
    fn describe() -> String {
        "[S]int".into()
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
