//! Evaluates controllers' parameters into plain values, with lengths in game units.
//!
//! `Random` and `:=` show the order in which a controller evaluates them, and which it evaluates twice or never. Every
//! controller keeps M.U.G.E.N's order (`controllers/evaluation-order*`).

use crate::fight::actor::animation::Source;
use crate::fight::event::SoundId;
use crate::fight::tick::Tick;
use crate::fight::world::vector::Vector;
use crate::script::controllers::Components;
use crate::script::expression::Expression;
use crate::script::parameter::{Flag, Float, Int, Knockback, Length, Origin, Prefixed, Sound, WholeLength};
use crate::script::value::Value;

pub trait Evaluate {
    type Output;

    fn evaluate(&self, tick: &mut Tick) -> Self::Output;
}

macro_rules! evaluate {
    ($($name:ty => $output:ty: |$value:ident, $tick:pat_param| $conversion:expr;)*) => {$(
        impl Evaluate for $name {
            type Output = $output;

            #[inline(always)]
            fn evaluate(&self, tick: &mut Tick) -> $output {
                let ($value, $tick) = (tick.evaluate(&self.0), tick);
                $conversion
            }
        }
    )*};
}

evaluate! {
    Int => i32: |value, tick| tick.whole(value);
    Float => f32: |value, _| value.float();
    Flag => bool: |value, _| value.int() != 0;
    Length => f64: |value, tick| f64::from(value.float()) * tick.unit();
    WholeLength => f64: |value, tick| f64::from(tick.whole(value)) * tick.unit();
}

impl Evaluate for Knockback {
    type Output = f64;

    fn evaluate(&self, tick: &mut Tick) -> f64 {
        self.speed.evaluate(tick)
    }
}

impl Evaluate for Expression {
    type Output = Value;

    #[inline(always)]
    fn evaluate(&self, tick: &mut Tick) -> Value {
        tick.evaluate(self)
    }
}

impl<T: Evaluate> Evaluate for Option<T> {
    type Output = Option<T::Output>;

    #[inline(always)]
    fn evaluate(&self, tick: &mut Tick) -> Self::Output {
        Some(self.as_ref()?.evaluate(tick))
    }
}

impl<T: Evaluate, const N: usize> Evaluate for [T; N] {
    type Output = [T::Output; N];

    #[inline(always)]
    fn evaluate(&self, tick: &mut Tick) -> Self::Output {
        std::array::from_fn(|index| self[index].evaluate(tick))
    }
}

impl Evaluate for Components {
    type Output = [Option<f64>; 2];

    fn evaluate(&self, tick: &mut Tick) -> Self::Output {
        [self.x.evaluate(tick), self.y.evaluate(tick)]
    }
}

impl Tick<'_> {
    #[inline(always)]
    pub fn get<T: Evaluate>(&mut self, parameter: &T) -> T::Output {
        parameter.evaluate(self)
    }

    /// For a value that we need and that M.U.G.E.N never evaluates: its `Random` and `:=` leave no trace.
    pub fn peek<T: Evaluate>(&mut self, parameter: &T) -> T::Output {
        let before = (self.world.random, self.actor().variables);
        let value = self.get(parameter);
        (self.world.random, self.actor_mut().variables) = before;
        value
    }

    /// Evaluates x and applies it, and then y (`crowd-rules/x-is-applied-before-y-is-evaluated`).
    pub fn each_axis(&mut self, components: &Components, mut apply: impl FnMut(&mut Self, [Option<f64>; 2])) {
        if let Some(x) = self.get(&components.x) {
            apply(self, [Some(x), None]);
        }
        if let Some(y) = self.get(&components.y) {
            apply(self, [None, Some(y)]);
        }
    }

    pub fn vector<T: Evaluate<Output = f64>>(&mut self, parameter: &[T; 2]) -> Vector {
        self.get(parameter).into()
    }

    /// An action's file and number. `unprefixed` says whose it is without an S or an F.
    pub fn action(&mut self, parameter: &Prefixed, unprefixed: Origin) -> (Source, i32) {
        let source = match parameter.origin.unwrap_or(unprefixed) {
            Origin::Own => Source::Entrant(self.actor().entrant),
            Origin::Common => Source::Common,
        };
        (source, self.get(&parameter.number))
    }

    /// Nothing for a negative group.
    pub fn sound(&mut self, (group, number): &Sound, unprefixed: Origin) -> Option<SoundId> {
        let (origin, entrant) = (group.origin.unwrap_or(unprefixed), self.actor().entrant);
        let (group, number) = (self.get(&group.number), self.get(number).unwrap_or(0));
        (group >= 0).then_some(SoundId { origin, entrant, group, number })
    }
}
