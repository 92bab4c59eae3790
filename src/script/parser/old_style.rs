//! The triggers that are older than expressions. M.U.G.E.N scans their text for what it wants, and passes over the rest.

use super::operators::RightSide;
use super::{Parsed, Parser};
use crate::format::expr::Token;
use crate::format::number::{Number, leading};
use crate::script::commands::UNKNOWN_COMMAND;
use crate::script::expression::{Clause, Clock, Expression, Interval, QuotedName, TimeTest, Timed};
use crate::script::names::{NameHash, Named};
use crate::script::trigger::Function;
use crate::script::value::{Binary, Comparison, Value};
use crate::script::words::Attributes;

const AT_ONCE: TimeTest = TimeTest::Compare(Comparison::Equal, Expression::ZERO);

impl Parser<'_> {
    /// Passes over everything up to the next `=`, and gives what that was (`expressions/old-style-operators`).
    fn skip_to_equals(&mut self) -> Parsed<&[u8]> {
        let end = self.rest.iter().position(|&byte| byte == b'=').ok_or_else(|| self.expected("`=`"))?;
        let skipped = &self.rest[..end];
        self.skip_bytes(end + 1);
        Ok(skipped)
    }

    /// For a trigger that cannot be negated.
    pub(super) fn equals(&mut self) -> Parsed<()> {
        if !self.is_at("=") {
            self.warn_of_operator();
        }
        self.skip_to_equals().map(|_| ())
    }

    /// Reads `=` as true and `!=` as false.
    fn equality(&mut self) -> Parsed<bool> {
        if self.rest.starts_with(b"!=") || self.is_at("=") {
            return Ok(self.skip_to_equals()?.is_empty());
        }
        self.warn_of_operator();
        Ok(!self.skip_to_equals()?.ends_with(b"!"))
    }

    fn warn_of_operator(&mut self) {
        if let Some(end) = self.rest.iter().position(|&byte| byte == b'=') {
            self.misread(format!(
                "`{}` is ignored, like anything else before the `=` here",
                self.show(self.rest[..end].trim_ascii())
            ));
        }
    }

    pub(super) fn clause(&mut self, right_side: impl FnOnce(&mut Self) -> Parsed<Clause>) -> Parsed<Expression> {
        let wanted = self.equality()?;
        Ok(Expression::Clause(right_side(self)?, wanted))
    }

    pub(super) fn letter<T: Named>(&mut self) -> Parsed<T> {
        let expected = |parser: &Self| parser.expected(&format!("one of {}", T::spellings()));
        let Token::Word(word) = self.token else { return Err(expected(self)) };
        let Some(letter) = T::from_initial(word) else { return Err(expected(self)) };
        if word.len() > 1 {
            self.forgiven.push(expected(self));
        }
        self.advance();
        Ok(letter)
    }

    pub(super) fn quoted_name(&mut self) -> Parsed<Box<QuotedName>> {
        let Token::Quoted(name) = self.token else { return Err(self.expected("a name in quotes")) };
        self.advance();
        Ok(Box::new(QuotedName { hash: NameHash::of(name), text: self.show(name) }))
    }

    pub(super) fn command(&mut self) -> Parsed<Clause> {
        let Token::Quoted(name) = self.token else { return Err(self.expected("a command's name in quotes")) };
        let index = self.vocabulary.commands.index_of(name).unwrap_or_else(|| {
            self.forgiven.push(self.fault("unknown-command", format!("no command is named `{}`", self.show(name))));
            UNKNOWN_COMMAND
        });
        self.advance();
        Ok(Clause::Command(index))
    }

    pub(super) fn hit_def_attr(&mut self) -> Parsed<Expression> {
        if !self.rest.contains(&b'=') {
            // `reports/hitdefattr-without-an-operator`
            self.misread("without `=`, HitDefAttr is false and the rest of the line is ignored".into());
            self.skip_bytes(self.rest.len());
            return Ok(Expression::Clause(Clause::HitDefAttr(Attributes::default()), true));
        }
        self.clause(|parser| Ok(Clause::HitDefAttr(parser.attributes())))
    }

    /// Takes as much as makes sense, and leaves the comma before anything else.
    pub fn attributes(&mut self) -> Attributes {
        let mut attributes = Attributes::default();
        let letters = word(self.rest);
        if !attributes.add_stances(letters) {
            self.forgiven.push(self.expected("letters of SCA"));
        }
        self.skip_bytes(letters.len());
        while self.is_at(",") && attributes.add_attack(word(self.after_token)) {
            self.advance();
            self.skip_bytes(word(self.rest).len());
        }
        attributes
    }

    pub(super) fn anim_elem(&mut self) -> Parsed<Expression> {
        self.equals()?;
        let element = self.plain_number(1)?;
        Ok(timed(Clock::AnimElem, element, self.time_test()?.unwrap_or(AT_ONCE), true))
    }

    pub(super) fn time_mod(&mut self) -> Parsed<Expression> {
        self.equals()?;
        let divisor = self.plain_number(1)?;
        let test = self.time_test()?.ok_or_else(|| self.expected("a comma and a remainder"))?;
        Ok(timed(Clock::TimeMod, divisor, test, true))
    }

    /// `suffix` is the rest of the trigger's word, whose first digits are the id (`expressions/projhit-spellings`).
    pub(super) fn projectile(&mut self, function: Function, suffix: &[u8]) -> Parsed<Expression> {
        let id = digits(suffix);
        if id.len() < suffix.len() {
            self.misread(format!("`{}` in this trigger's name is ignored", self.show(&suffix[id.len()..])));
        }
        self.equals()?;
        let flag = self.plain_number(0)?.constant().ok_or_else(|| self.expected("0 or 1"))?;
        let test = self.time_test()?.unwrap_or(AT_ONCE);
        Ok(timed(Clock::Projectile(function), whole(id), test, flag.is_true()))
    }

    /// M.U.G.E.N takes only digits here, and passes over any more that follow a space.
    fn plain_number(&mut self, least: i32) -> Parsed<Expression> {
        if !matches!(self.token, Token::Int(number) if number >= least.into()) {
            self.forgiven.push(self.expected(&format!("a plain integer of at least {least}")));
            return self.nested(Self::primary);
        }
        let number = whole(self.rest);
        self.advance();
        while let Token::Int(extra) = self.token {
            self.misread(format!("without a comma before it, `{extra}` is ignored"));
            self.advance();
        }
        Ok(number)
    }

    /// The `, >= 3` that may follow. Both the comma and the operator may be left out, and a comma is taken even if
    /// nothing follows it (`expressions/old-style-time-tests`).
    fn time_test(&mut self) -> Parsed<Option<TimeTest>> {
        self.accept(",");
        let (comparison, length) = match self.rest {
            [b'!', b'=', ..] => (Comparison::NotEqual, 2),
            [b'<', b'=', ..] => (Comparison::LessOrEqual, 2),
            [b'>', b'=', ..] => (Comparison::GreaterOrEqual, 2),
            [b'<', ..] => (Comparison::Less, 1),
            [b'>', ..] => (Comparison::Greater, 1),
            [b'=', ..] => (Comparison::Equal, 1),
            [b'[' | b'(' | b'0'..=b'9', ..] | [b'-', b'0'..=b'9', ..] => (Comparison::Equal, 0),
            _ => return Ok(None),
        };
        self.skip_bytes(length);
        if comparison == Comparison::Equal
            && let Some(test) = self.time_interval()
        {
            return Ok(Some(test));
        }
        let start = self.rest.iter().position(|byte| matches!(byte, b'0'..=b'9' | b'-' | b'(' | b'[' | b'.'));
        let Some(start) = start.filter(|&start| matches!(self.rest[start], b'0'..=b'9' | b'-')) else {
            return self.computed_time_test(comparison).map(Some);
        };
        if start > 0 {
            self.ignore(start);
        }
        let sign = usize::from(self.is_at("-"));
        let length = match digits(&self.rest[sign..]).len() {
            0 => 0,
            length => sign + length,
        };
        let time = whole(&self.rest[..length]);
        self.skip_bytes(length);
        Ok(Some(TimeTest::Compare(comparison, time)))
    }

    /// Each end is the integer that it starts with.
    fn time_interval(&mut self) -> Option<TimeTest> {
        let (&open @ (b'[' | b'('), inside) = self.rest.split_first()? else { return None };
        let length = inside.iter().position(|byte| b"])".contains(byte))?;
        let (low, high) = inside[..length].split_at(inside[..length].iter().position(|&byte| byte == b',')?);
        let ends = [low, &high[1..]];
        if ends.iter().any(|end| leading(end).is_none()) {
            return None;
        }
        if !ends.iter().flat_map(|end| end.trim_ascii()).all(|byte| matches!(byte, b'0'..=b'9' | b'-')) {
            self.misread("each end of this interval is read as the integer that it starts with".into());
        }
        self.skip_bytes(length + 2);
        Some(TimeTest::Interval(
            Interval { closed: [open == b'[', inside[length] == b']'], inside: true },
            ends.map(whole),
        ))
    }

    /// M.U.G.E.N refuses an expression for the time, but its meaning is clear.
    fn computed_time_test(&mut self, comparison: Comparison) -> Parsed<TimeTest> {
        self.forgiven.push(self.expected("a plain integer"));
        Ok(match self.right_side(Binary::Compare(comparison))? {
            RightSide::Interval(interval, ends) => TimeTest::Interval(interval, ends),
            RightSide::Operand(time) => TimeTest::Compare(comparison, time),
        })
    }
}

fn digits(text: &[u8]) -> &[u8] {
    &text[..text.iter().take_while(|byte| byte.is_ascii_digit()).count()]
}

fn word(text: &[u8]) -> &[u8] {
    &text[..text.iter().take_while(|byte| byte.is_ascii_alphabetic()).count()]
}

fn whole(text: &[u8]) -> Expression {
    Expression::Number(Value::Int(i32::read(text)))
}

fn timed(clock: Clock, argument: Expression, test: TimeTest, wanted: bool) -> Expression {
    Expression::Timed(Box::new(Timed { clock, argument, test, wanted }))
}
