//! Numbers in settings, read as C's `atof` reads them: as far as they make sense, and 0 if they never do.

use nom::number::complete::recognize_float;

/// The number that `text` starts with, if any.
pub fn leading(text: &[u8]) -> Option<f64> {
    let text = text.trim_ascii_start();
    if let Some(number) = plain(text) {
        // With its sign, which a zero has too.
        return Some(f64::from(number.abs()) * if text[0] == b'-' { -1.0 } else { 1.0 });
    }
    // An `e` that starts no exponent fails the whole parse, so try again without it.
    let mantissa = text.split(|byte| byte.eq_ignore_ascii_case(&b'e')).next()?;
    let (_, digits) = recognize_float::<_, ()>(text).or_else(|_| recognize_float::<_, ()>(mantissa)).ok()?;
    str::from_utf8(digits).ok()?.parse().ok()
}

/// Nearly all are a few digits and no more.
#[inline]
fn plain(text: &[u8]) -> Option<i32> {
    let digits = Some(text.strip_prefix(b"-").unwrap_or(text)).filter(|digits| (1..10).contains(&digits.len()))?;
    let number = digits.iter().try_fold(0, |sum, digit| Some(sum * 10 + char::from(*digit).to_digit(10)? as i32))?;
    Some(if digits.len() < text.len() { -number } else { number })
}

/// A type that a setting can be read as. Reals are truncated to integers, and large values are clamped.
pub trait Number: Copy {
    fn from_real(value: f64) -> Self;

    fn read(text: &[u8]) -> Self {
        Self::from_real(leading(text).unwrap_or(0.0))
    }
}

impl Number for i32 {
    fn from_real(value: f64) -> Self {
        value as i32
    }

    /// As `atoi` does, which knows no exponent.
    fn read(text: &[u8]) -> Self {
        let mantissa = || text.split(|byte| byte.eq_ignore_ascii_case(&b'e')).next();
        plain(text).unwrap_or_else(|| Self::from_real(mantissa().and_then(leading).unwrap_or(0.0)))
    }
}

impl Number for f32 {
    fn from_real(value: f64) -> Self {
        value.clamp(f32::MIN.into(), f32::MAX.into()) as f32
    }
}

/// As M.U.G.E.N reads it: in 32 bits.
impl Number for f64 {
    fn from_real(value: f64) -> Self {
        f32::from_real(value).into()
    }
}

impl Number for bool {
    fn from_real(value: f64) -> Self {
        value as i32 != 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_as_far_as_the_text_is_a_number() {
        assert_eq!(f32::read(b" -.5px"), -0.5);
        assert_eq!(i32::read(b"3.9"), 3);
        assert_eq!(i32::read(b"12else"), 12);
        assert_eq!(i32::read(b"99999999999"), i32::MAX);
        assert_eq!(i32::read(b"- 3"), 0);
    }
}
