//! What the JSON files that users keep have in common: a format and a version.

use std::fmt::Display;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::format::encoding::decode_file;
use crate::format::limit::SizeLimit;
use crate::format::problem::LoadError;

/// The replay of an hour's play has about 1 MiB.
pub const MAX_OBJECT: SizeLimit = SizeLimit { bytes: 32 << 20, of: "a replay or a result" };

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Header {
    format: String,
    pub version: u32,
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
    MAX_OBJECT.check(bytes.len() as u64).map_err(|error| LoadError::in_file(place, error))?;
    let text = decode_file(bytes);
    let refusal = match serde_json::from_str::<Header>(&text) {
        Err(error) => format!("not a {format} file, or a damaged one: {error}"),
        Ok(header) if header.format != format => format!("not a {format} file"),
        Ok(header) if header.version > version => {
            format!("version {} is newer than this statedef, which reads up to version {version}", header.version)
        }
        Ok(_) => match serde_json::from_str(&text) {
            Ok(value) => return Ok(value),
            Err(error) => format!("a damaged {format} file: {error}"),
        },
    };
    Err(LoadError::in_file(place, refusal))
}
