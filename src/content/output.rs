//! The only way that files are written. A write that fails or is interrupted leaves the old file whole.

use std::fmt::Display;
use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::NamedTempFile;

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
    replace_held(path, hold(path)?, |out| out.write_all(bytes))
}

/// Likewise for a file that the caller has from `hold`.
pub fn replace_held(
    path: &Path,
    old: Option<File>,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), LoadError> {
    let buffered = |file: &File| {
        let mut out = BufWriter::new(file);
        write(&mut out).and_then(|()| out.flush())
    };
    let written = if is_stream(path) {
        File::options().append(true).open(path).and_then(|stream| buffered(&stream))
    } else {
        swap(&target(path), old, buffered)
    };
    written.map_err(|error| unwritable(path, error))
}

/// `stem.extension` in the folder or, if that is taken, `stem-2.extension` and so on.
pub fn unused_path(folder: &Path, stem: &str, extension: &str) -> PathBuf {
    let mut path = folder.join(format!("{stem}.{extension}"));
    let mut number = 1;
    while path.symlink_metadata().is_ok() {
        number += 1;
        path = folder.join(format!("{stem}-{number}.{extension}"));
    }
    path
}

/// Any number of programs may add lines to one file.
pub fn append(path: &Path, line: &[u8]) -> Result<(), LoadError> {
    let file = File::options().append(true).create(true).open(path);
    file.and_then(|mut file| file.write_all(line)).map_err(|error| unwritable(path, error))
}

/// Checks that a path may be written. The file that is there, if one is, is locked for as long as it is held.
pub fn hold(path: &Path) -> Result<Option<File>, LoadError> {
    let Some(file) = open_old(path, true)? else { return Ok(None) };
    // Some network file systems have no locks, which is no reason to stop.
    let is_taken = cfg!(unix) && matches!(file.try_lock(), Err(TryLockError::WouldBlock));
    // Its last holder may have put another in its place, between the opening and the locking.
    let handles = file.try_clone().and_then(Handle::from_file).ok().zip(Handle::from_path(path).ok());
    if is_taken || handles.is_some_and(|(held, named)| held != named) { Err(taken(path)) } else { Ok(Some(file)) }
}

/// Likewise, but others may look too.
pub fn look(path: &Path) -> Result<Option<File>, LoadError> {
    match open_old(path, false)? {
        Some(file) if cfg!(unix) && matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)) => Err(taken(path)),
        old => Ok(old),
    }
}

fn taken(path: &Path) -> LoadError {
    LoadError::in_file(path.display(), "another tournament is writing to it")
}

/// A lock on Windows keeps readers out too, so there a file is held by sharing it with nobody who writes.
fn open_old(
    path: &Path,
    #[cfg_attr(not(windows), allow(unused_variables))] holds: bool,
) -> Result<Option<File>, LoadError> {
    const SHARING_VIOLATION: i32 = 32;
    let mut options = File::options();
    // Windows does not let a file that is open for appending be shortened.
    options.read(true).write(true).append(cfg!(unix));
    #[cfg(windows)]
    if holds {
        const SHARE_READ_AND_DELETE: u32 = 5;
        std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, SHARE_READ_AND_DELETE);
    }
    match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            draft_for(&target(path)).map(|_| None).map_err(|error| {
                unwritable(
                    path,
                    if error.kind() == io::ErrorKind::NotFound {
                        "its folder does not exist".into()
                    } else {
                        error.kind().to_string()
                    },
                )
            })
        }
        Err(error) => Err(unwritable(path, error)),
        Ok(old) if old.is_dir() => Err(unwritable(path, "it is a folder")),
        Ok(_) if is_stream(path) => Ok(None),
        // A rename would replace it all the same.
        Ok(old) if old.permissions().readonly() => Err(unwritable(path, "it is read-only")),
        Ok(_) => options.open(path).map(Some).map_err(|error| match error.raw_os_error() {
            Some(SHARING_VIOLATION) if cfg!(windows) => taken(path),
            _ => unwritable(path, error),
        }),
    }
}

pub fn unwritable(path: &Path, cause: impl Display) -> LoadError {
    LoadError::in_file(path.display(), format!("cannot be written: {cause}"))
}

/// Whether it is a pipe or a device. `/dev/stdout` may also lead to a regular file, which the shell has open.
pub fn is_stream(path: &Path) -> bool {
    let is_descriptor = |link: PathBuf| ["/dev/fd", "/proc"].iter().any(|folder| link.starts_with(folder));
    fs::metadata(path).is_ok_and(|old| !old.is_file() || links(path).any(is_descriptor))
}

/// The absolute path without links, as far as it exists.
pub fn real(path: &Path) -> PathBuf {
    let whole = Path::new(".").join(path);
    let beside = || Some(real(whole.parent()?).join(whole.file_name()?));
    // On Windows the standard library's form is verbatim, which shares no start with other paths.
    dunce::canonicalize(&whole).ok().or_else(beside).unwrap_or_else(|| path.to_owned())
}

fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS)
}

fn target(path: &Path) -> PathBuf {
    links(path).last().unwrap_or_default()
}

fn draft_for(path: &Path) -> io::Result<NamedTempFile> {
    let folder = Path::new(".").join(path.parent().unwrap_or(path));
    // Made by hand, since tempfile's own files are private to their user.
    tempfile::Builder::new().suffix(".part").make_in(folder, |draft| File::create_new(draft))
}

/// Writes a draft beside the file, and renames it.
fn swap(path: &Path, old: Option<File>, write: impl FnOnce(&File) -> io::Result<()>) -> io::Result<()> {
    let draft = draft_for(path)?;
    write(draft.as_file())?;
    if let Some(old) = &old {
        // Some file systems have no permissions, which is no reason to stop.
        let _ = old.metadata().and_then(|old| draft.as_file().set_permissions(old.permissions()));
        // Otherwise a power cut could leave the new name with no content yet.
        draft.as_file().sync_all()?;
    }
    // Windows renames nothing over a file that is open.
    let _held = old.filter(|_| !cfg!(windows));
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
        if path.is_file() {
            hold(&path)?;
        } else if path.exists() {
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

pub fn refuse_existing(path: &Path, existing: Existing) -> Result<(), LoadError> {
    if existing == Existing::Keep && path.symlink_metadata().is_ok() {
        return Err(LoadError::in_file(path.display(), "already exists; add --force to replace it"));
    }
    Ok(())
}

/// An open temporary file, which becomes an output only through a claim.
pub type ScratchFile = File;
