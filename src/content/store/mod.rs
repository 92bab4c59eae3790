//! Whatever holds files: the disk, an archive, or memory, where the bundled ones are.

mod archive;
mod disk;
mod memory;
mod seven_zip;
mod zip;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fmt::Debug;
use std::io;
use std::ops::Bound;
use std::panic::RefUnwindSafe;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

pub use self::archive::{ARCHIVES, Archive};
pub use self::disk::{Disk, open_regular};
pub use self::memory::Memory;
use crate::format::limit::SizeLimit;

/// A store knows each path by its exact spelling. [`super::place::Place`] finds what a name means.
pub trait Store: Debug + Send + Sync + RefUnwindSafe {
    /// What a folder holds, in any order and perhaps with repeats.
    fn names(&self, folder: &Path) -> io::Result<Vec<OsString>>;

    /// When what a folder holds last changed, if it can.
    fn changed(&self, _folder: &Path) -> Option<SystemTime> {
        None
    }

    fn is_folder(&self, path: &Path) -> bool;

    fn has(&self, path: &Path) -> bool;

    /// A file past the limit is refused by its size, unread.
    fn read(&self, path: &Path, limit: SizeLimit) -> io::Result<Cow<'static, [u8]>>;

    /// What messages put before each path.
    fn prefix(&self) -> &Path;

    /// The file on disk that holds this one.
    fn disk_path<'a>(&'a self, path: &'a Path) -> Option<&'a Path>;

    /// Whether its paths are the disk's, so that they may start anywhere and lead through links.
    fn is_disk(&self) -> bool {
        false
    }
}

/// The names in a folder, from a list of files that need not have the folders themselves.
fn names_among<'a, T>(files: &'a BTreeMap<PathBuf, T>, folder: &'a Path) -> impl Iterator<Item = OsString> {
    let later = files.range::<Path, _>((Bound::Excluded(folder), Bound::Unbounded));
    later.map_while(move |(path, _)| path.strip_prefix(folder).ok()?.iter().next().map(Into::into))
}
