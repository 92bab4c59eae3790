//! A zip of content. It is read where it lies, and never unpacked to disk.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use zip::ZipArchive;

use super::disk::{open_regular, read_up_to};
use super::{Store, names_among};
use crate::content::name;
use crate::format::encoding;
use crate::format::limit::SizeLimit;

/// The most that a zip holds without the Zip64 extension. A character has tens of files, and a whole game thousands.
const MAX_ENTRIES: u64 = 65_535;
/// Both stop zip bombs, which unpack to a thousand times their size. Anything larger can be unpacked by hand.
const MAX_ENTRY: SizeLimit = SizeLimit { bytes: 1000 << 20, of: "a file in a zip" };
const MAX_UNPACKED: SizeLimit = SizeLimit { bytes: 4 << 30, of: "a zip once it is unpacked" };

#[derive(Debug)]
pub struct Zip {
    path: PathBuf,
    size: u64,
    /// The index of each entry, by its decoded path.
    entries: BTreeMap<PathBuf, usize>,
    archive: Mutex<ZipArchive<File>>,
}

impl Zip {
    pub fn open(path: &Path) -> io::Result<Self> {
        let (mut file, size) = open_regular(path)?;
        check_count(claimed_count(&mut file, size)?)?;
        let archive = ZipArchive::new(file)?;
        check_count(archive.len() as u64)?;
        let sizes = (0..archive.len()).map(|index| archive.by_index_data(index).map_or(0, |entry| entry.size()));
        MAX_UNPACKED.check(sizes.fold(0, u64::saturating_add))?;

        let usual = encoding::of_names(&archive.file_names_raw().collect::<Vec<_>>().join(&b'\n'));
        let paths = archive.file_names_raw().map(|raw| name::parts(&encoding::decode(raw, usual)).collect::<PathBuf>());
        let is_inside = |path: &PathBuf| path.components().all(|part| matches!(part, std::path::Component::Normal(_)));
        let entries = paths.zip(0..).filter(|(path, _)| is_inside(path)).collect();
        Ok(Self { path: path.to_owned(), size, entries, archive: Mutex::new(archive) })
    }
}

impl Store for Zip {
    fn names(&self, folder: &Path) -> Vec<OsString> {
        names_among(&self.entries, folder).collect()
    }

    fn is_folder(&self, path: &Path) -> bool {
        names_among(&self.entries, path).next().is_some()
    }

    fn has(&self, path: &Path) -> bool {
        self.entries.contains_key(path)
    }

    fn read(&self, path: &Path, limit: SizeLimit) -> io::Result<Cow<'static, [u8]>> {
        let index = *self.entries.get(path).ok_or(io::ErrorKind::NotFound)?;
        let mut archive = self.archive.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = archive.by_index(index)?;
        let claimed = entry.size();
        limit.check(claimed).and(MAX_ENTRY.check(claimed))?;
        // Reading past the end is what checks the entry's CRC.
        let bytes = read_up_to(entry, claimed + 1, claimed.min(self.size))?;
        if bytes.len() as u64 == claimed {
            Ok(bytes.into())
        } else {
            Err(io::Error::other("not of the size that the zip says"))
        }
    }

    fn prefix(&self) -> &Path {
        &self.path
    }

    fn disk_path<'a>(&'a self, _: &'a Path) -> Option<&'a Path> {
        Some(&self.path)
    }
}

fn check_count(count: u64) -> io::Result<()> {
    match count {
        ..=MAX_ENTRIES => Ok(()),
        _ => Err(io::Error::other(format!("holds more than the limit of {MAX_ENTRIES} files for a zip"))),
    }
}

/// The count in the Zip64 end record, or 0. The zip crate would allocate for it before we could ask.
fn claimed_count(file: &mut File, size: u64) -> io::Result<u64> {
    const SIGNATURE: &[u8] = b"PK\x06\x06";
    const COUNT_OFFSET: usize = 32;
    /// The end records, and the longest comment.
    const TAIL_BYTES: u64 = 98 + 65_535;

    let mut tail = Vec::new();
    file.seek(SeekFrom::Start(size.saturating_sub(TAIL_BYTES)))?;
    file.take(TAIL_BYTES).read_to_end(&mut tail)?;
    // The locator that follows the record tells it from the same bytes in packed data.
    let record = tail.windows(60).rfind(|record| record.starts_with(SIGNATURE) && record.ends_with(b"PK\x06\x07"));
    Ok(record.and_then(|record| record[COUNT_OFFSET..].first_chunk()).map_or(0, |count| u64::from_le_bytes(*count)))
}
