//! How each form of trigger is written.

use super::{Parsed, Parser};
use crate::format::expr::{self, Token};
use crate::format::number::Number;
use crate::format::text::{after_prefix, show};
use crate::script::commands::UNKNOWN_COMMAND;
use crate::script::expression::{Clause, Clock, Expression, QuotedName, Redirected, TimeTest, Timed};
use crate::script::names::{NameHash, Named};
use crate::script::trigger::{Bank, Counter, Function, Math, NameQuery, Query, Redirect, Special, VectorQuery};
use crate::script::value::{Binary, Comparison, Value};
use crate::script::words::Attributes;

enum Form {
    Query(Query),
    Vector(VectorQuery),
    Function(Function),
    Counter(Counter),
    Math(Math),
    Variable(Bank),
    Name(NameQuery),
    /// With the number that ends a name such as `ProjHit1000`.
    Special(Special, i32),
    Redirect(Redirect),
}

fn form(word: &[u8]) -> Option<Form> {
    let numbered = |special: Special| {
        let digits = after_prefix(word, special.name()).filter(|rest| rest.iter().all(u8::is_ascii_digit))?;
        Some(Form::Special(special, i32::read(digits)))
    };
    (Bank::from_name(word).map(Form::Variable))
        .or_else(|| Special::from_name(word).map(|special| Form::Special(special, 0)))
        .or_else(|| Query::from_name(word).map(Form::Query))
        .or_else(|| VectorQuery::from_name(word).map(Form::Vector))
        .or_else(|| Redirect::from_name(word).map(Form::Redirect))
        .or_else(|| Function::from_name(word).map(Form::Function))
        .or_else(|| Counter::from_name(word).map(Form::Counter))
        .or_else(|| Math::from_name(word).map(Form::Math))
        .or_else(|| NameQuery::from_name(word).map(Form::Name))
        .or_else(|| [Special::ProjContact, Special::ProjGuarded, Special::ProjHit].into_iter().find_map(numbered))
}

/// Whether the next comma belongs to this word, and so separates no list.
pub(super) fn takes_comma(word: &[u8]) -> bool {
    use Special::{AnimElem, HitDefAttr, ProjContact, ProjGuarded, ProjHit, TimeMod};
    matches!(
        form(word),
        Some(
            Form::Redirect(_) | Form::Special(AnimElem | HitDefAttr | ProjContact | ProjGuarded | ProjHit | TimeMod, _)
        )
    )
}

