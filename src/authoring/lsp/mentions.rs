//! Every place where a character names a state, an action, a command, a sound, a helper or a variable.

use std::fmt;

use super::context::{Context, Piece, pieces};
use crate::authoring::check::routes::Routes;
use crate::format::expr::Token;
use crate::format::problem::Span;
use crate::format::text::{Line, Section, Text};
use crate::script::character::Character;
use crate::script::controllers::ControllerType;
use crate::script::kind::Referent;
use crate::script::names::Named;
use crate::script::parameter::Origin;
use crate::script::trigger::{Bank, Redirect};

/// How deep IfElse is looked into, and how far above its base a computed number is taken to reach.
const DEEPEST: usize = 32;
const REACH: i32 = 100;
/// How many pieces back a redirect is looked for.
const LONGEST_REDIRECT: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Symbol {
    State(i32),
    Action(i32),
    Command(String),
    Sound([i32; 2]),
    Helper(i32),
    Variable(Bank, i32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Definition,
    Read,
    Write,
    /// The number in a controller's header, which means nothing to the engine.
    Label,
    /// It names none, but has all from one number to another in mind: an interval, a comparison or a sum.
    Bound([i32; 2]),
}

#[derive(Clone, Debug)]
pub struct Mention {
    pub symbol: Symbol,
    pub role: Role,
    /// An index into the character's texts.
    pub text: usize,
    /// Of the number, or of what is between the quotes.
    pub span: Span,
}

struct Scanner<'a> {
    routes: &'a Routes,
    text: &'a Text,
    index: usize,
    found: &'a mut Vec<Mention>,
}

pub fn in_character(character: &Character) -> Vec<Mention> {
    let (routes, mut found) = (Routes::new(character), Vec::new());
    for (index, text) in character.texts.iter().enumerate() {
        let (mut scanner, mut state) = (Scanner { routes: &routes, text, index, found: &mut found }, None);
        text.sections().iter().for_each(|section| scanner.section(section, &mut state));
    }
    found
}

