//! How much may be read, and how much may be decoded from it.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::{fmt, io};

#[derive(Clone, Copy, Debug)]
pub struct SizeLimit {
    pub bytes: u64,
    /// What it is the limit of, such as `a text file`.
    pub of: &'static str,
}

impl SizeLimit {
    pub fn check(self, size: u64) -> io::Result<()> {
        if size > self.bytes { Err(io::Error::other(format!("larger than {self}"))) } else { Ok(()) }
    }
}

impl fmt::Display for SizeLimit {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.bytes {
            bytes if bytes.is_multiple_of(1 << 30) => write!(formatter, "the limit of {} GiB", bytes >> 30),
            bytes => write!(formatter, "the limit of {} MiB", bytes >> 20),
        }?;
        write!(formatter, " for {}", self.of)
    }
}

/// What each byte of a file adds to its allowance, so that large real files fit.
const EXPANSION: usize = 64;

/// How much may be decoded from one file. A few bytes can unpack to many, and any number of headers can point at the
/// same bytes, so a limit on each sprite or sound alone would bound neither memory nor time. The default allows nothing.
#[derive(Debug, Default)]
pub struct Allowance {
    total: usize,
    left: AtomicUsize,
}

impl Allowance {
    /// `least` is what even the smallest file may decode to, in bytes.
    pub fn new(least: usize, file: &[u8]) -> Self {
        let total = file.len().saturating_mul(EXPANSION).saturating_add(least);
        Self { total, left: total.into() }
    }

    /// Takes these bytes, or nothing if there are not so many left.
    pub fn spend(&self, bytes: usize) -> Result<(), String> {
        let spent = self.left.try_update(Ordering::Relaxed, Ordering::Relaxed, |left| left.checked_sub(bytes));
        spent.map(drop).map_err(|_| format!("a file of this size may decode to {} MiB at most", self.total >> 20))
    }
}
