//! What the authoring tools write: files that replace nothing unasked, and text that stays text.

use std::fs;
use std::path::{Path, PathBuf};

use super::stored;
use crate::format::problem::LoadError;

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
    stored::write(path, bytes)
}

/// Writes files into a folder, which is made if need be. If one of them may not be replaced, none is written.
pub fn write_folder(folder: &Path, files: &[(PathBuf, Vec<u8>)], existing: Existing) -> Result<(), LoadError> {
    for (name, _) in files {
        refuse_existing(&folder.join(name), existing)?;
        let mut inside = name.ancestors().filter(|part| !part.as_os_str().is_empty()).map(|part| folder.join(part));
        if let Some(link) = inside.find(|part| part.is_symlink()) {
            return Err(LoadError::in_file(link.display(), "is a link, which could lead out of the folder"));
        }
    }
    files.iter().try_for_each(|(name, bytes)| {
        let path = folder.join(name);
        let parent = path.parent().unwrap_or(folder);
        fs::create_dir_all(parent).map_err(|error| LoadError::in_file(parent.display(), error))?;
        write_file(&path, bytes, existing)
    })
}

fn refuse_existing(path: &Path, existing: Existing) -> Result<(), LoadError> {
    if existing == Existing::Keep && path.symlink_metadata().is_ok() {
        return Err(LoadError::in_file(path.display(), "already exists; add --force to replace it"));
    }
    Ok(())
}

/// Text from content, made safe inside HTML or XML.
pub fn escape_markup(text: &str) -> String {
    let text = text.replace(|letter: char| letter.is_control() && letter != '\n', " ");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// `1 error` or `2 errors`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