impl Scanner<'_> {
    fn add(&mut self, symbol: Symbol, role: Role, span: Span) {
        self.found.push(Mention { symbol, role, text: self.index, span });
    }

    fn section(&mut self, section: &Section, state: &mut Option<i32>) {
        let context = Context::of(section);
        let header = pieces(&Line { text: section.title, span: section.span.part(1..1) });
        let numbered = header.iter().find_map(|piece| Some((piece.number()?, piece.span)));
        match (context, numbered) {
            (Context::Statedef(number), Some((_, span))) => {
                self.add(Symbol::State(*state.insert(number)), Role::Definition, span)
            }
            (Context::Action(number), Some((_, span))) => self.add(Symbol::Action(number), Role::Definition, span),
            (Context::Controller(_), Some((number, span))) if Some(number) == *state => {
                self.add(Symbol::State(number), Role::Label, span)
            }
            _ => {}
        }
        for line in section.lines.iter().filter(|_| context.has_expressions() || context == Context::Command) {
            let (Some(entry), pieces) = (line.entry(), pieces(line)) else { continue };
            let value = &pieces[pieces.partition_point(|piece| piece.span.column < entry.value_span.column)..];
            match (context, value) {
                (Context::Command, [name, ..]) if entry.is("name") => self.command(name, Role::Definition),
                (Context::Command, _) => {}
                (Context::Controller(Some(ControllerType::Helper)), _) if entry.is("id") => {
                    self.results(value, &Symbol::Helper, Role::Definition, 0)
                }
                _ => context
                    .parameter(entry.key)
                    .and_then(|declared| declared.referent)
                    .into_iter()
                    .for_each(|referent| self.parameter(referent, value)),
            }
            let first = if entry.names_variable() { 0 } else { pieces.len() - value.len() };
            (first..pieces.len()).filter(|_| context.has_expressions()).for_each(|index| self.trigger(&pieces, index));
        }
    }

    fn command(&mut self, piece: &Piece, role: Role) {
        if let Token::Quoted(name) = piece.token {
            self.add(Symbol::Command(self.text.show(name)), role, piece.span.part(1..1 + name.len()));
        }
    }

    fn parameter(&mut self, referent: Referent, value: &[Piece]) {
        let (origin, value) = without_prefix(value);
        match (referent, &value[..]) {
            (Referent::State, _) => self.results(&value, &Symbol::State, Role::Read, 0),
            (Referent::Variable(bank), _) => {
                self.results(&value, &|index| Symbol::Variable(bank, index), Role::Write, 0)
            }
            (Referent::Action(usual) | Referent::Sound(usual), _) if origin.unwrap_or(usual) != Origin::Own => {}
            (Referent::Action(_), _) => self.results(&value, &Symbol::Action, Role::Read, 0),
            (Referent::Sound(_), [group, _, number])
                if let Some((own, second)) = group.number().zip(number.number()) =>
            {
                self.add(Symbol::Sound([own, second]), Role::Read, Span { end: number.span.end, ..group.span });
            }
            _ => {}
        }
    }

    /// The plain numbers that a value can give.
    fn results(&mut self, value: &[Piece], symbol: &dyn Fn(i32) -> Symbol, role: Role, depth: usize) {
        let is_choice = value.first().is_some_and(|first| first.is_any(&["ifelse", "cond"]));
        match (value, arguments(&value[usize::from(is_choice)..]).filter(|_| depth < DEEPEST)) {
            ([only], _) if let Some(number) = only.number() => self.add(symbol(number), role, only.span),
            (_, Some(parts)) => {
                parts.iter().skip(is_choice.into()).for_each(|part| self.results(part, symbol, role, depth + 1))
            }
            ([first, ..], _) if let Some(base) = first.number() => {
                self.add(symbol(base), Role::Bound([base, base.saturating_add(REACH)]), first.span)
            }
            _ => {}
        }
    }

    fn trigger(&mut self, pieces: &[Piece], index: usize) {
        let (Token::Word(word), rest) = (pieces[index].token, &pieces[index + 1..]) else { return };
        let is = |names: &[&str]| pieces[index].is_any(names);
        let redirect = redirect_before(&pieces[index.saturating_sub(LONGEST_REDIRECT)..index]);
        let is_anothers = redirect.is_some_and(|redirect| !redirect.is_any(&["helper", "parent", "root"]));
        let argument = match rest {
            [open, number, close, ..] if open.is("(") && close.is(")") => number.number().map(|own| (own, number.span)),
            _ => None,
        };
        if is(&["p2stateno"]) || is(&["stateno", "prevstateno"]) && is_anothers {
            // Another's state is ours only if we have put it there.
            let known = self.found.len();
            self.compared(rest, Symbol::State);
            let is_foreign = |mention: &mut Mention| !matches!((&mention.symbol, mention.role), (Symbol::State(number), Role::Read) if self.routes.victim.contains(number));
            self.found.extract_if(known.., is_foreign).for_each(drop);
        }
        if is_anothers {
            return;
        }
        if is(&["stateno", "prevstateno"]) {
            self.compared(rest, Symbol::State);
        } else if is(&["anim"]) {
            self.compared(rest, Symbol::Action);
        } else if let (true, [_, name, ..]) = (is(&["command"]), rest) {
            self.command(name, Role::Read);
        } else if let Some((number, span)) = argument {
            let is_set = index == 0 || rest.get(3).is_some_and(|next| next.is(":="));
            match Bank::from_name(word) {
                Some(bank) => {
                    self.add(Symbol::Variable(bank, number), if is_set { Role::Write } else { Role::Read }, span)
                }
                None if is(&["animexist", "selfanimexist"]) => self.add(Symbol::Action(number), Role::Read, span),
                None if is(&["helper", "numhelper", "ishelper"]) => self.add(Symbol::Helper(number), Role::Read, span),
                None => {}
            }
        }
    }

    /// What follows `StateNo` or `Anim`.
    fn compared(&mut self, rest: &[Piece], symbol: fn(i32) -> Symbol) {
        let (role, piece) = match rest {
            [_, open, low, comma, high, ..] if open.is_any(&["[", "("]) && comma.is(",") => {
                (low.number().zip(high.number()).map(|(low, high)| Role::Bound([low, high])), low)
            }
            [_, base, operator, ..] if operator.is_any(&["+", "-", "*"]) => {
                (base.number().map(|base| Role::Bound([base, base.saturating_add(REACH)])), base)
            }
            [operator, number, ..] if operator.is_any(&["=", "!="]) => (Some(Role::Read), number),
            [operator, bound, ..] if operator.is_any(&[">", ">=", "<", "<="]) => (
                bound
                    .number()
                    .map(|own| Role::Bound([own.saturating_add(operator.is_any(&[">", "<="]).into()), i32::MAX])),
                bound,
            ),
            _ => return,
        };
        if let Some((role, number)) = role.zip(piece.number()) {
            self.add(symbol(number), role, piece.span);
        }
    }
}

