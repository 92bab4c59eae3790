//! What is certain about a state's triggers, tick by tick, from its `Time` and its action alone.

use crate::format::air::Action;
use crate::script::character::Character;
use crate::script::controllers::ControllerType::{ChangeAnim, ChangeAnim2, ChangeState, DestroySelf, SelfState};
use crate::script::expression::{Clock, Expression, TimeTest};
use crate::script::state::{Controller, State, TriggerLine};
use crate::script::trigger::{Function, Query};
use crate::script::value::{Binary, Value};

/// A state with a longer action is not followed.
const LONGEST_ACTION: i32 = 400;
/// Nor one whose lines times its ticks are more than this.
const MOST_WORK: usize = 200_000;

/// The value of an expression, if `known` and the operators settle it.
pub fn settle(expression: &Expression, known: &impl Fn(&Expression) -> Option<Value>) -> Option<Value> {
    match expression {
        Expression::Number(value) => Some(*value),
        Expression::Unary(operator, operand) => Some(operator.apply(settle(operand, known)?)),
        Expression::Binary(operator, parts) => {
            let values = parts.each_ref().map(|part| settle(part, known));
            let has = |truth| values.iter().flatten().any(|value| value.is_true() == truth);
            match operator {
                Binary::And if has(false) => Some(false.into()),
                Binary::Or if has(true) => Some(true.into()),
                _ => values[0]
                    .zip(values[1])
                    .map(|(left, right)| operator.apply(left, right))
                    .or_else(|| known(expression)),
            }
        }
        Expression::Interval(interval, parts) => {
            let value = settle(&parts[0], known)?;
            Some(interval.holds(value, [settle(&parts[1], known)?, settle(&parts[2], known)?]).into())
        }
        _ => known(expression),
    }
}

pub fn is_exit(controller: &Controller) -> bool {
    matches!(controller.kind, ChangeState | SelfState | DestroySelf)
}

/// One tick of a state.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    action: &'a Action,
    /// Nothing stands for every tick after those that are listed.
    time: Option<i32>,
    /// Into the action.
    pub played: Option<i32>,
}

impl Moment<'_> {
    /// `AnimElemTime`, or bottom if there is no such element.
    fn since(&self, element: &Expression) -> Option<Value> {
        let index = usize::try_from(element.constant()?.int()).ok().and_then(|number| number.checked_sub(1));
        match index.and_then(|index| self.action.elements.get(index)) {
            Some(element) => Some((self.played? - element.start).into()),
            None => Some(Value::Bottom),
        }
    }

    fn know(&self, trigger: &Expression) -> Option<Value> {
        match trigger {
            Expression::Query(Query::Time | Query::StateTime) => self.time.map(Value::Int),
            Expression::Query(Query::AnimTime) => Some((self.played? - self.action.total).into()),
            // An action that never ends has an `AnimTime` that only counts up from 1.
            Expression::Binary(Binary::Compare(comparison), parts)
                if self.played.is_none() && parts[0] == Expression::Query(Query::AnimTime) =>
            {
                Some(comparison.holds(Value::Int(1), parts[1].constant().filter(|other| other.int() <= 0)?).into())
            }
            Expression::Function(Function::AnimElemTime, element) => self.since(element),
            Expression::Timed(timed) if timed.clock == Clock::AnimElem => {
                match (self.since(&timed.argument)?, &timed.test) {
                    (Value::Bottom, _) => Some(Value::Bottom),
                    (since, TimeTest::Compare(comparison, other)) => {
                        Some((comparison.holds(since, other.constant()?) == timed.wanted).into())
                    }
                    (_, TimeTest::Interval(..)) => None,
                }
            }
            _ => None,
        }
    }

    pub fn value(&self, expression: &Expression) -> Option<Value> {
        settle(expression, &|trigger| self.know(trigger))
    }

    pub fn may_fire(&self, controller: &Controller) -> bool {
        controller.is_triggered(|line: &TriggerLine| self.value(&line.expression).is_none_or(Value::is_true))
    }

    pub fn must_fire(&self, controller: &Controller) -> bool {
        controller.is_triggered(|line: &TriggerLine| self.value(&line.expression).is_some_and(Value::is_true))
    }
}

/// The ticks of a state that plays one known action.
pub struct Course<'a> {
    pub action: &'a Action,
    pub moments: Vec<Moment<'a>>,
    /// The position of the controller that is sure to leave on the last of them.
    pub exit: Option<usize>,
}

impl<'a> Course<'a> {
    pub fn of(character: &'a Character, state: &State) -> Option<Self> {
        let action = character.animations.get(state.header.anim.as_ref()?.constant()?)?;
        let (last, others) = action.elements.split_last()?;
        let changes_action = state.controllers.iter().any(|own| matches!(own.kind, ChangeAnim | ChangeAnim2));
        let is_plain = others.iter().all(|element| element.duration >= 0) && last.duration >= -1 && action.total != 0;
        let (length, lines) = (
            action.length().unwrap_or(last.start),
            state.controllers.iter().flat_map(Controller::trigger_lines).count(),
        );
        if state.number < 0
            || changes_action
            || !is_plain
            || !(0..=LONGEST_ACTION).contains(&length)
            || lines * length as usize > MOST_WORK
        {
            return None;
        }
        let mut course = Self { action, moments: Vec::new(), exit: None };
        for time in 0..=length {
            let moment = Moment { action, time: Some(time), played: Some(time) };
            course.moments.push(moment);
            course.exit =
                state.controllers.iter().position(|own| is_exit(own) && own.persistent == 1 && moment.must_fire(own));
            if course.exit.is_some() {
                return Some(course);
            }
        }
        match action.length() {
            Some(length) => course.moments.extend((action.restart()..=length).map(|played| Moment {
                action,
                time: None,
                played: Some(played),
            })),
            None => course.moments.push(Moment { action, time: None, played: None }),
        }
        Some(course)
    }

    /// The first tick on which the controller at this position may fire.
    pub fn first_chance(&self, controller: &Controller, position: usize) -> Option<usize> {
        // A hit pause skips the way out, and runs what ignores it.
        let is_cut_off = self.exit.is_some_and(|exit| exit < position) && !controller.ignore_hit_pause;
        self.moments[..self.moments.len() - usize::from(is_cut_off)]
            .iter()
            .position(|moment| moment.may_fire(controller))
    }
}
