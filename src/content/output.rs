//! The only way that files are written. A write that fails or is interrupted leaves the old file whole.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::format::problem::LoadError;

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// Names within a folder, and what they hold.
pub type Files = Vec<(PathBuf, Vec<u8>)>;

/// What to do about a file that is already there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Existing {
    Keep,
    Replace,
}

impl Existing {
    pub fn replace_if(force: bool) -> Self {
        if force { Self::Replace } else { Self::Keep }
    }
}

pub fn write_file(path: &Path, bytes: &[u8], existing: Existing) -> Result<(), LoadError> {
    refuse_existing(path, existing)?;
    replace(path, bytes)
}

/// For a path that the user named. A link stays a link, and a pipe or a device is written to as it is.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<(), LoadError> {
    let links = || {
        let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
        std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS)
    };
    // `/dev/stdout` may lead to a regular file, which the shell has open.
    let is_stream = |link: PathBuf| ["/dev/fd", "/proc"].iter().any(|folder| link.starts_with(folder));
    let written = match (fs::metadata(path), links().last()) {
        (Err(error), _) if error.kind() != io::ErrorKind::NotFound => Err(error),
        (Ok(old), _) if !old.is_file() || links().any(is_stream) => {
            File::options().append(true).open(path).and_then(|mut stream| stream.write_all(bytes))
        }
        (old, target) => swap(target.as_deref().unwrap_or(path), bytes, old.ok()),
    };
    written.map_err(|error| LoadError::in_file(path.display(), format!("cannot be written: {error}")))
}

/// Writes a draft beside the file, and renames it.
fn swap(path: &Path, bytes: &[u8], old: Option<fs::Metadata>) -> io::Result<()> {
    let folder = Path::new(".").join(path.parent().unwrap_or(path));
    // Made by hand, since tempfile's own files are private to their user.
    let mut draft = tempfile::Builder::new().suffix(".part").make_in(folder, |draft| File::create_new(draft))?;
    draft.as_file_mut().write_all(bytes)?;
    if let Some(old) = old {
        // Some file systems have no permissions, which is no reason to stop.
        let _ = draft.as_file().set_permissions(old.permissions());
        // Otherwise a power cut could leave the new name with no content yet.
        draft.as_file().sync_all()?;
    }
    Ok(draft.persist(path).map(drop)?)
}

/// Writes files into a folder, which is made if need be, and never outside it. If one of them may not be replaced,
/// none is written.
pub fn write_folder(folder: &Path, files: &[(PathBuf, Vec<u8>)], existing: Existing) -> Result<(), LoadError> {
    for (name, _) in files {
        let path = folder.join(name);
        refuse_existing(&path, existing)?;
        let mut inside = name.ancestors().filter(|part| !part.as_os_str().is_empty()).map(|part| folder.join(part));
        if let Some(link) = inside.find(|part| part.is_symlink()) {
            return Err(LoadError::in_file(link.display(), "is a link, which could lead out of the folder"));
        }
        if path.exists() && !path.is_file() {
            return Err(LoadError::in_file(path.display(), "not a regular file"));
        }
    }
    files.iter().try_for_each(|(name, bytes)| {
        let path = folder.join(name);
        let parent = path.parent().unwrap_or(folder);
        fs::create_dir_all(parent).map_err(|error| LoadError::in_file(parent.display(), error))?;
        replace(&path, bytes)
    })
}

fn refuse_existing(path: &Path, existing: Existing) -> Result<(), LoadError> {
    if existing == Existing::Keep && path.symlink_metadata().is_ok() {
        return Err(LoadError::in_file(path.display(), "already exists; add --force to replace it"));
    }
    Ok(())
}
