//! How each form of trigger is written.

use std::sync::LazyLock;

use super::operators::MAX_OPERATORS;
use super::{Fault, Parsed, Parser, UNKNOWN_TRIGGER};
use crate::format::expr::Token;
use crate::format::text::after_prefix;
use crate::script::constants::Constant;
use crate::script::expression::{Clause, Expression, Redirected};
use crate::script::names::Named;
use crate::script::trigger::{
    Bank, Counter, Function, HitVar, Math, NameQuery, Query, Redirect, Special, StageVar, VectorQuery,
};
use crate::script::words::{Attributes, TeamMode};

#[derive(Clone, Copy)]
enum Form<'a> {
    Query(Query),
    Vector(VectorQuery),
    Function(Function),
    Counter(Counter),
    Math(Math),
    Variable(Bank),
    Name(NameQuery),
    /// With the rest of a name such as `ProjHit1000`.
    Special(Special, &'a [u8]),
    Redirect(Redirect),
}

/// Every name, in a list for each length and first letter.
static FORMS: LazyLock<Vec<Vec<(&str, Form)>>> = LazyLock::new(|| {
    fn all<T: Named>(form: fn(T) -> Form<'static>) -> impl Iterator<Item = (&'static str, Form<'static>)> {
        T::ALL.iter().map(move |&(own, name, _)| (name, form(own)))
    }
    let simple = all(Form::Variable)
        .chain(all(|special| Form::Special(special, b"")))
        .chain(all(Form::Query))
        .chain(all(Form::Vector));
    let others = all(Form::Redirect)
        .chain(all(Form::Function))
        .chain(all(Form::Counter))
        .chain(all(Form::Math))
        .chain(all(Form::Name));
    let mut lists = vec![Vec::new(); LISTS];
    simple.chain(others).for_each(|own| lists[list_of(own.0.as_bytes())].push(own));
    lists
});
const LISTS: usize = 512;

fn list_of(word: &[u8]) -> usize {
    (word.len() * 32 + word.first().map_or(0, |&letter| usize::from(letter % 32))) % LISTS
}

fn form(word: &[u8]) -> Option<Form<'_>> {
    let numbered = |special: Special| Some(Form::Special(special, after_prefix(word, special.name())?));
    let named = FORMS[list_of(word)].iter().find(|(name, _)| name.as_bytes().eq_ignore_ascii_case(word));
    named
        .map(|&(_, form)| form)
        .or_else(|| [Special::ProjContact, Special::ProjGuarded, Special::ProjHit].into_iter().find_map(numbered))
}

/// Whether a word has a meaning somewhere in an expression, if only as an axis or in a list of attributes.
fn is_known(word: &[u8]) -> bool {
    let is_attribute = Attributes::default().add_stances(word) || Attributes::default().add_attack(word);
    let is_argument =
        Constant::from_name(word).is_some() || HitVar::from_name(word).is_some() || StageVar::from_name(word).is_some();
    word.len() == 1 || form(word).is_some() || is_attribute || is_argument || TeamMode::from_name(word).is_some()
}

