//! 7z archives. Most are solid: to reach a file, all before it must be unpacked.

use std::collections::HashMap;
use std::fs::File;
use std::io;
use std::sync::{Mutex, PoisonError};

use sevenz_rust2::{Archive, BlockDecoder, Error, Password};

use super::archive::{Packing, cut_short, read_entry};

/// For a decoder's dictionary. 7-Zip's strongest setting takes 256 MiB.
const MOST_DECODER_KIB: usize = 512 << 10;
/// The small files that are passed on the way are kept, so that all of a character's text takes one pass.
const LARGEST_KEPT: u64 = 2 << 20;
const MOST_KEPT_BYTES: u64 = 16 << 20;

#[derive(Debug)]
pub struct SevenZip {
    archive: Archive,
    /// With what has been kept, by entry.
    file: Mutex<(File, HashMap<usize, Vec<u8>>)>,
}

impl SevenZip {
    pub fn open(mut file: File) -> io::Result<Self> {
        let archive =
            Archive::read_with_memory_limit(&mut file, &Password::empty(), MOST_DECODER_KIB).map_err(explain)?;
        Ok(Self { archive, file: Mutex::new((file, HashMap::new())) })
    }
}

impl Packing for SevenZip {
    fn entries(&self) -> Vec<(String, u64)> {
        self.archive.files.iter().map(|entry| (entry.name.clone(), entry.size)).collect()
    }

    fn unpack(&self, wanted: usize) -> io::Result<Vec<u8>> {
        let (file, kept) = &mut *self.file.lock().unwrap_or_else(PoisonError::into_inner);
        let map = &self.archive.stream_map;
        let (None, Some(block)) = (kept.get(&wanted), map.file_block_index[wanted]) else {
            return Ok(kept.get(&wanted).cloned().unwrap_or_default());
        };
        let (password, mut found, mut index) = (Password::empty(), Vec::new(), map.block_first_file_index[block]);
        let mut room = MOST_KEPT_BYTES - kept.values().map(|bytes| bytes.len() as u64).sum::<u64>();
        let decoder = BlockDecoder::new_with_memory_limit(1, MOST_DECODER_KIB, block, &self.archive, &password, file);
        let unpacked = decoder.for_each_entries(&mut |entry, bytes| {
            if index == wanted {
                found = read_entry(bytes, entry.size, LARGEST_KEPT)?;
            } else if entry.size <= LARGEST_KEPT.min(room) && !kept.contains_key(&index) {
                kept.insert(index, read_entry(bytes, entry.size, LARGEST_KEPT)?);
                room -= entry.size;
            } else {
                io::copy(bytes, &mut io::sink())?;
            }
            index += 1;
            Ok(index <= wanted || self.archive.files.get(index).is_some_and(|next| next.size <= LARGEST_KEPT.min(room)))
        });
        unpacked.map(|_| found).map_err(explain)
    }
}

fn explain(error: Error) -> io::Error {
    match error {
        Error::PasswordRequired | Error::UnsupportedCompressionMethod(_) | Error::MaxMemLimited { .. } => {
            io::Error::other("the archive has a password or an unusual compression: it must be unpacked first")
        }
        _ => cut_short(),
    }
}
