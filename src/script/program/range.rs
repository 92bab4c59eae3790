//! The values for which a test is true.

use crate::script::value::{Comparison, Value};

/// Those between two ends, and perhaps bottom and NaN.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    low: f64,
    high: f64,
    pub(super) has_bottom: bool,
    has_nan: bool,
}

/// The same for integers, which takes one comparison. It is never empty.
#[derive(Clone, Copy, Debug)]
pub struct WholeRange {
    pub(super) low: i32,
    width: u32,
}

impl Range {
    pub(super) fn only(number: i32) -> Self {
        Self::comparing(Comparison::Equal, number.into())
    }

    /// The values that compare so with `number`; for `!=`, the values that do not.
    pub(super) fn comparing(comparison: Comparison, number: f64) -> Self {
        let (low, high, has_nan) = match comparison {
            Comparison::Equal | Comparison::NotEqual => (number, number, false),
            Comparison::Less => (f64::NEG_INFINITY, number.next_down(), false),
            Comparison::LessOrEqual => (f64::NEG_INFINITY, number, true),
            Comparison::Greater => (number.next_up(), f64::INFINITY, false),
            Comparison::GreaterOrEqual => (number, f64::INFINITY, true),
        };
        Self { low, high, has_bottom: low <= 0.0 && 0.0 <= high, has_nan }
    }

    pub(super) fn between([low, high]: [f64; 2], closed: [bool; 2]) -> Self {
        let (low, high) =
            (if closed[0] { low } else { low.next_up() }, if closed[1] { high } else { high.next_down() });
        Self { low, high, has_bottom: false, has_nan: closed == [true; 2] }
    }

    pub(super) fn with_bottom(self, has_bottom: bool) -> Self {
        Self { has_bottom, ..self }
    }

    /// Without what an integer never is, so that more follows from it.
    pub(super) fn of_integers(self, may_be_bottom: bool) -> Self {
        Self {
            low: self.low.ceil(),
            high: self.high.floor(),
            has_bottom: self.has_bottom && may_be_bottom,
            has_nan: false,
        }
    }

    #[inline]
    pub fn contains(&self, value: Value) -> bool {
        let number = match value {
            Value::Int(number) => f64::from(number),
            Value::Float(number) if number.is_nan() => return self.has_nan,
            Value::Float(number) => number.into(),
            Value::Bottom => return self.has_bottom,
        };
        self.low <= number && number <= self.high
    }

    /// What a test of `asked` must give, now that one of this has given `outcome` for the same value.
    pub(super) fn implies(&self, outcome: bool, asked: &Self) -> Option<bool> {
        match outcome {
            true if self.is_within(asked) => Some(true),
            true if self.is_apart_from(asked) => Some(false),
            false if asked.is_within(self) => Some(false),
            _ => None,
        }
    }

    fn is_within(&self, other: &Self) -> bool {
        other.low <= self.low
            && self.high <= other.high
            && other.has_bottom >= self.has_bottom
            && other.has_nan >= self.has_nan
    }

    fn is_apart_from(&self, other: &Self) -> bool {
        let shares_an_oddity = self.has_bottom && other.has_bottom || self.has_nan && other.has_nan;
        (self.high < other.low || other.high < self.low) && !shares_an_oddity
    }

    /// Nothing if no integer is in it.
    pub(super) fn whole(&self) -> Option<WholeRange> {
        let (low, high) = (self.low.ceil() as i32, self.high.floor() as i32);
        (low <= high).then_some(WholeRange { low, width: high.abs_diff(low) })
    }
}

impl WholeRange {
    pub(super) const TRUE: Self = Self { low: 1, width: 0 };

    #[inline(always)]
    pub fn contains(self, number: i32) -> bool {
        number.wrapping_sub(self.low) as u32 <= self.width
    }

    pub(super) fn high(self) -> i32 {
        self.low.wrapping_add_unsigned(self.width)
    }
}