impl Parser<'_> {
    fn unknown_trigger(&self, word: &[u8]) -> Fault {
        self.fault(UNKNOWN_TRIGGER, format!("`{}` is not a trigger", self.show(word)))
    }

    /// What follows an unknown trigger has no grammar to go by, but its words can still be looked up.
    pub(super) fn note_later_unknown_words(&mut self) {
        for _ in 0..MAX_OPERATORS {
            self.advance();
            match self.token {
                Token::End => break,
                Token::Word(word) if !is_known(word) => self.forgiven.push(self.unknown_trigger(word)),
                _ => {}
            }
        }
    }

    pub fn is_at_trigger(&self) -> bool {
        matches!(self.token, Token::Word(word) if form(word).is_some())
    }

    pub(super) fn trigger(&mut self, word: &[u8]) -> Parsed<Expression> {
        let form = form(word).ok_or_else(|| self.unknown_trigger(word))?;
        self.advance();
        Ok(match form {
            Form::Query(query) => Expression::Query(query),
            Form::Vector(vector) => Expression::Vector(vector, self.named("syntax", "`X` or `Y`")?),
            Form::Function(function) => Expression::Function(function, Box::new(self.argument()?)),
            Form::Counter(counter) => Expression::Counter(counter, self.optional_argument()?.map(Box::new)),
            Form::Math(math) => Expression::Math(math, Box::new(self.argument()?)),
            Form::Variable(bank) => Expression::Variable(bank, Box::new(self.argument()?)),
            Form::Name(query) => self.clause(|parser| Ok(Clause::Name(query, parser.quoted_name()?)))?,
            Form::Special(special, suffix) => self.special(special, suffix)?,
            Form::Redirect(redirect) => {
                let argument = self.optional_argument()?;
                self.require(",")?;
                let trigger = self.nested(Self::primary)?;
                Expression::Redirected(Box::new(Redirected { redirect, argument, trigger }))
            }
        })
    }

    fn special(&mut self, special: Special, suffix: &[u8]) -> Parsed<Expression> {
        match special {
            Special::Cond => Ok(Expression::Cond(Box::new(self.arguments()?))),
            Special::IfElse => Ok(Expression::IfElse(Box::new(self.arguments()?))),
            Special::Log => Ok(Expression::Log(Box::new(self.arguments()?))),
            Special::Const => self.bracketed_name("a constant").map(Expression::Constant),
            Special::GetHitVar => self.bracketed_name("a GetHitVar").map(Expression::HitVar),
            Special::Command => self.clause(Self::command),
            Special::StateType => self.clause(|parser| parser.letter().map(Clause::StateType)),
            Special::P2StateType => self.clause(|parser| parser.letter().map(Clause::P2StateType)),
            Special::MoveType => self.clause(|parser| parser.letter().map(Clause::MoveType)),
            Special::P2MoveType => self.clause(|parser| parser.letter().map(Clause::P2MoveType)),
            Special::TeamMode => self.clause(|parser| parser.named("syntax", "a team mode").map(Clause::TeamMode)),
            Special::HitDefAttr => self.hit_def_attr(),
            Special::StageVar => {
                let variable = self.bracketed_name("a StageVar")?;
                self.clause(|parser| Ok(Clause::StageVar(variable, parser.quoted_name()?)))
            }
            Special::AnimElem => self.anim_elem(),
            Special::TimeMod => self.time_mod(),
            Special::ProjContact => self.projectile(Function::ProjContactTime, suffix),
            Special::ProjGuarded => self.projectile(Function::ProjGuardedTime, suffix),
            Special::ProjHit => self.projectile(Function::ProjHitTime, suffix),
        }
    }

    /// The start of `var(3) = 1`. Anything between the bracket and the `=` is ignored (`loading/keys-and-values`).
    pub fn variable_and_equals(&mut self) -> Parsed<(Bank, Expression)> {
        let variable = (self.named("syntax", "a variable")?, self.argument()?);
        self.equals()?;
        Ok(variable)
    }

    fn optional_argument(&mut self) -> Parsed<Option<Expression>> {
        self.is_at("(").then(|| self.argument()).transpose()
    }

    fn bracketed_name<T: Named>(&mut self, what: &str) -> Parsed<T> {
        self.require("(")?;
        let name = self.named(UNKNOWN_TRIGGER, what)?;
        self.require(")")?;
        Ok(name)
    }
}

#[cfg(test)]
mod tests {
    use crate::script::sample::assert_loading_finds;

    #[test]
    fn every_unknown_word_of_a_line_is_reported() {
        let text = r#"
            [Statedef 200]
            [State 200]
            type = Null
            trigger1 = Lief > 0 && Pos X < Tiem
          ;            ^^^^ unknown-trigger
          ;                                ^^^^ unknown-trigger
            trigger2 = Conts(data.life) && StatType = S && HitDefAttr = SC, NA
          ;            ^^^^^ unknown-trigger
          ;                                ^^^^^^^^ unknown-trigger
            trigger3 = Command = "jab" && Const(data.lief)
          ;                      ^^^^^ unknown-command
          ;                                     ^^^^^^^^^ unknown-trigger"#;
        assert_loading_finds(text);
    }
}
