//! Reads a results file a line at a time, however long it is.

use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::record::{FORMAT, Record, VERSION};
use crate::content::open_regular;
use crate::content::place::Place;
use crate::format::encoding::ascii_compatible;
use crate::format::problem::LoadError;
use crate::session::stored;

/// More than most lines have, and little to read for the sake of one.
const BUFFER_BYTES: usize = 4096;

pub struct Source {
    pub path: PathBuf,
    /// UTF-16 cannot be entered in the middle, so it is turned into UTF-8 whole. Any other file is opened for each use,
    /// since a merge may have more files than a process may keep open.
    decoded: Option<Vec<u8>>,
    /// After any byte order mark.
    start: u64,
}

/// Where a result is in its file.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spot {
    pub line: u32,
    pub offset: u64,
}

/// How the last line ends.
#[derive(Clone, Copy, Default)]
pub enum End {
    #[default]
    Whole,
    /// It has a whole result, and no line break.
    Open,
    /// It was cut short after this many bytes.
    Torn(usize),
}

impl Source {
    pub fn open(path: &Path) -> Result<Self, LoadError> {
        let failure = |error| LoadError::in_file(path.display(), error);
        let (source, mut head) = (Self { path: path.to_owned(), decoded: None, start: 0 }, Vec::new());
        source.reader(0)?.take(4).read_to_end(&mut head).map_err(failure)?;
        Ok(match head.strip_suffix(&*ascii_compatible(&head)) {
            Some(mark) if !head.contains(&0) => Self { start: mark.len() as u64, ..source },
            // A power cut may leave nothing but zeros.
            Some([]) => source,
            _ => Self { decoded: Some(ascii_compatible(&Place::on_disk(path).read()?).into()), ..source },
        })
    }

    pub fn is_utf16(&self) -> bool {
        self.decoded.is_some()
    }

    pub fn is_json(&self) -> bool {
        let first =
            |reader| Read::bytes(BufReader::new(reader)).map_while(Result::ok).find(|byte| !byte.is_ascii_whitespace());
        self.reader(self.start).ok().and_then(first) == Some(b'{')
    }

    /// Whether it holds results, as opposed to a replay.
    pub fn has_results(&self) -> bool {
        let first = |mut reader| {
            let mut line = Vec::new();
            while line.trim_ascii().is_empty() && read_line(&mut reader, &mut line).is_ok_and(|()| !line.is_empty()) {}
            stored::is_format(&line, FORMAT)
        };
        self.reader(self.start).is_ok_and(first)
    }

    pub fn each(&self, mut visit: impl FnMut(Spot, Record) -> Result<(), LoadError>) -> Result<End, LoadError> {
        let opening = format!(r#"{{"format":"{FORMAT}""#);
        let (mut reader, mut line, mut end) = (self.reader(self.start)?, Vec::new(), End::Whole);
        let mut spot = Spot { line: 1, offset: self.start };
        loop {
            read_line(&mut reader, &mut line).map_err(|error| LoadError::in_file(self.place(spot), error))?;
            let Some(last) = line.last() else { return Ok(end) };
            let is_ended = b"\r\n".contains(last);
            // After a power cut the end of a file may be zeros.
            let is_ours = line.iter().zip(opening.as_bytes()).all(|(byte, expected)| byte == expected || *byte == 0);
            end = if is_ended { End::Whole } else { End::Open };
            if !line.trim_ascii().is_empty() {
                match stored::parse(&line, FORMAT, VERSION, &self.place(spot)) {
                    Err(_) if !is_ended && is_ours => end = End::Torn(line.len()),
                    record => visit(spot, record?)?,
                }
            }
            spot = Spot { line: spot.line.saturating_add(1), offset: spot.offset + line.len() as u64 };
        }
    }

    /// A result that `each` has visited.
    pub fn at(&self, spot: Spot) -> Result<Record, LoadError> {
        let mut line = Vec::new();
        read_line(&mut self.reader(spot.offset)?, &mut line)
            .map_err(|error| LoadError::in_file(self.place(spot), error))?;
        stored::parse(&line, FORMAT, VERSION, &self.place(spot))
    }

    pub fn place(&self, spot: Spot) -> String {
        format!("{}:{}", self.path.display(), spot.line)
    }

    fn reader(&self, offset: u64) -> Result<Box<dyn BufRead + '_>, LoadError> {
        if let Some(bytes) = &self.decoded {
            return Ok(Box::new(&bytes[offset as usize..]));
        }
        let reader = open_regular(&self.path).and_then(|(mut file, _)| {
            // Only as far as it reaches now: some files never end.
            let length = file.metadata()?.len().saturating_sub(file.seek(SeekFrom::Start(offset))?);
            Ok(BufReader::with_capacity(BUFFER_BYTES, file.take(length)))
        });
        Ok(Box::new(reader.map_err(|error| LoadError::in_file(self.path.display(), error))?))
    }
}

/// With its LF, CRLF or CR. It is empty at the end of the file.
fn read_line(reader: &mut dyn BufRead, line: &mut Vec<u8>) -> io::Result<()> {
    line.clear();
    loop {
        let buffer = reader.fill_buf()?;
        let length = match line.last() {
            Some(b'\n') => 0,
            Some(b'\r') => buffer.starts_with(b"\n").into(),
            _ => memchr::memchr2(b'\n', b'\r', buffer).map_or(buffer.len(), |end| end + 1),
        };
        if length == 0 {
            return Ok(());
        }
        line.extend(&buffer[..length]);
        reader.consume(length);
        stored::MAX_OBJECT.check(line.len() as u64)?;
    }
}
