//! Reads files without trusting them to end.

use std::fmt;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

/// Sprite files reach hundreds of MiB.
pub const MAX_FILE: SizeLimit = SizeLimit { bytes: 2 << 30, of: "a file" };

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

/// Gives the size too. Opening a pipe or a device could block for ever.
pub fn open_regular(path: &Path) -> io::Result<(File, u64)> {
    let metadata = fs::metadata(path)?;
    if metadata.is_file() {
        Ok((File::open(path)?, metadata.len()))
    } else {
        Err(io::Error::other("not a regular file"))
    }
}

/// Reads no more than `size`, since some files of `/proc` seem regular and empty, and never end. Only `reserved` bytes
/// are allocated before they have been read.
pub fn read_up_to(source: impl Read, size: u64, reserved: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let reserved = bytes.try_reserve_exact(reserved.try_into().unwrap_or(usize::MAX));
    match reserved.map_err(io::Error::from).and_then(|()| source.take(size).read_to_end(&mut bytes)) {
        Err(error) if error.kind() == io::ErrorKind::OutOfMemory => {
            Err(io::Error::other(format!("there is not enough memory for its {} MiB", size >> 20)))
        }
        read => read.map(|_| bytes),
    }
}