impl Parser<'_> {
    pub fn is_at_trigger(&self) -> bool {
        matches!(self.token, Token::Word(word) if form(word).is_some())
    }

    pub(super) fn trigger(&mut self, word: &[u8]) -> Parsed<Expression> {
        let form =
            form(word).ok_or_else(|| self.fault("unknown-trigger", format!("`{}` is not a trigger", show(word))))?;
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
                let trigger = self.nested(Self::operand)?;
                Expression::Redirected(Box::new(Redirected { redirect, argument, trigger }))
            }
        })
    }

    fn special(&mut self, special: Special, suffix: i32) -> Parsed<Expression> {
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
            Special::HitDefAttr => self.clause(|parser| Ok(Clause::HitDefAttr(parser.attributes()))),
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

    fn optional_argument(&mut self) -> Parsed<Option<Expression>> {
        self.is_at("(").then(|| self.argument()).transpose()
    }

    fn bracketed_name<T: Named>(&mut self, what: &str) -> Parsed<T> {
        self.require("(")?;
        let name = self.named("unknown-trigger", what)?;
        self.require(")")?;
        Ok(name)
    }

    /// Reads `=` as true and `!=` as false.
    fn equality(&mut self) -> Parsed<bool> {
        if self.accept("!=") { Ok(false) } else { self.require("=").map(|()| true) }
    }

    fn clause(&mut self, right_side: impl FnOnce(&mut Self) -> Parsed<Clause>) -> Parsed<Expression> {
        let wanted = self.equality()?;
        Ok(Expression::Clause(right_side(self)?, wanted))
    }

    fn letter<T: Named>(&mut self) -> Parsed<T> {
        let letter = if let Token::Word(word) = self.token { T::from_initial(word) } else { None };
        let letter = letter.ok_or_else(|| self.expected(&format!("one of {}", T::spellings())))?;
        self.advance();
        Ok(letter)
    }

    fn quoted_name(&mut self) -> Parsed<Box<QuotedName>> {
        let Token::Quoted(name) = self.token else { return Err(self.expected("a name in quotes")) };
        self.advance();
        Ok(Box::new(QuotedName { hash: NameHash::of(name), text: show(name) }))
    }

    fn command(&mut self) -> Parsed<Clause> {
        let Token::Quoted(name) = self.token else { return Err(self.expected("a command's name in quotes")) };
        let index = self.vocabulary.commands.index_of(name).unwrap_or_else(|| {
            self.forgiven.push(self.fault("unknown-command", format!("no command is named `{}`", show(name))));
            UNKNOWN_COMMAND
        });
        self.advance();
        Ok(Clause::Command(index))
    }

    fn attributes(&mut self) -> Attributes {
        let mut attributes = Attributes::default();
        if let Token::Word(letters) = self.token {
            attributes.add_stances(letters);
            self.advance();
        }
        while self.is_at(",")
            && let (Token::Word(word @ [_, _]), _) = expr::next(self.after_token)
            && attributes.add_attack(word)
        {
            self.advance();
            self.advance();
        }
        attributes
    }

    fn comparison(&mut self) -> Option<Comparison> {
        let (Binary::Compare(comparison), _) = self.binary()? else { return None };
        self.advance();
        Some(comparison)
    }

    fn time_test(&mut self, comparison: Comparison) -> Parsed<TimeTest> {
        Ok(match self.interval(Binary::Compare(comparison))? {
            Some((interval, ends)) => TimeTest::Interval(interval, ends),
            None => TimeTest::Compare(comparison, self.nested(Self::operand)?),
        })
    }

    /// The `, >= 3` that may follow an old-style trigger. Without an operator it means `=`.
    fn optional_time_test(&mut self) -> Parsed<Option<TimeTest>> {
        let follows = self.is_at(",")
            && match expr::next(self.after_token).0 {
                Token::Symbol(b"=" | b"!=" | b"<" | b"<=" | b">" | b">=") => true,
                Token::Int(_) | Token::Symbol(b"-" | b"[" | b"(") => !self.in_list,
                _ => false,
            };
        if !follows {
            return Ok(None);
        }
        self.advance();
        let comparison = self.comparison().unwrap_or(Comparison::Equal);
        self.time_test(comparison).map(Some)
    }

    fn anim_elem(&mut self) -> Parsed<Expression> {
        // Any operator here means `=` (`triggers/animelem-with-other-operators`).
        self.comparison().ok_or_else(|| self.expected("`=`"))?;
        let argument = self.nested(Self::operand)?;
        // The comma may be left out (`triggers/animelem-without-a-comma`).
        let test = match self.comparison() {
            Some(comparison) => self.time_test(comparison)?,
            None => self.optional_time_test()?.unwrap_or(TimeTest::Compare(Comparison::Equal, Expression::ZERO)),
        };
        Ok(timed(Clock::AnimElem, argument, test, true))
    }

    fn time_mod(&mut self) -> Parsed<Expression> {
        let comparison = self.comparison().ok_or_else(|| self.expected("a comparison"))?;
        let divisor = self.nested(Self::operand)?;
        self.require(",")?;
        let comparison = self.comparison().unwrap_or(comparison);
        Ok(timed(Clock::TimeMod, divisor, self.time_test(comparison)?, true))
    }

    fn projectile(&mut self, function: Function, id: i32) -> Parsed<Expression> {
        // An id in brackets is ignored (`expressions/projhit-with-brackets`).
        self.optional_argument()?;
        let equal = self.equality()?;
        let Token::Int(flag) = self.token else { return Err(self.expected("0 or 1")) };
        self.advance();
        let test = self.optional_time_test()?.unwrap_or(TimeTest::Compare(Comparison::Equal, Expression::ZERO));
        Ok(timed(Clock::Projectile(function), Expression::Number(Value::Int(id)), test, equal == (flag != 0)))
    }
}

fn timed(clock: Clock, argument: Expression, test: TimeTest, wanted: bool) -> Expression {
    Expression::Timed(Box::new(Timed { clock, argument, test, wanted }))
}
