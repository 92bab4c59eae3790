//! A folder as it was in a git revision.

use std::ffi::OsStr;
use std::io::ErrorKind;
use std::path::Path;
use std::process::Command;

use super::place::Place;
use crate::format::problem::LoadError;

/// The folder is opened from an archive in `scratch`, which must outlive what is read from it.
pub fn folder_at(revision: &OsStr, folder: &Path, scratch: &Path) -> Result<Place, LoadError> {
    let archive = scratch.join("revision.zip");
    let mut git = Command::new("git");
    git.arg("-C").arg(Path::new(".").join(folder)).args(["archive", "--format=zip", "-0", "--output"]).arg(&archive);
    let refusal = |cause: &str| {
        LoadError::in_file(revision.display(), format!("no such character, and not a git revision either: {cause}"))
    };
    match git.arg("--end-of-options").arg(revision).output() {
        Ok(output) if output.status.success() => Place::on_disk(archive).opened(),
        Ok(output) => Err(refusal(String::from_utf8_lossy(&output.stderr).trim())),
        Err(error) if error.kind() == ErrorKind::NotFound => Err(refusal("git is not installed")),
        Err(error) => Err(refusal(&error.to_string())),
    }
}
