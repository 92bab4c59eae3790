//! Evaluates expressions against the match.

mod get_hit;
mod integers;
mod queries;
mod redirect;

use crate::fight::event::Warning;
use crate::fight::tick::Tick;
use crate::fight::world::slot::Slot;
use crate::script::expression::{Clause, Clock, Expression, Interval, Redirected, TimeTest, Timed};
use crate::script::trigger::{Bank, Counter, Math, Redirect};
use crate::script::value::{Binary, Unary, Value, logarithm};

impl Tick<'_> {
    /// Most parameters are plain numbers.
    #[inline(always)]
    pub fn evaluate(&mut self, expression: &Expression) -> Value {
        if let Expression::Number(value) = expression { *value } else { self.evaluate_term(expression) }
    }

    #[inline(always)]
    pub fn evaluate_term(&mut self, expression: &Expression) -> Value {
        self.evaluate_for(self.me(), expression)
    }

    /// It stays quick to enter as long as the large cases are not inlined into it.
    ///
    /// The trigger at the top is asked of `subject`; its arguments are still the running actor's
    /// (`expressions/redirects`). Nothing short-circuits (`expressions/no-short-circuit`).
    #[inline(never)]
    fn evaluate_for(&mut self, subject: Slot, expression: &Expression) -> Value {
        match expression {
            Expression::Number(value) => *value,
            Expression::Query(query) => self.query(subject, *query),
            Expression::Vector(query, axis) => self.vector_query(subject, *query, *axis),
            Expression::Constant(constant) => self.constant(subject, *constant),
            Expression::HitVar(variable) => self.hit_variable(subject, *variable),
            Expression::Variable(bank, index) if let Expression::Number(Value::Int(index)) = **index => {
                self.world.actors[subject].variables.get(*bank, index)
            }
            Expression::Function(..) | Expression::Counter(..) | Expression::Variable(..) => {
                self.called(subject, expression)
            }
            Expression::Clause(clause, wanted) => self.compared(subject, clause, *wanted),
            Expression::Timed(timed) => self.timed(subject, timed),
            Expression::Redirected(redirected) => self.redirected(subject, redirected),
            Expression::Math(math, argument) => self.math(*math, argument),
            Expression::Log(parts) => self.logarithm(parts),
            Expression::Cond(parts) => self.cond(subject, parts),
            Expression::IfElse(parts) => self.if_else(parts),
            Expression::Unary(operator, operand) => self.unary(*operator, operand),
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
    fn compared(&self, subject: Slot, clause: &Clause, wanted: bool) -> Value {
        self.clause(subject, clause).map(|holds| holds == wanted).into()
    }

    #[inline(never)]
    fn math(&mut self, math: Math, argument: &Expression) -> Value {
        math.apply(self.evaluate(argument))
    }

    #[inline(never)]
    fn unary(&mut self, operator: Unary, operand: &Expression) -> Value {
        operator.apply(self.evaluate(operand))
    }

    #[inline(never)]
    fn binary(&mut self, operator: Binary, [left, right]: &[Expression; 2]) -> Value {
        let (left, right) = (self.evaluate(left), self.evaluate(right));
        self.operate(operator, left, right)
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
        match operator.apply(left, right) {
            Value::Bottom => self.note_bottom(operator, right),
            value => value,
        }
    }

    #[cold]
    #[inline(never)]
    fn note_bottom(&mut self, operator: Binary, right: Value) -> Value {
        if matches!(operator, Binary::Divide | Binary::Remainder) && !right.is_true() {
            self.warn(Warning::DivisionByZero);
        }
        Value::Bottom
    }

    /// Cuts a value that must be an integer.
    #[inline(always)]
    pub fn whole(&mut self, value: Value) -> i32 {
        if let Value::Int(number) = value { number } else { self.cut(value) }
    }

    #[inline(never)]
    fn cut(&mut self, value: Value) -> i32 {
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
                is_known.then(|| self.count(&self.world.actors[subject], *counter, id.map(Value::int)).into())
            }
            _ => Some(self.evaluate(trigger)).filter(|_| subject(self).is_some()),
        }
    }

    #[inline(never)]
    fn redirected(&mut self, from: Slot, Redirected { redirect, argument, trigger }: &Redirected) -> Value {
        let has_arguments = match trigger {
            Expression::Variable(_, argument) | Expression::Function(_, argument) => argument.constant().is_none(),
            Expression::Counter(..) | Expression::Math(..) | Expression::Log(_) | Expression::IfElse(_) => true,
            _ => false,
        };
        if has_arguments {
            return self.redirected_with_arguments(from, *redirect, argument, trigger);
        }
        self.follow(from, *redirect, argument).map_or(Value::Bottom, |other| self.evaluate_for(other, trigger))
    }

    #[inline(never)]
    fn redirected_with_arguments(
        &mut self,
        from: Slot,
        redirect: Redirect,
        argument: &Option<Expression>,
        trigger: &Expression,
    ) -> Value {
        self.with_argument(trigger, |tick| tick.follow(from, redirect, argument)).into()
    }

    #[inline(always)]
    fn follow(&mut self, from: Slot, redirect: Redirect, argument: &Option<Expression>) -> Option<Slot> {
        let argument = self.get(argument).map(Value::int);
        let found = self.world.redirect(&self.world.actors[from], redirect, argument);
        if found.is_none() {
            self.warn(Warning::NoSuch(redirect));
        }
        found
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
    fn timed(&mut self, subject: Slot, timed: &Timed) -> Value {
        self.is_on_time(subject, timed).into()
    }

    fn is_on_time(&mut self, subject: Slot, timed: &Timed) -> Option<bool> {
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
