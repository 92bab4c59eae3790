//! Turns sprite and sound files into PNGs, WAVs and a manifest, and back.

mod sprites;

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::content::output::Files;
use crate::content::place::Place;
use crate::format::problem::LoadError;
use crate::format::sff::{Owner, SpriteFile};
use crate::format::snd::{self, SoundFile};

pub const MANIFEST: &str = "manifest.toml";
const VERSION: u32 = 1;

/// Entries may share their data, so a small file could unpack to any size. It may grow to this, or by this factor.
const MAX_UNPACKED_BYTES: usize = 256 << 20;
const MAX_GROWTH: usize = 8;

/// The files that have been unpacked so far.
struct Unpacked {
    files: Files,
    room: usize,
}

impl Unpacked {
    fn add(&mut self, name: PathBuf, bytes: Vec<u8>) -> Result<(), String> {
        self.room = self.room.checked_sub(bytes.len()).ok_or_else(|| {
            format!(
                "unpacks to more than the limit of {} MiB, or {MAX_GROWTH} times its size",
                MAX_UNPACKED_BYTES >> 20
            )
        })?;
        self.files.push((name, bytes));
        Ok(())
    }
}

#[derive(Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Manifest {
    version: u32,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    palette: Vec<sprites::PaletteEntry>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    sprite: Vec<sprites::SpriteEntry>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    sound: Vec<SoundEntry>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct SoundEntry {
    number: [i32; 2],
    file: PathBuf,
}

/// Every name is made here from numbers, so none can lead out of the folder. `damaged` gets what was left out.
pub fn unpack(place: &Place, damaged: &mut Vec<String>) -> Result<Files, LoadError> {
    let unusable = |message: &str| LoadError::in_file(place, message);
    let bytes = place.read()?;
    let mut manifest = Manifest { version: VERSION, ..Manifest::default() };
    let mut unpacked =
        Unpacked { files: Files::new(), room: bytes.len().saturating_mul(MAX_GROWTH).max(MAX_UNPACKED_BYTES) };
    if bytes.starts_with(snd::SIGNATURE) {
        let sounds = SoundFile::parse(bytes).ok_or_else(|| unusable("the header is cut short"))?;
        for number @ [group, index] in sounds.numbers() {
            let file = PathBuf::from(format!("{group}_{index}.wav"));
            let sound = sounds.sound(number).unwrap_or_default().to_vec();
            unpacked.add(file.clone(), sound).map_err(|message| unusable(&message))?;
            manifest.sound.push(SoundEntry { number, file });
        }
    } else {
        let file = SpriteFile::parse(bytes, Owner::Character).map_err(unusable)?;
        sprites::unpack(&file, &mut manifest, &mut unpacked, damaged).map_err(|message| unusable(&message))?;
    }
    let manifest = toml::to_string(&manifest).map_err(|error| unusable(&error.to_string()))?;
    unpacked.files.push((MANIFEST.into(), manifest.into()));
    Ok(unpacked.files)
}

/// The file that a manifest describes, and its usual extension.
pub fn pack(path: &Path) -> Result<(Vec<u8>, &'static str), LoadError> {
    let manifest: Manifest = Place::on_disk(path).read_document()?.parse()?;
    let unusable = |message: &str| LoadError::in_file(path.display(), message);
    let folder = path.with_file_name("");
    let beside =
        |file: &Path| Place::on_disk(&folder).find_path(file).unwrap_or_else(|| Place::on_disk(folder.join(file)));
    match (manifest.sprite.is_empty(), manifest.sound.is_empty()) {
        _ if manifest.version != VERSION => {
            Err(unusable(&format!("this release reads manifests of version {VERSION}")))
        }
        (false, true) => sprites::pack(&manifest, path, beside).map(|bytes| (bytes, "sff")),
        (true, false) => {
            let sounds =
                manifest.sound.iter().map(|sound| Ok((sound.number, beside(&sound.file).read()?.into_owned())));
            let bytes = snd::write(&sounds.collect::<Result<Vec<_>, LoadError>>()?);
            Ok((bytes.ok_or_else(|| unusable("a sound file holds 4 GiB at most"))?, "snd"))
        }
        _ => Err(unusable("a manifest lists either [[sprite]] or [[sound]] tables")),
    }
}
