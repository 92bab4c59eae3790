//! The values for which a test is true.

use crate::script::value::{Comparison, Value};

/// Those between two ends, and perhaps bottom.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    pub(super) low: f64,
    pub(super) high: f64,
    pub(super) has_bottom: bool,
}

/// The same for integers, which takes one comparison. It is never empty.
#[derive(Clone, Copy, Debug)]
pub struct WholeRange {
    pub(super) low: i32,
    width: u32,
}

impl Range {
    pub(super) const ZERO: Self = Self::only(0);

    pub(super) const fn only(number: i32) -> Self {
        Self { low: number as f64, high: number as f64, has_bottom: number == 0 }
    }

    #[inline]
    pub fn contains(&self, value: Value) -> bool {
        let number = match value {
            Value::Int(number) => f64::from(number),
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
        other.low <= self.low && self.high <= other.high && (other.has_bottom || !self.has_bottom)
    }

    fn is_apart_from(&self, other: &Self) -> bool {
        (self.high < other.low || other.high < self.low) && !(self.has_bottom && other.has_bottom)
    }

    /// The values that compare so with `number`; for `!=`, the values that do not.
    pub(super) fn comparing(comparison: Comparison, number: f64) -> Self {
        let (low, high) = match comparison {
            Comparison::Equal | Comparison::NotEqual => (number, number),
            Comparison::Less => (f64::NEG_INFINITY, number.next_down()),
            Comparison::LessOrEqual => (f64::NEG_INFINITY, number),
            Comparison::Greater => (number.next_up(), f64::INFINITY),
            Comparison::GreaterOrEqual => (number, f64::INFINITY),
        };
        Self { low, high, has_bottom: low <= 0.0 && 0.0 <= high }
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
