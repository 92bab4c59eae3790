//! Writes an expression back as a state file would have it, for messages.

use super::commands::Commands;
use super::expression::{Clause, Clock, Expression, Interval, TimeTest, Timed};
use super::names::Named;
use super::value::{Binary, Unary};
use crate::format::text::show;

impl Expression {
    /// `commands` are those that it was compiled with.
    pub fn spell(&self, commands: &Commands) -> String {
        let call = |name: &str, arguments: &[Self]| {
            let arguments: Vec<_> = arguments.iter().map(|argument| argument.spell(commands)).collect();
            if arguments.is_empty() { name.into() } else { format!("{name}({})", arguments.join(", ")) }
        };
        let one = std::slice::from_ref;
        match self {
            Self::Number(value) => value.to_string(),
            Self::Query(query) => query.name().into(),
            Self::Vector(query, axis) => format!("{} {}", query.name(), axis.name()),
            Self::Constant(constant) => format!("Const({})", constant.name()),
            Self::HitVar(variable) => format!("GetHitVar({})", variable.name()),
            Self::Function(function, argument) => call(function.name(), one(argument)),
            Self::Counter(counter, id) => call(counter.name(), id.as_deref().map_or(&[], one)),
            Self::Variable(bank, index) => call(bank.name(), one(index)),
            Self::Clause(clause, wanted) => clause.spell(*wanted, commands),
            Self::Timed(timed) => timed.spell(commands),
            Self::Redirected(to) => {
                format!("{}, {}", call(to.redirect.name(), to.argument.as_slice()), to.trigger.bracketed(commands))
            }
            Self::Math(math, argument) => call(math.name(), one(argument)),
            Self::Log(parts) => call("Log", &parts[..]),
            Self::Cond(parts) => call("Cond", &parts[..]),
            Self::IfElse(parts) => call("IfElse", &parts[..]),
            Self::Unary(operator, operand) => {
                let symbol = Unary::SYMBOLS.iter().find(|(_, own)| own == operator).map_or("", |found| found.0);
                format!("{symbol}{}", operand.bracketed(commands))
            }
            Self::Binary(operator, parts) => {
                format!("{} {} {}", parts[0].bracketed(commands), symbol(*operator), parts[1].bracketed(commands))
            }
            Self::Interval(interval, parts) => {
                format!("{} {}", parts[0].bracketed(commands), interval.spell([&parts[1], &parts[2]], commands))
            }
            Self::Assign(bank, parts) => format!("{} := {}", call(bank.name(), &parts[..1]), parts[1].spell(commands)),
        }
    }

    fn bracketed(&self, commands: &Commands) -> String {
        match self {
            Self::Binary(..) | Self::Interval(..) | Self::Assign(..) => format!("({})", self.spell(commands)),
            _ => self.spell(commands),
        }
    }
}

fn symbol(operator: Binary) -> &'static str {
    Binary::SYMBOLS.iter().find(|(_, own, _)| *own == operator).map_or("", |found| found.0)
}

fn equality(wanted: bool) -> &'static str {
    if wanted { "=" } else { "!=" }
}

impl Interval {
    fn spell(self, ends: [&Expression; 2], commands: &Commands) -> String {
        let [low, high] = ends.map(|end| end.spell(commands));
        let (open, close) = (if self.closed[0] { '[' } else { '(' }, if self.closed[1] { ']' } else { ')' });
        format!("{} {open}{low}, {high}{close}", equality(self.inside))
    }
}

impl Clause {
    fn spell(&self, wanted: bool, commands: &Commands) -> String {
        let (trigger, word): (String, String) = match self {
            Self::Command(index) => {
                let name = commands.name(*index).map_or("?".into(), |name| show(name));
                ("Command".into(), format!("\"{name}\""))
            }
            Self::StateType(word) => ("StateType".into(), word.name().into()),
            Self::P2StateType(word) => ("P2StateType".into(), word.name().into()),
            Self::MoveType(word) => ("MoveType".into(), word.name().into()),
            Self::P2MoveType(word) => ("P2MoveType".into(), word.name().into()),
            Self::TeamMode(word) => ("TeamMode".into(), word.name().into()),
            Self::HitDefAttr(attributes) => ("HitDefAttr".into(), attributes.to_string()),
            Self::Name(query, name) => (query.name().into(), format!("\"{}\"", name.text)),
            Self::StageVar(variable, name) => (format!("StageVar({})", variable.name()), format!("\"{}\"", name.text)),
        };
        format!("{trigger} {} {word}", equality(wanted))
    }
}

impl Timed {
    fn spell(&self, commands: &Commands) -> String {
        let argument = self.argument.bracketed(commands);
        let test = match &self.test {
            TimeTest::Compare(comparison, time) => {
                format!(", {} {}", symbol(Binary::Compare(*comparison)), time.bracketed(commands))
            }
            TimeTest::Interval(interval, ends) => format!(", {}", interval.spell(ends.each_ref(), commands)),
        };
        let optional_test = if test == ", = 0" { "" } else { &test };
        match self.clock {
            Clock::AnimElem => format!("AnimElem = {argument}{optional_test}"),
            Clock::TimeMod => format!("TimeMod = {argument}{test}"),
            Clock::Projectile(function) => {
                let name = function.name().trim_end_matches("Time");
                format!("{name}{argument} = {}{optional_test}", i32::from(self.wanted))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::version::Version;
    use crate::script::parser::{Vocabulary, compile};

    #[test]
    fn an_expression_is_spelt_as_it_was_written() {
        let commands = Commands::default();
        for text in [
            "(Life - 1) * -Vel X",
            "Helper(3), Var(1) != (2, 5.5]",
            "AnimElem = 2, >= 3",
            "ProjHit7 = 0 && StateType != A",
            "FVar(2) := Cond(NumHelper, Const(data.life), GetHitVar(xvel))",
        ] {
            let expression = compile(text.as_bytes(), Vocabulary { commands: &commands, version: Version::V1_1 });
            assert_eq!(expression.unwrap().spell(&commands), text);
        }
    }
}
