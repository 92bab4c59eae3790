//! Finds the pictures, fonts and sounds that a stage or a lifebar names, in the game folder that it lies in.

use super::place::Place;
use crate::format::def::{file_entry, missing_file};
use crate::format::problem::LoadError;
use crate::format::text::{Section, Text};

/// How far above a DEF file the game's folder may be, as in `data/motif/fight.def`.
const DEPTH: usize = 3;

/// The file that a key names, unless it names none. The name may be relative to the DEF file, to the game's folder,
/// or to its `data`, `font` or `sound`.
pub fn named(definition: &Place, text: &Text, section: &Section, key: &str) -> Option<Result<Place, LoadError>> {
    let entry = file_entry(section, key)?;
    let name = entry.unquoted();
    let folders = std::iter::successors(Some(definition.parent()), |folder| Some(folder.parent())).take(DEPTH);
    let nearby = folders.flat_map(|folder| ["", "data", "font", "sound"].map(|inner| folder.find(inner))).flatten();
    // A stage that was moved out of its game's folder still has its files beside it.
    let decoded = text.show(name);
    let bare_name = decoded.rsplit(['/', '\\']).next().unwrap_or_default();
    let mut found = nearby.filter_map(|folder| folder.find(name)).chain(definition.parent().find(bare_name));
    Some(found.find(|place| !place.is_folder()).ok_or_else(|| missing_file(text, entry)))
}
