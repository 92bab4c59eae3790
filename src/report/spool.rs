//! Pieces of a report that may be too long for memory, and that come in another order than they are printed in.

use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};

use tempfile::SpooledTempFile;

/// A shorter report never touches the disk.
const MOST_IN_MEMORY: usize = 8 << 20;

pub struct Spool<K> {
    file: BufWriter<SpooledTempFile>,
    /// Each piece's key, length and place in the file.
    pieces: Vec<(K, u32, u64)>,
    length: u64,
    failure: Option<io::Error>,
}

impl<K> Spool<K> {
    pub fn new() -> Self {
        Self {
            file: BufWriter::new(SpooledTempFile::new(MOST_IN_MEMORY)),
            pieces: Vec::new(),
            length: 0,
            failure: None,
        }
    }

    pub fn add(&mut self, key: K, text: &str) {
        self.failure = self.failure.take().or_else(|| self.file.write_all(text.as_bytes()).err());
        self.pieces.push((key, text.len() as u32, self.length));
        self.length += text.len() as u64;
    }

    pub fn sort_by_key<O: Ord>(&mut self, order: impl Fn(&K) -> O) {
        self.pieces.sort_unstable_by_key(|(key, ..)| order(key));
    }

    pub fn into_pieces(self) -> io::Result<impl Iterator<Item = io::Result<(K, String)>>> {
        let mut file = self.failure.map_or_else(|| self.file.into_inner().map_err(io::Error::from), Err)?;
        Ok(self.pieces.into_iter().map(move |(key, length, start)| {
            file.seek(SeekFrom::Start(start))?;
            Ok((key, io::read_to_string((&mut file).take(length.into()))?))
        }))
    }
}
