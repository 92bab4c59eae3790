//! The results file: JSON Lines that are only ever appended to, so that a run may be killed at any moment.

use std::fs::{File, TryLockError};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::record::{FORMAT, Record, VERSION};
use crate::content::place::{MAX_FILE, Place};
use crate::format::encoding::ascii_compatible;
use crate::format::problem::LoadError;
use crate::session::stored;

/// Holds the file's lock for as long as it lives.
pub struct Ledger {
    file: File,
    path: PathBuf,
    end: End,
}

/// How the last line ends.
#[derive(Clone, Copy, Default)]
enum End {
    #[default]
    Whole,
    /// It has a whole result, and no line break.
    Open,
    /// It was cut short after this many bytes.
    Torn(usize),
}

impl Ledger {
    /// Creates the file if there is none, and gives the results that it has.
    pub fn open(path: &Path) -> Result<(Self, Vec<Record>), LoadError> {
        let failure = |error: &dyn std::fmt::Display| LoadError::in_file(path.display(), error);
        let is_file = !path.exists() || path.is_file();
        // Windows does not let a file that is open for appending be shortened.
        let opened =
            File::options().read(is_file).write(true).append(cfg!(unix)).create(true).truncate(false).open(path);
        let file = opened.map_err(|error| failure(&error))?;
        let mut bytes = Vec::new();
        if is_file {
            // Some network file systems have no locks, which is no reason to stop.
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                return Err(failure(&"another tournament is writing to it; give each shard a file of its own"));
            }
            let size = file.metadata().map_err(|error| failure(&error))?.len();
            MAX_FILE
                .check(size)
                .and_then(|()| (&file).take(size).read_to_end(&mut bytes))
                .map_err(|error| failure(&error))?;
        }
        let text = ascii_compatible(&bytes);
        let (lines, end) = parse(&text, path)?;
        if !bytes.ends_with(&text) {
            return Err(failure(&"results cannot be added to UTF-16; `statedef merge` with --out makes a UTF-8 copy"));
        }
        Ok((Self { file, path: path.to_owned(), end }, lines.into_iter().map(|(_, record)| record).collect()))
    }

    pub fn append(&mut self, record: &Record) -> Result<(), LoadError> {
        self.mend()?;
        self.file.write_all(line(record).as_bytes()).map_err(|error| LoadError::in_file(self.path.display(), error))
    }

    /// Ends or drops the line that a killed run left unfinished.
    pub fn mend(&mut self) -> Result<(), LoadError> {
        let mended = match std::mem::take(&mut self.end) {
            End::Whole => Ok(()),
            End::Open => self.file.write_all(b"\n"),
            End::Torn(bytes) => self.file.seek(SeekFrom::End(-(bytes as i64))).and_then(|end| self.file.set_len(end)),
        };
        mended.map_err(|error| LoadError::in_file(self.path.display(), error))
    }
}

pub fn line(record: &Record) -> String {
    serde_json::to_string(record).unwrap_or_default() + "\n"
}

/// Whether a file holds results, as opposed to a replay.
pub fn is_at(path: &Path) -> bool {
    Place::on_disk(path).read().is_ok_and(|bytes| stored::is_format(&ascii_compatible(&bytes), FORMAT))
}

/// The results of a file, each with its line's number.
pub fn read(path: &Path) -> Result<Vec<(usize, Record)>, LoadError> {
    Ok(parse(&ascii_compatible(&Place::on_disk(path).read()?), path)?.0)
}

fn parse(bytes: &[u8], path: &Path) -> Result<(Vec<(usize, Record)>, End), LoadError> {
    let opening = format!(r#"{{"format":"{FORMAT}""#);
    let (mut records, mut end) = (Vec::new(), End::Whole);
    for (number, line) in (1..).zip(bytes.chunk_by(|&byte, &next| byte != b'\n' && (byte != b'\r' || next == b'\n'))) {
        let is_ended = line.ends_with(b"\n") || line.ends_with(b"\r");
        // After a power cut the end of a file may be zeros.
        let is_ours = line.iter().zip(opening.as_bytes()).all(|(byte, expected)| byte == expected || *byte == 0);
        end = if is_ended { End::Whole } else { End::Open };
        if !line.trim_ascii().is_empty() {
            match stored::parse(line, FORMAT, VERSION, &format!("{}:{number}", path.display())) {
                Err(_) if !is_ended && is_ours => end = End::Torn(line.len()),
                record => records.push((number, record?)),
            }
        }
    }
    Ok((records, end))
}

/// The results of several files in the order of play, with each match once.
pub fn merge(paths: &[PathBuf]) -> Result<Vec<Record>, LoadError> {
    let mut all = Vec::new();
    for path in paths {
        all.extend(read(path)?.into_iter().map(|(number, record)| (format!("{}:{number}", path.display()), record)));
    }
    all.sort_by(|(_, one), (_, other)| one.key().cmp(&other.key()));
    let mut checksums = std::collections::HashMap::new();
    for (index, (place, record)) in all.iter().enumerate() {
        let (last_place, last) = &all[index.saturating_sub(1)];
        let conflict = |what: String| Err(LoadError::in_file(place, what));
        if !last.terms.agree_with(&record.terms) {
            return conflict(format!("was played with other settings, rules or stage than {last_place}"));
        }
        for (name, content) in record.names().into_iter().zip(&record.content) {
            let (checksum, first) = *checksums.entry(name).or_insert((&content.checksum, place));
            if *checksum != content.checksum {
                return conflict(format!("was played with other files of {name} than {first}"));
            }
        }
        if last.key() == record.key() && last.verdict.winner != record.verdict.winner {
            return conflict(format!("is the same match as {last_place}, with another winner"));
        }
    }
    all.dedup_by(|(_, one), (_, other)| one.key() == other.key());
    Ok(all.into_iter().map(|(_, record)| record).collect())
}
