//! The reports that only more `Detail` asks for: the phases, and why each controller did or did not fire.

use super::states::Flow;
use crate::fight::event::{ControllerRef, Event};
use crate::fight::tick::Tick;
use crate::script::expression::Expression;
use crate::script::state::{Controller, TriggerLine};
use crate::script::value::Value;

impl Tick<'_> {
    #[inline]
    pub fn explain(&mut self, event: Event) {
        if self.is_explaining() {
            self.report(|_| event);
        }
    }

    #[inline]
    pub fn phase(&mut self, name: &'static str, run: impl FnOnce(&mut Self)) {
        self.explain(Event::Phase(name));
        run(self);
    }

    /// Reports the random numbers that `run` draws.
    pub fn counting_draws<T>(&mut self, source: Option<ControllerRef>, run: impl FnOnce(&mut Self) -> T) -> T {
        let (actor, before) = (self.handle(), self.world.random);
        let result = run(self);
        if self.is_explaining()
            && let Some(count @ 1..) = before.draws_until(self.world.random)
        {
            self.explain(Event::Drew { actor, source, count });
        }
        result
    }

    /// Tests a controller's triggers as any tick does, and reports each line that it finds false.
    #[cold]
    pub fn explain_triggers(&mut self, source: ControllerRef, controller: &Controller) -> bool {
        let actor = self.handle();
        let mut parts = Vec::new();
        controller.is_triggered(|TriggerLine { expression, span }| {
            parts.clear();
            self.line = Some(source.line(*span));
            let holds = self.evaluate_parts(expression, &mut parts).is_true();
            if !holds {
                self.explain(Event::FalseTrigger { actor, source, span: *span });
                parts.iter().for_each(|&value| self.explain(Event::Part(value)));
            }
            holds
        })
    }

    #[cold]
    pub fn execute_aloud(&mut self, controller: &Controller) -> Flow {
        let (actor, source) = (self.handle(), self.source);
        self.line = Some(source.line(controller.span));
        self.report(|_| Event::Fired { actor, source });
        let flow = self.execute(&controller.operation);
        self.line = None;
        flow
    }

    /// Evaluates an expression once, and notes the value of each of its `Expression::parts`.
    pub fn evaluate_parts(&mut self, expression: &Expression, parts: &mut Vec<Value>) -> Value {
        match expression {
            Expression::Number(value) => *value,
            Expression::Unary(operator, operand) => operator.apply(self.evaluate_parts(operand, parts)),
            Expression::Binary(operator, operands) => {
                let [left, right] = operands.each_ref().map(|operand| self.evaluate_parts(operand, parts));
                self.operate(*operator, left, right)
            }
            Expression::Interval(interval, operands) => {
                let [value, low, high] = operands.each_ref().map(|operand| self.evaluate_parts(operand, parts));
                interval.holds(value, [low, high]).into()
            }
            part => {
                let value = self.evaluate(part);
                parts.push(value);
                value
            }
        }
    }
}
