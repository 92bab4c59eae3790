//! What kind of section a line is in, and what its words are. It goes by tokens, so that half-typed text has an answer.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::format::cmd::is_command;
use crate::format::expr::{self, Token};
use crate::format::number::Number;
use crate::format::problem::Span;
use crate::format::text::{Line, Section, after_prefix};
use crate::script::constants::Constant;
use crate::script::controllers::{ControllerType, Statedef};
use crate::script::declaration::{Declared, ParameterDeclaration};
use crate::script::names::Named;
use crate::script::trigger::{Bank, Counter, Function, HitVar, Math, NameQuery, Query, Redirect, Special, VectorQuery};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Context {
    Statedef(i32),
    Controller(Option<ControllerType>),
    Action(i32),
    Command,
    Other,
}

static PARAMETERS: LazyLock<HashMap<Option<ControllerType>, Vec<ParameterDeclaration>>> = LazyLock::new(|| {
    ControllerType::ALL
        .iter()
        .map(|&(kind, ..)| (Some(kind), kind.parameters()))
        .chain([(None, Statedef::parameters())])
        .collect()
});

/// Each trigger and redirect with its help, by its name in lower case.
pub static TRIGGERS: LazyLock<HashMap<Vec<u8>, (&str, &str)>> = LazyLock::new(|| {
    let plain = [
        described::<Query>(),
        described::<VectorQuery>(),
        described::<Function>(),
        described::<Counter>(),
        described::<Math>(),
    ];
    let others = [described::<Bank>(), described::<NameQuery>(), described::<Special>(), described::<Redirect>()];
    [plain.concat(), others.concat()].concat().into_iter().map(|own| (own.0.to_ascii_lowercase().into(), own)).collect()
});

pub fn described<T: Named>() -> Vec<(&'static str, &'static str)> {
    T::ALL.iter().map(|&(_, name, help)| (name, help)).collect()
}

/// What may stand between the brackets after this trigger.
pub fn arguments_of(trigger: &[u8]) -> Option<Vec<(&'static str, &'static str)>> {
    match Special::from_name(trigger)? {
        Special::Const => Some(described::<Constant>()),
        Special::GetHitVar => Some(described::<HitVar>()),
        _ => None,
    }
}

impl Context {
    pub fn of(section: &Section) -> Self {
        let number = |prefix| after_prefix(section.title, prefix).map(i32::read);
        let controller =
            || Self::Controller(section.entry("type").and_then(|entry| ControllerType::from_name(entry.value)));
        (number("statedef ").map(Self::Statedef))
            .or_else(|| number("state ").map(|_| controller()))
            .or_else(|| number("begin action ").map(Self::Action))
            .unwrap_or(if is_command(section) { Self::Command } else { Self::Other })
    }

    pub fn has_expressions(self) -> bool {
        matches!(self, Self::Statedef(_) | Self::Controller(_))
    }

    pub fn parameters(self) -> &'static [ParameterDeclaration] {
        match self {
            Self::Statedef(_) => &PARAMETERS[&None],
            Self::Controller(kind @ Some(_)) => &PARAMETERS[&kind],
            _ => &[],
        }
    }

    pub fn parameter(self, key: &[u8]) -> Option<&'static ParameterDeclaration> {
        self.parameters().iter().find(|declared| declared.key.as_bytes().eq_ignore_ascii_case(key))
    }
}

/// The section that has this line, or that is above it.
pub fn section_at<'s, 'a>(sections: &'s [Section<'a>], line: u32) -> Option<&'s Section<'a>> {
    sections[..sections.partition_point(|section| section.span.line <= line)].last()
}

#[derive(Clone, Copy)]
pub struct Piece<'a> {
    pub token: Token<'a>,
    pub span: Span,
}

impl Piece<'_> {
    /// Whether it is this symbol or, in any letter case, this word.
    pub fn is(&self, text: &str) -> bool {
        matches!(self.token, Token::Word(own) | Token::Symbol(own) if own.eq_ignore_ascii_case(text.as_bytes()))
    }

    pub fn is_any(&self, texts: &[&str]) -> bool {
        texts.iter().any(|text| self.is(text))
    }

    pub fn number(&self) -> Option<i32> {
        if let Token::Int(number) = self.token { number.try_into().ok() } else { None }
    }
}

pub fn pieces<'a>(line: &Line<'a>) -> Vec<Piece<'a>> {
    let mut rest = line.text;
    let next = || {
        let (token, after) = expr::next(rest);
        let start = line.text.len() - rest.len();
        let span = line.span.part(start..start + rest[..rest.len() - after.len()].trim_ascii_end().len());
        rest = after;
        (token != Token::End).then_some(Piece { token, span })
    };
    std::iter::from_fn(next).collect()
}
