//! Zip archives.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::sync::{Mutex, PoisonError};

use zip::ZipArchive;
use zip::result::ZipError;

use super::archive::{Packing, check_count, cut_short, read_entry};
use crate::format::encoding;

#[derive(Debug)]
pub struct Zip {
    size: u64,
    archive: Mutex<ZipArchive<File>>,
}

impl Zip {
    pub fn open(mut file: File, size: u64) -> io::Result<Self> {
        check_count(claimed_count(&mut file, size)?)?;
        match ZipArchive::new(file) {
            Err(ZipError::InvalidArchive(_)) => Err(cut_short()),
            archive => Ok(Self { size, archive: Mutex::new(archive?) }),
        }
    }
}

impl Packing for Zip {
    fn entries(&self) -> Vec<(String, u64)> {
        let archive = self.archive.lock().unwrap_or_else(PoisonError::into_inner);
        // Windows stores a name as UTF-8 only if its own code page lacks a letter.
        let legacy: Vec<_> = archive.file_names_raw().filter(|name| str::from_utf8(name).is_err()).collect();
        let page = encoding::of_names(&legacy.join(&b'\n'));
        let name = |raw| str::from_utf8(raw).map_or_else(|_| encoding::decode(raw, page).into(), String::from);
        let size = |index| archive.by_index_data(index).map_or(0, |entry| entry.size());
        archive.file_names_raw().enumerate().map(|(index, raw)| (name(raw), size(index))).collect()
    }

    fn unpack(&self, index: usize) -> io::Result<Vec<u8>> {
        let mut archive = self.archive.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = archive.by_index(index)?;
        let claimed = entry.size();
        read_entry(entry, claimed, self.size)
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
