//! An archive of content. It is read where it lies, and never unpacked to disk.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fmt::Debug;
use std::io::{self, Read, Seek};
use std::panic::RefUnwindSafe;
use std::path::{Component, Path, PathBuf};

use super::disk::{open_regular, read_up_to};
use super::{Store, names_among, seven_zip, zip};
use crate::content::name;
use crate::format::limit::SizeLimit;

/// A .rar counts, so that it is refused with advice and not passed over.
pub const ARCHIVES: [&str; 3] = ["zip", "7z", "rar"];

/// The most that a zip holds without the Zip64 extension. A character has tens of files, and a whole game thousands.
const MAX_ENTRIES: u64 = 65_535;
/// Both stop zip bombs, which unpack to a thousand times their size. Anything larger can be unpacked by hand.
const MAX_ENTRY: SizeLimit = SizeLimit { bytes: 1000 << 20, of: "a file in a zip" };
const MAX_UNPACKED: SizeLimit = SizeLimit { bytes: 4 << 30, of: "a zip once it is unpacked" };

#[derive(Debug)]
pub struct Archive {
    path: PathBuf,
    /// The index and the size of each entry, by its path.
    entries: BTreeMap<PathBuf, (usize, u64)>,
    packing: Box<dyn Packing>,
}

/// One format of archive.
pub trait Packing: Debug + Send + Sync + RefUnwindSafe {
    /// Each entry's decoded name, and the size that it claims.
    fn entries(&self) -> Vec<(String, u64)>;

    fn unpack(&self, index: usize) -> io::Result<Vec<u8>>;
}

impl Archive {
    /// Its first bytes tell the format, since sites rename what they host.
    pub fn open(path: &Path) -> io::Result<Self> {
        let (mut file, size) = open_regular(path)?;
        let signature = read_up_to(&mut file, 4, 4)?;
        file.rewind()?;
        let packing: Box<dyn Packing> = match &signature[..] {
            b"Rar!" => return Err(io::Error::other("a RAR archive cannot be read: it must be unpacked first")),
            [b'7', b'z', ..] => Box::new(seven_zip::SevenZip::open(file)?),
            _ => Box::new(zip::Zip::open(file, size)?),
        };
        let listed = packing.entries();
        check_count(listed.len() as u64)?;
        MAX_UNPACKED.check(listed.iter().fold(0, |sum, entry| entry.1.saturating_add(sum)))?;
        let entries =
            listed.iter().enumerate().map(|(index, (name, size))| (name::parts(name).collect(), (index, *size)));
        let is_inside = |path: &PathBuf| path.components().all(|part| matches!(part, Component::Normal(_)));
        Ok(Self { path: path.to_owned(), entries: entries.filter(|(path, _)| is_inside(path)).collect(), packing })
    }
}

impl Store for Archive {
    fn names(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        Ok(names_among(&self.entries, folder).collect())
    }

    fn is_folder(&self, path: &Path) -> bool {
        names_among(&self.entries, path).next().is_some()
    }

    fn has(&self, path: &Path) -> bool {
        self.entries.contains_key(path) || self.is_folder(path)
    }

    fn read(&self, path: &Path, limit: SizeLimit) -> io::Result<Cow<'static, [u8]>> {
        let &(index, size) = self.entries.get(path).ok_or(io::ErrorKind::NotFound)?;
        limit.check(size).and(MAX_ENTRY.check(size))?;
        self.packing.unpack(index).map(Cow::Owned)
    }

    fn prefix(&self) -> &Path {
        &self.path
    }

    fn disk_path<'a>(&'a self, _: &'a Path) -> Option<&'a Path> {
        Some(&self.path)
    }
}

pub fn check_count(count: u64) -> io::Result<()> {
    match count {
        ..=MAX_ENTRIES => Ok(()),
        _ => Err(io::Error::other(format!("holds more than the limit of {MAX_ENTRIES} files for a zip"))),
    }
}

/// For an archive whose list of files, which is at its end, cannot be read.
pub fn cut_short() -> io::Error {
    io::Error::other("the archive is cut short or damaged, as after a download that broke off")
}

/// Only `reserved` bytes are allocated on the entry's word.
pub fn read_entry(entry: impl Read, claimed: u64, reserved: u64) -> io::Result<Vec<u8>> {
    // Reading past the end is what checks the entry's CRC.
    let bytes = read_up_to(entry, claimed + 1, claimed.min(reserved))?;
    if bytes.len() as u64 == claimed { Ok(bytes) } else { Err(io::Error::other("not of the size that the zip says")) }
}
