//! Evaluates expressions against the match.

mod get_hit;
mod queries;
mod redirect;

use super::actor::Slot;
use super::tick::Tick;
use crate::script::expression::{Clock, Expression, TimeTest, Timed};
use crate::script::trigger::Bank;
use crate::script::value::{Value, logarithm};

impl Tick<'_> {
    #[inline]
    pub fn evaluate(&mut self, expression: &Expression) -> Value {
        match expression {
            Expression::Number(value) => *value,
            Expression::Query(query) => self.query(self.me, *query),
            _ => self.evaluate_for(self.me, expression),
        }
    }

    /// It stays quick to enter as long as the large cases are not inlined into it.
    ///
    /// The trigger at the top is asked of `subject`; its arguments are still the running actor's
    /// (`expressions/redirects`). Nothing short-circuits (`expressions/no-short-circuit`).
    fn evaluate_for(&mut self, subject: Slot, expression: &Expression) -> Value {
        match expression {
            Expression::Number(value) => *value,
            Expression::Query(query) => self.query(subject, *query),
            Expression::Vector(query, axis) => self.vector_query(subject, *query, *axis),
            Expression::Constant(constant) => self.constant(subject, *constant),
            Expression::HitVar(variable) => self.hit_variable(subject, *variable),
            Expression::Function(function, argument) => match self.evaluate(argument) {
                Value::Bottom => Value::Bottom,
                argument => self.function(subject, *function, argument),
            },
            Expression::Counter(counter, id) => {
                let id = id.as_ref().map(|id| self.evaluate(id).int());
                self.count(subject, *counter, id)
            }
            Expression::Variable(bank, index) => {
                let index = self.evaluate(index).int();
                self.world.actors[subject].variables.get(*bank, index)
            }
            Expression::Clause(clause, wanted) => self.clause(subject, clause).map(|holds| holds == *wanted).into(),
            Expression::Timed(timed) => self.timed(subject, timed).into(),
            Expression::Redirected(redirected) => {
                let argument = redirected.argument.as_ref().map(|argument| self.evaluate(argument).int());
                let other = self.redirect(subject, redirected.redirect, argument);
                match (other, &redirected.trigger) {
                    (None, _) => Value::Bottom,
                    // The commonest case, which is worth saving a call.
                    (Some(other), Expression::Query(query)) => self.query(other, *query),
                    (Some(other), trigger) => self.evaluate_for(other, trigger),
                }
            }
            Expression::Math(math, argument) => math.apply(self.evaluate(argument)),
            Expression::Log(parts) => logarithm(self.evaluate(&parts[0]), self.evaluate(&parts[1])),
            Expression::Cond(parts) => self.cond(subject, parts),
            Expression::IfElse(parts) => {
                let [test, yes, no] = self.get(&**parts);
                if test.is_true() { yes } else { no }
            }
            Expression::Unary(operator, operand) => operator.apply(self.evaluate(operand)),
            Expression::Binary(operator, parts) => operator.apply(self.evaluate(&parts[0]), self.evaluate(&parts[1])),
            Expression::Interval(interval, parts) => {
                let [value, low, high] = self.get(&**parts);
                interval.holds(value, [low, high]).into()
            }
            Expression::Assign(bank, parts) => self.assign(*bank, parts),
        }
    }

    /// Alone among triggers, a redirected `Cond` evaluates its arguments as the other actor.
    #[inline(never)]
    fn cond(&mut self, subject: Slot, [test, yes, no]: &[Expression; 3]) -> Value {
        let caller = std::mem::replace(&mut self.me, subject);
        let value = match self.evaluate(test) {
            Value::Bottom => Value::Bottom,
            test => self.evaluate(if test.is_true() { yes } else { no }),
        };
        self.me = caller;
        value
    }

    #[inline(never)]
    fn assign(&mut self, bank: Bank, parts: &[Expression; 2]) -> Value {
        let [index, value] = self.get(parts);
        let value = if matches!(bank, Bank::Var | Bank::SysVar) { value.int().into() } else { value.float().into() };
        self.actor_mut().variables.set(bank, index.int(), value);
        value
    }

    #[inline(never)]
    fn timed(&mut self, subject: Slot, timed: &Timed) -> Option<bool> {
        let argument = self.evaluate(&timed.argument).int();
        let actor = &self.world.actors[subject];
        let time = match timed.clock {
            Clock::AnimElem => actor.animation.time_since(self.setup, argument)?,
            Clock::TimeMod => actor.state.time.checked_rem(argument)?,
            Clock::Projectile(function) => match self.projectile_time(subject, function, argument) {
                Some(time) => time,
                None => return Some(!timed.wanted),
            },
        };
        let holds = match &timed.test {
            TimeTest::Compare(comparison, other) => comparison.holds(time.into(), self.evaluate(other)),
            TimeTest::Interval(interval, ends) => interval.holds(time.into(), self.get(ends)),
        };
        Some(holds == timed.wanted)
    }
}
