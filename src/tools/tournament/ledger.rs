//! The results file: JSON Lines that are only ever appended to, so that a run may be killed at any moment.

use std::fs::{File, TryLockError};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use super::record::{FORMAT, Record, VERSION};
use crate::format::file::Place;
use crate::format::problem::LoadError;
use crate::tools::stored;

/// Holds the file's lock for as long as it lives.
pub struct Ledger {
    file: File,
    path: PathBuf,
    /// Where a line that was cut short starts, until it is dropped.
    torn: Option<u64>,
}

impl Ledger {
    /// Creates the file if there is none, and gives the results that it has.
    pub fn open(path: &Path) -> Result<(Self, Vec<Record>), LoadError> {
        let failure = |error: &dyn std::fmt::Display| LoadError::in_file(path.display(), error);
        let is_file = !path.exists() || path.is_file();
        let mut file =
            File::options().read(is_file).append(true).create(true).open(path).map_err(|error| failure(&error))?;
        let mut bytes = Vec::new();
        if is_file {
            // Some network file systems have no locks, which is no reason to stop.
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                return Err(failure(&"another tournament is writing to it; give each shard a file of its own"));
            }
            file.read_to_end(&mut bytes).map_err(|error| failure(&error))?;
        }
        let (lines, whole) = parse(&bytes, path)?;
        let torn = (whole < bytes.len()).then_some(whole as u64);
        Ok((Self { file, path: path.to_owned(), torn }, lines.into_iter().map(|(_, record)| record).collect()))
    }

    pub fn append(&mut self, record: &Record) -> Result<(), LoadError> {
        self.mend()?;
        self.file.write_all(line(record).as_bytes()).map_err(|error| LoadError::in_file(self.path.display(), error))
    }

    /// Drops the line that a killed run left unfinished.
    pub fn mend(&mut self) -> Result<(), LoadError> {
        let mended = self.torn.take().map_or(Ok(()), |length| self.file.set_len(length));
        mended.map_err(|error| LoadError::in_file(self.path.display(), error))
    }
}

pub fn line(record: &Record) -> String {
    serde_json::to_string(record).unwrap_or_default() + "\n"
}

/// The results of a file, each with its line's number.
pub fn read(path: &Path) -> Result<Vec<(usize, Record)>, LoadError> {
    Ok(parse(&Place::on_disk(path).read()?, path)?.0)
}

/// Also gives the length of the whole lines.
fn parse(bytes: &[u8], path: &Path) -> Result<(Vec<(usize, Record)>, usize), LoadError> {
    let opening = format!(r#"{{"format":"{FORMAT}""#);
    let (mut records, mut whole) = (Vec::new(), 0);
    for (number, line) in (1..).zip(bytes.split_inclusive(|&byte| byte == b'\n')) {
        // After a power cut the end of a file may be zeros.
        let is_ours = line.iter().zip(opening.as_bytes()).all(|(byte, expected)| byte == expected || *byte == 0);
        if !line.ends_with(b"\n") && is_ours {
            break;
        }
        if !line.trim_ascii().is_empty() {
            records.push((number, stored::parse(line, FORMAT, VERSION, &format!("{}:{number}", path.display()))?));
        }
        whole += line.len();
    }
    Ok((records, whole))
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
