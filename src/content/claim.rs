//! An output is claimed before the work starts, so that a slip on the command line costs neither a file nor the work.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::output;
use crate::format::encoding::ascii_compatible;
use crate::format::problem::LoadError;

/// Every kind shows its mark within this many bytes.
const HEAD_BYTES: u64 = 1024;

/// What is written. It may replace an earlier output of its own kind or an empty file, and nothing else.
#[derive(Clone, Copy, Debug)]
pub struct OutputKind {
    /// Such as `a replay`.
    pub name: &'static str,
    /// What every such file has near its start. A line break stands for the very start too.
    pub mark: &'static [u8],
}

#[derive(Clone, Debug)]
pub struct Claim {
    path: PathBuf,
    kind: OutputKind,
}

impl OutputKind {
    pub const PNG: Self = Self { name: "a PNG picture", mark: b"\x89PNG\r\n" };

    pub fn claim(self, path: &Path) -> Result<Claim, LoadError> {
        let claim = Claim { path: path.to_owned(), kind: self };
        claim.check().map(|()| claim)
    }

    pub fn claim_any(self, path: &Option<PathBuf>) -> Result<Option<Claim>, LoadError> {
        path.as_deref().map(|path| self.claim(path)).transpose()
    }
}

impl Claim {
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The file is looked at again, since the work may have taken hours.
    pub fn write(&self, bytes: &[u8]) -> Result<(), LoadError> {
        self.check()?;
        output::replace(&self.path, bytes)
    }

    /// Likewise for what was made in another file.
    pub fn copy(&self, made: &Path) -> Result<(), LoadError> {
        self.check()?;
        let copy = |out: &mut dyn Write| io::copy(&mut File::open(made)?, out).map(drop);
        output::replace_held(&self.path, output::hold(&self.path)?, copy)
    }

    pub fn append(&self, line: &str) -> Result<(), LoadError> {
        output::append(&self.path, line.as_bytes())
    }

    fn check(&self) -> Result<(), LoadError> {
        let mut head = Vec::new();
        if let Some(old) = output::look(&self.path)? {
            old.take(HEAD_BYTES).read_to_end(&mut head).map_err(|error| output::unwritable(&self.path, error))?;
        }
        let lines = [b"\n", &*ascii_compatible(&head)].concat();
        if head.is_empty() || memchr::memmem::find(&lines, self.kind.mark).is_some() {
            return Ok(());
        }
        let refusal = format!("exists and is not {}, so it is left alone; name another file to write", self.kind.name);
        Err(LoadError::in_file(self.path.display(), refusal))
    }
}

/// Refuses outputs that would land on one another.
pub fn keep_apart(paths: &[&Option<PathBuf>]) -> Result<(), LoadError> {
    let paths = paths.iter().copied().flatten().filter(|path| !output::is_stream(path));
    let mut seen = Vec::new();
    for path in paths {
        let real = output::real(path);
        if seen.contains(&real) {
            return Err(LoadError::in_file(path.display(), "is named for two outputs, and one would overwrite it"));
        }
        seen.push(real);
    }
    Ok(())
}
