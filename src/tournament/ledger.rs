//! The results file: JSON Lines that are only ever appended to, so that a run may be killed at any moment.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::lines::{End, Source};
use super::record::Record;
use super::results::Results;
use crate::content::output;
use crate::format::problem::LoadError;
use crate::session::content;

/// Holds the file's lock for as long as it lives.
pub struct Ledger {
    file: File,
    path: PathBuf,
    /// What its paths start from.
    folder: PathBuf,
    end: End,
}

impl Ledger {
    /// Creates the file if there is none, and gives the results that it has.
    pub fn open(path: &Path) -> Result<(Self, Results), LoadError> {
        output::look(path)?;
        let create =
            || File::options().append(true).create(true).open(path).map_err(|error| output::unwritable(path, error));
        let (mut results, mut end) = (Results::default(), End::Whole);
        // Windows lets nobody hold a file that is open for writing, and a pipe must be opened only once.
        let stream = Some(create()?).filter(|_| output::is_stream(path));
        let mut held = output::hold(path)?;
        if let Some(held) = &mut held {
            // On Windows it is not open for appending.
            held.seek(SeekFrom::End(0)).map_err(|error| output::unwritable(path, error))?;
            let source = Source::open(path)?;
            let is_utf16 = source.is_utf16();
            end = results.read(source)?;
            if is_utf16 {
                let refusal = "results cannot be added to UTF-16; `statedef merge` with --out makes a UTF-8 copy";
                return Err(LoadError::in_file(path.display(), refusal));
            }
        }
        let file = held.or(stream).map_or_else(create, Ok)?;
        results.settle();
        Ok((Self { file, path: path.to_owned(), folder: folder_of(path), end }, results))
    }

    /// The record's paths are absolute, and are stored from the file's folder so that the two can move together.
    pub fn append(&mut self, mut record: Record) -> Result<(), LoadError> {
        record.move_paths(|path| content::relative(path, &self.folder));
        record.verdict.forfeit = record.verdict.forfeit.map(|reason| content::without_folder(&reason, &self.folder));
        self.mend()?;
        self.file.write_all(record.line().as_bytes()).map_err(|error| output::unwritable(&self.path, error))
    }

    /// Ends or drops the line that a killed run left unfinished.
    pub fn mend(&mut self) -> Result<(), LoadError> {
        let mended: io::Result<()> = match std::mem::take(&mut self.end) {
            End::Whole => Ok(()),
            End::Open => self.file.write_all(b"\n"),
            End::Torn(bytes) => self.file.seek(SeekFrom::End(-(bytes as i64))).and_then(|end| self.file.set_len(end)),
        };
        mended.map_err(|error| output::unwritable(&self.path, error))
    }
}

/// The folder that a results file's paths start from. What goes to a pipe is taken to stay in the current one.
pub fn folder_of(path: &Path) -> PathBuf {
    output::real(path.parent().filter(|_| !output::is_stream(path)).unwrap_or("".as_ref()))
}
