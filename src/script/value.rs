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

/// Each has a bit for whether it holds for a lesser, an equal and a greater number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Comparison {
    Less = 0b001,
    Equal = 0b010,
    LessOrEqual = 0b011,
    Greater = 0b100,
    NotEqual = 0b101,
    GreaterOrEqual = 0b110,
}

impl Comparison {
    #[inline(always)]
    pub fn holds(self, left: Value, right: Value) -> bool {
        let order = match (left, right) {
            (Int(left), Int(right)) => Some(left.cmp(&right)),
            _ => left.compare(right),
        };
        match order {
            Some(order) => self as u8 >> (order as i8 + 1) & 1 != 0,
            None => matches!(self, Self::NotEqual | Self::GreaterOrEqual | Self::LessOrEqual),
        }
    }

    /// What says the same with the two sides swapped.
    pub fn reversed(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::LessOrEqual => Self::GreaterOrEqual,
            Self::Greater => Self::Less,
            Self::GreaterOrEqual => Self::LessOrEqual,
            Self::Equal | Self::NotEqual => self,
        }
    }
}

/// With a tag of its own, it takes one jump to tell which.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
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
        match (left, right) {
            (Int(left), Int(right)) => self.on_integers(left, right),
            _ => self.on_others(left, right),
        }
    }

    #[inline(always)]
    fn on_integers(self, left: i32, right: i32) -> Value {
        Int(match self {
            Self::Or => (left != 0 || right != 0).into(),
            Self::ExclusiveOr => ((left != 0) != (right != 0)).into(),
            Self::And => (left != 0 && right != 0).into(),
            Self::BitOr => left | right,
            Self::BitExclusiveOr => left ^ right,
            Self::BitAnd => left & right,
            Self::Compare(comparison) => comparison.holds(Int(left), Int(right)).into(),
            Self::Add => left.wrapping_add(right),
            Self::Subtract => left.wrapping_sub(right),
            Self::Multiply => left.wrapping_mul(right),
            Self::Divide | Self::Remainder if right == 0 => return Bottom,
            Self::Divide => left.wrapping_div(right),
            Self::Remainder => left.wrapping_rem(right),
            Self::Power if right >= 0 => left.saturating_pow(right as u32),
            Self::Power => return power(left as f32, right as f32),
        })
    }

    /// One real makes both reals.
    #[inline(always)]
    fn on_others(self, left: Value, right: Value) -> Value {
        let (left, right) = match (left, right) {
            (Float(left), Float(right)) => (left, right),
            (Float(left), Int(right)) => (left, right as f32),
            (Int(left), Float(right)) => (left as f32, right),
            _ => return self.with_bottom(left, right),
        };
        match self {
            Self::Or => (left != 0.0 || right != 0.0).into(),
            Self::ExclusiveOr => ((left != 0.0) != (right != 0.0)).into(),
            Self::And => (left != 0.0 && right != 0.0).into(),
            Self::BitOr | Self::BitExclusiveOr | Self::BitAnd | Self::Remainder => Bottom,
            Self::Compare(comparison) => comparison.holds(Float(left), Float(right)).into(),
            Self::Add => Float(left + right),
            Self::Subtract => Float(left - right),
            Self::Multiply => Float(left * right),
            Self::Divide if right == 0.0 => Bottom,
            Self::Divide => Float(left / right),
            Self::Power => power(left, right),
        }
    }

    #[cold]
    #[inline(never)]
    fn with_bottom(self, left: Value, right: Value) -> Value {
        self.apply(left.known().unwrap_or(Int(0)), right.known().unwrap_or(Int(0)))
    }
}

#[inline(never)]
fn power(base: f32, exponent: f32) -> Value {
    Value::real_or_bottom(libm::pow(base.into(), exponent.into()) as f32)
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
