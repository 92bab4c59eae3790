//! Finds the pictures, fonts and sounds that a stage or a lifebar names.

use crate::format::file::Place;
use crate::format::problem::LoadError;
use crate::format::text::{Entry, Text, show};

/// How far above a DEF file the game's folder may be, as in `data/motif/fight.def`.
const DEPTH: usize = 3;

/// A name may be relative to the DEF file, to the game's folder, or to its `data`, `font` or `sound`.
pub fn referred(definition: &Place, text: &Text, entry: Entry) -> Result<Place, LoadError> {
    let name = entry.unquoted();
    let folders = || std::iter::successors(Some(definition.parent()), |folder| Some(folder.parent())).take(DEPTH);
    let nearby = folders().flat_map(|folder| ["", "data", "font", "sound"].map(|inner| folder.find(inner))).flatten();
    // A stage that was moved out of its game's folder still has its files beside it.
    let bare_name = name.rsplit(|byte| b"/\\".contains(byte)).next().unwrap_or(name);
    let found = nearby.filter_map(|folder| folder.find(name)).chain(definition.parent().find(bare_name));
    let missing = || LoadError::at(text.locate(entry.value_position), format!("{} not found", show(name)));
    found.into_iter().find(|place| !place.is_folder()).ok_or_else(missing)
}
