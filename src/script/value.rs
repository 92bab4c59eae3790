//! M.U.G.E.N's numbers and what its operators do with them.

use std::cmp::Ordering;
use std::fmt;

use super::trigger::Math;

/// The result of an expression.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    Int(i32),
    Float(f32),
    /// No answer, as after a division by zero. Despite the manual it does not spread: operators read it as 0, and
    /// only `Cond`, intervals and functions can tell (`expressions/division-by-zero`).
    Bottom,
}

use Value::{Bottom, Float, Int};

impl Value {
    /// Nothing for bottom.
    pub fn known(self) -> Option<Self> {
        (!matches!(self, Bottom)).then_some(self)
    }

    pub fn is_true(self) -> bool {
        match self {
            Int(value) => value != 0,
            Float(value) => value != 0.0,
            Bottom => false,
        }
    }

    /// Truncated toward zero. Like x86, gives the lowest integer for a real that does not fit (`expressions/power`).
    pub fn int(self) -> i32 {
        match self {
            Int(value) => value,
            Float(value) if value < i32::MAX as f32 => value as i32,
            Float(_) => i32::MIN,
            Bottom => 0,
        }
    }

    pub fn float(self) -> f32 {
        match self {
            Int(value) => value as f32,
            Float(value) => value,
            Bottom => 0.0,
        }
    }

    fn compare(self, other: Self) -> Option<Ordering> {
        match (self, other) {
            (Float(_), _) | (_, Float(_)) => self.float().partial_cmp(&other.float()),
            _ => Some(self.int().cmp(&other.int())),
        }
    }

    #[inline(always)]
    fn arithmetic(self, other: Self, ints: impl Fn(i32, i32) -> i32, floats: impl Fn(f32, f32) -> f32) -> Self {
        match (self, other) {
            (Float(_), _) | (_, Float(_)) => Float(floats(self.float(), other.float())),
            _ => Int(ints(self.int(), other.int())),
        }
    }

    fn real_or_bottom(value: f32) -> Self {
        if value.is_nan() { Bottom } else { Float(value) }
    }
}

impl From<i32> for Value {
    fn from(value: i32) -> Self {
        Int(value)
    }
}

impl From<f32> for Value {
    fn from(value: f32) -> Self {
        Float(value)
    }
}

impl From<f64> for Value {
    fn from(value: f64) -> Self {
        Float(value as f32)
    }
}

impl From<bool> for Value {
    fn from(value: bool) -> Self {
        Int(value.into())
    }
}

impl From<usize> for Value {
    fn from(count: usize) -> Self {
        Int(count as i32)
    }
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Bottom, Into::into)
    }
}

impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Int(value) => write!(formatter, "{value}"),
            Float(value) => write!(formatter, "{value:?}"),
            Bottom => formatter.write_str("bottom"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    Negate,
    Not,
    Complement,
}

impl Unary {
    pub const SYMBOLS: [(&str, Self); 3] = [("-", Self::Negate), ("!", Self::Not), ("~", Self::Complement)];

