//! How a replay or a result names its content, finds it again, and tells whether it has changed.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::content::output;
use crate::content::place::{Place, split_at_archive};
use crate::format::problem::LoadError;
use crate::format::text::Text;
use crate::script::character::Character;
use crate::script::common::Common;
use crate::script::stage::Stage;

/// The most parts of a path that content which has moved is looked for by.
const LONGEST_END: usize = 16;

const COMMON_STATES: &str = "common1.cns";
/// The bundled file is part of the engine. It keeps its first checksum, so that a correction blocks no results file.
const BUNDLED_COMMON_STATES: &str = "78d2d621";

/// The CRC-32 of each file that bears on play, by its name in lower case. Pictures and sounds do not.
pub type Fingerprint = BTreeMap<String, String>;

pub fn character_fingerprint(character: &Character) -> Fingerprint {
    let mut files = fingerprint(character.texts.iter().map(|text| &**text));
    let bundled = Place::bundled().child("data").child(COMMON_STATES).to_string();
    if character.texts.iter().any(|text| *text.name == bundled) {
        files.insert(COMMON_STATES.into(), BUNDLED_COMMON_STATES.into());
    }
    files
}

pub fn stage_fingerprint(stage: &Stage) -> Fingerprint {
    fingerprint([&*stage.text])
}

/// Of a lifebar, only the lengths of its effects bear on play, beside the timings that are among the rules.
pub fn lifebar_fingerprint(common: &Common) -> Fingerprint {
    let lengths =
        common.effects.actions.iter().map(|action| format!("{} {}\n", action.number, action.length().unwrap_or(-1)));
    fingerprint([&Text::new("fightfx.air", lengths.collect::<String>())])
}

fn fingerprint<'a>(texts: impl IntoIterator<Item = &'a Text>) -> Fingerprint {
    let mut hashers: BTreeMap<String, crc32fast::Hasher> = BTreeMap::new();
    for text in texts {
        let hasher =
            hashers.entry(text.name.rsplit(['/', '\\']).next().unwrap_or_default().to_lowercase()).or_default();
        // Version control may change line endings.
        text.bytes().split(|&byte| byte == b'\r').for_each(|part| hasher.update(part));
    }
    hashers.into_iter().map(|(name, hasher)| (name, format!("{:08x}", hasher.finalize()))).collect()
}

/// A sentence for each file of `owner` that differs.
pub fn changes(owner: &Place, then: &Fingerprint, now: &Fingerprint) -> Vec<String> {
    let changed = then.iter().filter(|&(name, hash)| now.get(name) != Some(hash)).map(|(name, _)| name);
    let added = now.keys().filter(|name| !then.contains_key(*name));
    changed.chain(added).map(|name| format!("{name} of {owner} has changed since the match was recorded")).collect()
}

/// The path to store: from `folder` if it is in there, so that a replay and its content can move together.
pub fn address(place: &Place, folder: Option<&Path>) -> String {
    let mut path = PathBuf::from(place.to_string());
    if place.disk_path().is_some() {
        let whole = absolute(&path);
        path = folder.and_then(|folder| whole.strip_prefix(absolute(folder)).ok()).unwrap_or(&whole).to_owned();
    }
    path.to_string_lossy().replace('\\', "/")
}

/// Whether an address is a path, and not empty or that of a bundled file.
pub fn is_on_disk(address: &Path) -> bool {
    !address.as_os_str().is_empty() && !address.starts_with(Place::bundled().to_string())
}

/// The way from a real folder to an absolute path.
pub fn relative(path: &Path, folder: &Path) -> PathBuf {
    // Links are followed only as far as the last `..`, so that one within a game's folder still moves with it.
    let above = path.ancestors().find(|start| start.ends_with(".."));
    let path =
        above.and_then(|above| Some(output::real(above).join(path.strip_prefix(above).ok()?))).unwrap_or(path.into());
    match pathdiff::diff_paths(&path, folder) {
        Some(way) if way.as_os_str().is_empty() => ".".into(),
        way => way.unwrap_or(path).to_string_lossy().replace('\\', "/").into(),
    }
}

/// A message with its paths in `folder` made relative.
pub fn without_folder(message: &str, folder: &Path) -> String {
    if folder.parent().is_none() {
        message.into()
    } else {
        message.replace(&format!("{}/", Place::on_disk(folder)), "")
    }
}

pub fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(Path::new(".").join(path))
        .map_or_else(|_| path.to_owned(), |whole| whole.components().collect())
}

/// Finds an address from the replay's folder; failing that, ever shorter ends of it from there and from `game`.
pub fn find(address: &str, folder: &Path, game: &Path) -> Result<Place, LoadError> {
    let bundled = Place::bundled();
    let parts: Vec<_> = address.split('/').collect();
    let found = match address.strip_prefix(bundled.to_string().trim_end_matches(['/', '\\'])) {
        Some(rest) => bundled.find(rest),
        None => file_at(folder, address).or_else(|| {
            let bases = [folder.to_owned(), game.to_owned(), game.join("chars")];
            let starts = parts.len().saturating_sub(LONGEST_END).max(1)..parts.len() - 1;
            let mut ends = starts.map(|start| parts[start..].join("/"));
            ends.find_map(|end| bases.iter().find_map(|base| file_at(base, &end)))
        }),
    };
    let advice = "the replay needs this file, which is gone; name the game folder that has it with --game";
    found.ok_or_else(|| LoadError::in_file(address, advice))
}

/// The path may lead through a zip.
fn file_at(folder: &Path, path: &str) -> Option<Place> {
    let find = |path: &str| Place::on_disk(folder).find_path(path.as_ref()).filter(|place| !place.is_folder());
    find(path).or_else(|| {
        let (zip, inner) = split_at_archive(path, '/')?;
        find(zip)?.opened().ok()?.find(inner)
    })
}
