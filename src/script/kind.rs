//! What a parameter takes and what it refers to, as data for `check` and as words for the reference.

use std::fmt;

use super::parameter::Origin;
use super::trigger::Bank;

/// One value of a parameter.
#[derive(Clone, Copy, Debug)]
pub enum Kind {
    Int,
    Float,
    /// An integer or a real, which stays what it is.
    Number,
    Flag,
    Length,
    WholeLength,
    /// An integer that may start with `S` or `F`.
    Prefixed,
    /// An integer that may start with `S`.
    Spark,
    Keyword(Keywords),
    /// Any of these, in any order.
    Letters(&'static str),
    Attributes,
    Text,
}

#[derive(Clone, Copy, Debug)]
pub struct Keywords {
    pub all: fn() -> Vec<&'static str>,
    /// The one that a word is taken for.
    pub read: fn(&[u8]) -> Option<&'static str>,
}

/// What a parameter's number stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Referent {
    State,
    /// From this file, unless a prefix names the other.
    Action(Origin),
    Sound(Origin),
    Variable(Bank),
}

impl fmt::Display for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Int => "int",
            Self::Float => "float",
            Self::Number => "number",
            Self::Flag => "flag",
            Self::Length => "float length",
            Self::WholeLength => "int length",
            Self::Prefixed => "[S or F]int",
            Self::Spark => "[S]int",
            Self::Keyword(keywords) => return formatter.write_str(&(keywords.all)().join(" or ")),
            Self::Letters(letters) => return write!(formatter, "letters of {letters}"),
            Self::Attributes => "attributes",
            Self::Text => "\"text\"",
        })
    }
}