    pub fn apply(self, value: Value) -> Value {
        match (self, value) {
            (Self::Negate, Float(value)) => Float(-value),
            (Self::Negate, _) => Int(value.int().wrapping_neg()),
            (Self::Not, _) => (!value.is_true()).into(),
            (Self::Complement, Float(_)) => Bottom,
            (Self::Complement, _) => Int(!value.int()),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

impl Comparison {
    #[inline(always)]
    pub fn holds(self, left: Value, right: Value) -> bool {
        match (left, right) {
            (Int(left), Int(right)) => self.relates(left, right),
            _ => left
                .compare(right)
                .map_or(matches!(self, Self::NotEqual | Self::GreaterOrEqual | Self::LessOrEqual), |order| {
                    self.relates(order, Ordering::Equal)
                }),
        }
    }

    #[inline(always)]
    fn relates<T: Ord>(self, left: T, right: T) -> bool {
        match self {
            Self::Equal => left == right,
            Self::NotEqual => left != right,
            Self::Less => left < right,
            Self::LessOrEqual => left <= right,
            Self::Greater => left > right,
            Self::GreaterOrEqual => left >= right,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binary {
    Or,
    ExclusiveOr,
    And,
    BitOr,
    BitExclusiveOr,
    BitAnd,
    Compare(Comparison),
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
}

impl Binary {
    /// Where `:=` stands among the precedences of `SYMBOLS`.
    pub const ASSIGNMENT: u8 = 6;
    /// The precedence of `=` and `!=`, which intervals share.
    pub const EQUALITY: u8 = 7;
    /// Each operator's spelling and precedence; higher binds tighter.
    pub const SYMBOLS: [(&str, Self, u8); 18] = [
        ("=", Self::Compare(Comparison::Equal), Self::EQUALITY),
        ("!=", Self::Compare(Comparison::NotEqual), Self::EQUALITY),
        ("||", Self::Or, 0),
        ("^^", Self::ExclusiveOr, 1),
        ("&&", Self::And, 2),
        ("|", Self::BitOr, 3),
        ("^", Self::BitExclusiveOr, 4),
        ("&", Self::BitAnd, 5),
        ("<", Self::Compare(Comparison::Less), 8),
        ("<=", Self::Compare(Comparison::LessOrEqual), 8),
        (">", Self::Compare(Comparison::Greater), 8),
        (">=", Self::Compare(Comparison::GreaterOrEqual), 8),
        ("+", Self::Add, 9),
        ("-", Self::Subtract, 9),
        ("*", Self::Multiply, 10),
        ("/", Self::Divide, 10),
        ("%", Self::Remainder, 10),
        ("**", Self::Power, 11),
    ];

    #[inline(always)]
    pub fn apply(self, left: Value, right: Value) -> Value {
        let whole = |operation: fn(i32, i32) -> i32| match (left, right) {
            (Float(_), _) | (_, Float(_)) => Bottom,
            _ => Int(operation(left.int(), right.int())),
        };
        match self {
            Self::Or => (left.is_true() || right.is_true()).into(),
            Self::ExclusiveOr => (left.is_true() != right.is_true()).into(),
            Self::And => (left.is_true() && right.is_true()).into(),
            Self::BitOr => whole(|left, right| left | right),
            Self::BitExclusiveOr => whole(|left, right| left ^ right),
            Self::BitAnd => whole(|left, right| left & right),
            Self::Compare(comparison) => comparison.holds(left, right).into(),
            Self::Add => left.arithmetic(right, i32::wrapping_add, |left, right| left + right),
            Self::Subtract => left.arithmetic(right, i32::wrapping_sub, |left, right| left - right),
            Self::Multiply => left.arithmetic(right, i32::wrapping_mul, |left, right| left * right),
            Self::Divide | Self::Remainder if !right.is_true() => Bottom,
            Self::Divide => left.arithmetic(right, i32::wrapping_div, |left, right| left / right),
            Self::Remainder => whole(i32::wrapping_rem),
            Self::Power => power(left, right),
        }
    }
}

#[inline(never)]
fn power(base: Value, exponent: Value) -> Value {
    match (base, exponent) {
        (Int(_) | Bottom, Int(0..) | Bottom) => Int(base.int().saturating_pow(exponent.int() as u32)),
        _ => Value::real_or_bottom(libm::pow(base.float().into(), exponent.float().into()) as f32),
    }
}

pub fn logarithm(base: Value, value: Value) -> Value {
    let [base, value] = [base, value].map(|number| f64::from(number.float()));
    (base > 0.0 && base != 1.0 && value > 0.0).then(|| (libm::log(value) / libm::log(base)) as f32).into()
}

impl Math {
    #[inline(never)]
    pub fn apply(self, value: Value) -> Value {
        let real = |function: fn(f64) -> f64| Value::real_or_bottom(function(value.float().into()) as f32);
        match (self, value) {
            (_, Bottom) => Bottom,
            (Self::Abs, Int(value)) => Int(value.wrapping_abs()),
            (Self::Abs, Float(value)) => Float(value.abs()),
            (Self::Ceil | Self::Floor, Int(_)) => value,
            (Self::Ceil, Float(value)) => Int(libm::ceilf(value) as i32),
            (Self::Floor, Float(value)) => Int(libm::floorf(value) as i32),
            (Self::Acos, _) => real(libm::acos),
            (Self::Asin, _) => real(libm::asin),
            (Self::Atan, _) => real(libm::atan),
            (Self::Cos, _) => real(libm::cos),
            (Self::Sin, _) => real(libm::sin),
            (Self::Tan, _) => real(libm::tan),
            (Self::Exp, _) => real(libm::exp),
            (Self::Ln, _) if value.float() > 0.0 => real(libm::log),
            (Self::Ln, _) => Bottom,
        }
    }
}
