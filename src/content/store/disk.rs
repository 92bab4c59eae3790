//! The disk, whose files cannot be trusted to end.

use std::borrow::Cow;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::time::SystemTime;

use super::Store;
use crate::format::limit::SizeLimit;

/// The empty path is the current folder.
#[derive(Debug)]
pub struct Disk;

impl Store for Disk {
    fn names(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        Ok(fs::read_dir(Path::new(".").join(folder))?.flatten().map(|entry| entry.file_name()).collect())
    }

    fn changed(&self, folder: &Path) -> Option<SystemTime> {
        Path::new(".").join(folder).metadata().ok()?.modified().ok()
    }

    fn is_folder(&self, path: &Path) -> bool {
        Path::new(".").join(path).is_dir()
    }

    fn has(&self, path: &Path) -> bool {
        path.exists()
    }

    fn read(&self, path: &Path, limit: SizeLimit) -> io::Result<Cow<'static, [u8]>> {
        let (file, size) = open_regular(path)?;
        limit.check(size)?;
        read_up_to(file, size, size).map(Cow::Owned)
    }

    fn prefix(&self) -> &Path {
        Path::new("")
    }

    fn disk_path<'a>(&'a self, path: &'a Path) -> Option<&'a Path> {
        Some(path)
    }

    fn is_disk(&self) -> bool {
        true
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
