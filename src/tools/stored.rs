//! What the JSON files that users keep have in common: a format and a version, and being written whole.

use std::fmt::Display;
use std::fs;
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::format::problem::LoadError;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Header {
    format: String,
    version: u32,
}

impl Header {
    pub fn new(format: &str, version: u32) -> Self {
        Self { format: format.into(), version }
    }
}

/// Whether the bytes start with a JSON object of this format, in any version.
pub fn is_format(bytes: &[u8], format: &str) -> bool {
    let first = serde_json::Deserializer::from_slice(bytes).into_iter::<Header>().next();
    first.is_some_and(|header| header.is_ok_and(|header| header.format == format))
}

/// Reads a JSON object, unless it is of another format or of a later version.
pub fn parse<T: DeserializeOwned>(
    bytes: &[u8],
    format: &str,
    version: u32,
    place: &dyn Display,
) -> Result<T, LoadError> {
    let refusal = match serde_json::from_slice::<Header>(bytes) {
        Err(error) => format!("not a {format} file, or a damaged one: {error}"),
        Ok(header) if header.format != format => format!("not a {format} file"),
        Ok(header) if header.version > version => {
            format!("version {} is newer than this statedef, which reads up to version {version}", header.version)
        }
        Ok(_) => match serde_json::from_slice(bytes) {
            Ok(value) => return Ok(value),
            Err(error) => format!("a damaged {format} file: {error}"),
        },
    };
    Err(LoadError::in_file(place, refusal))
}

/// Replaces a file, so that a failure leaves the old one. A link, a pipe or a device is written through.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), LoadError> {
    let written = if fs::symlink_metadata(path).is_ok_and(|old| !old.is_file()) {
        fs::write(path, bytes)
    } else {
        let draft = path.with_added_extension(format!("{}.part", std::process::id()));
        fs::write(&draft, bytes).and_then(|()| fs::rename(&draft, path)).inspect_err(|_| drop(fs::remove_file(&draft)))
    };
    written.map_err(|error| LoadError::in_file(path.display(), format!("cannot be written: {error}")))
}
