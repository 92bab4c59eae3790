//! Evaluates expressions against the match.

mod get_hit;
mod queries;
mod redirect;

use crate::fight::event::Warning;
use crate::fight::tick::Tick;
use crate::fight::world::slot::Slot;
use crate::script::expression::{Clock, Expression, Interval, Redirected, TimeTest, Timed};
use crate::script::trigger::{Bank, Counter};
use crate::script::value::{Binary, Value, logarithm};

impl Tick<'_> {
    #[inline]
    pub fn evaluate(&mut self, expression: &Expression) -> Value {
        match expression {
            Expression::Number(value) => *value,
            Expression::Variable(Bank::Var, index) if let Expression::Number(Value::Int(index)) = **index => {
                self.actor().variables.get(Bank::Var, index)
            }
            Expression::Binary(operator, parts) => self.binary(*operator, parts),
            _ => self.evaluate_for(self.me(), expression),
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
            Expression::Function(..) | Expression::Counter(..) | Expression::Variable(..) => {
                self.called(subject, expression)
            }
            Expression::Clause(clause, wanted) => self.clause(subject, clause).map(|holds| holds == *wanted).into(),
            Expression::Timed(timed) => self.timed(subject, timed).into(),
            Expression::Redirected(redirected) => self.redirected(subject, redirected),
            Expression::Math(math, argument) => math.apply(self.evaluate(argument)),
            Expression::Log(parts) => self.logarithm(parts),
            Expression::Cond(parts) => self.cond(subject, parts),
            Expression::IfElse(parts) => self.if_else(parts),
            Expression::Unary(operator, operand) => operator.apply(self.evaluate(operand)),
            Expression::Binary(operator, parts) => self.binary(*operator, parts),
            Expression::Interval(interval, parts) => self.interval(*interval, parts),
            Expression::Assign(bank, parts) => self.assign(*bank, parts),
        }
    }

    #[inline(never)]
    fn called(&mut self, subject: Slot, trigger: &Expression) -> Value {
        self.with_argument(trigger, |_| Some(subject)).into()
    }

    #[inline(never)]
    fn binary(&mut self, operator: Binary, [left, right]: &[Expression; 2]) -> Value {
        match (self.evaluate(left), self.evaluate(right)) {
            // Spelt out, so that the commonest case gets code of its own.
            (Value::Int(left), Value::Int(right)) => self.operate(operator, Value::Int(left), Value::Int(right)),
            (left, right) => self.operate(operator, left, right),
        }
    }

    #[inline(never)]
    fn interval(&mut self, interval: Interval, [value, low, high]: &[Expression; 3]) -> Value {
        let (value, ends) = (self.evaluate(value), [self.evaluate(low), self.evaluate(high)]);
        (value != Value::Bottom).then(|| interval.holds(value, ends)).into()
    }

    #[inline(never)]
    fn if_else(&mut self, [test, yes, no]: &[Expression; 3]) -> Value {
        let (test, yes, no) = (self.evaluate(test), self.evaluate(yes), self.evaluate(no));
        if test.is_true() { yes } else { no }
    }

    #[inline(never)]
    fn logarithm(&mut self, [base, number]: &[Expression; 2]) -> Value {
        logarithm(self.evaluate(base), self.evaluate(number))
    }

    #[inline(always)]
    pub fn operate(&mut self, operator: Binary, left: Value, right: Value) -> Value {
        if matches!(operator, Binary::Divide | Binary::Remainder) && !right.is_true() {
            self.warn(Warning::DivisionByZero);
        }
        operator.apply(left, right)
    }

    /// Cuts a value that must be an integer.
    #[inline]
    pub fn whole(&mut self, value: Value) -> i32 {
        if matches!(value, Value::Float(real) if real != value.int() as f32) {
            self.warn(Warning::RealCut);
        }
        value.int()
    }

    /// A trigger's argument is evaluated before `subject` is looked for, and even if there is none
    /// (`expressions/arguments-of-a-redirected-trigger`).
    #[inline(always)]
    fn with_argument(
        &mut self,
        trigger: &Expression,
        subject: impl FnOnce(&mut Self) -> Option<Slot>,
    ) -> Option<Value> {
        match trigger {
            Expression::Variable(bank, index) => {
                let (index, subject) = (self.evaluate(index), subject(self)?);
                Some(self.world.actors[subject].variables.get(*bank, index.known()?.int()))
            }
            Expression::Function(function, argument) => {
                let (argument, subject) = (self.evaluate(argument), subject(self)?);
                Some(self.function(subject, *function, argument.known()?))
            }
            Expression::Counter(counter, id) => {
                let (id, subject) = (id.as_ref().map(|id| self.evaluate(id)), subject(self)?);
                let is_known = id != Some(Value::Bottom) || *counter == Counter::IsHelper;
                is_known.then(|| self.count(subject, *counter, id.map(Value::int)).into())
            }
            _ => Some(self.evaluate(trigger)).filter(|_| subject(self).is_some()),
        }
    }

    #[inline(never)]
    fn redirected(&mut self, from: Slot, Redirected { redirect, argument, trigger }: &Redirected) -> Value {
        let other = |tick: &mut Self| {
            let argument = tick.get(argument).map(Value::int);
            let found = tick.redirect(from, *redirect, argument);
            if found.is_none() {
                tick.warn(Warning::NoSuch(*redirect));
            }
            found
        };
        match trigger {
            // The commonest case, which is worth saving a call.
            Expression::Query(query) => other(self).map(|other| self.query(other, *query)),
            Expression::Variable(..) | Expression::Function(..) | Expression::Counter(..) => {
                self.with_argument(trigger, other)
            }
            Expression::Math(..) | Expression::Log(_) | Expression::IfElse(_) => self.with_argument(trigger, other),
            _ => other(self).map(|other| self.evaluate_for(other, trigger)),
        }
        .into()
    }

    /// Alone among triggers, a redirected `Cond` evaluates its arguments as the other actor.
    #[inline(never)]
    fn cond(&mut self, subject: Slot, [test, yes, no]: &[Expression; 3]) -> Value {
        self.redirected_to(subject, |tick| match tick.evaluate(test) {
            Value::Bottom => Value::Bottom,
            test => tick.evaluate(if test.is_true() { yes } else { no }),
        })
    }

    #[inline(never)]
    fn assign(&mut self, bank: Bank, parts: &[Expression; 2]) -> Value {
        let [index, value] = self.get(parts);
        let value =
            if matches!(bank, Bank::Var | Bank::SysVar) { self.whole(value).into() } else { value.float().into() };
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