/// `S200` is one word to the lexer.
fn without_prefix<'a>(value: &[Piece<'a>]) -> (Option<Origin>, Vec<Piece<'a>>) {
    let [Piece { token: Token::Word([letter @ (b's' | b'S' | b'f' | b'F'), digits @ ..]), span }, rest @ ..] = value
    else {
        return (None, value.into());
    };
    let number = str::from_utf8(digits).ok().and_then(|digits| digits.parse().ok());
    if number.is_none() && !digits.is_empty() {
        return (None, value.into());
    }
    let first = number.map(|number| Piece { token: Token::Int(number), span: span.part(1..1 + digits.len()) });
    (
        Some(if letter.eq_ignore_ascii_case(&b's') { Origin::Own } else { Origin::Common }),
        first.into_iter().chain(rest.iter().copied()).collect(),
    )
}

/// The parts of `(a, b, c)`, if that is all of it. The comma of a redirect parts nothing.
fn arguments<'s, 'a>(value: &'s [Piece<'a>]) -> Option<Vec<&'s [Piece<'a>]>> {
    let (mut parts, mut start, mut depth) = (Vec::new(), 1, 0);
    for (index, piece) in value.iter().enumerate() {
        depth += i32::from(piece.is_any(&["(", "["])) - i32::from(piece.is_any(&[")", "]"]));
        let is_parting = depth == 1
            && piece.is(",")
            && redirect_before(&value[index.saturating_sub(LONGEST_REDIRECT)..=index]).is_none();
        if is_parting || depth <= 0 {
            parts.push(value.get(start..index)?);
            start = index + 1;
        }
        if depth <= 0 {
            return (index + 1 == value.len()).then_some(parts);
        }
    }
    None
}

/// The redirect that these pieces end with, up to its comma.
fn redirect_before<'s, 'a>(before: &'s [Piece<'a>]) -> Option<&'s Piece<'a>> {
    let (comma, before) = before.split_last()?;
    let mut depth = 0;
    let name = before.iter().rev().find(|piece| {
        depth += i32::from(piece.is(")"));
        let is_outside = depth == 0;
        depth -= i32::from(piece.is("("));
        is_outside
    })?;
    Some(name)
        .filter(|name| comma.is(",") && matches!(name.token, Token::Word(word) if Redirect::from_name(word).is_some()))
}

impl fmt::Display for Symbol {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::State(number) => write!(formatter, "state {number}"),
            Self::Action(number) => write!(formatter, "action {number}"),
            Self::Command(name) => write!(formatter, "command \"{name}\""),
            Self::Sound([group, number]) => write!(formatter, "sound {group},{number}"),
            Self::Helper(id) => write!(formatter, "helper {id}"),
            Self::Variable(bank, index) => write!(formatter, "{}({index})", bank.name()),
        }
    }
}
