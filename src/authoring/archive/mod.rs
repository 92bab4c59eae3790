//! Turns sprite and sound files into PNGs, WAVs and a manifest, and back.

mod colors;
mod sprites;

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::content::claim::OutputKind;
use crate::content::output::Files;
use crate::content::place::Place;
use crate::format::problem::LoadError;
use crate::format::sff::{self, Owner, SffVersion, SpriteFile};
use crate::format::snd::{self, SoundFile};

pub const MANIFEST: &str = "manifest.toml";
/// Version 1 has neither `sff` nor a palette's `unpacked`.
const VERSION: u32 = 2;
const SPRITES: OutputKind = OutputKind { name: "a sprite file", mark: sff::SIGNATURE };
const SOUNDS: OutputKind = OutputKind { name: "a sound file", mark: snd::SIGNATURE };

/// Entries may share their data, so a small file could unpack to any size. It may grow to this, or by this factor.
const MAX_UNPACKED_BYTES: usize = 256 << 20;
const MAX_GROWTH: usize = 8;

const NO_WAVE: &str = "not a WAV file";

fn is_wave(sound: &[u8]) -> bool {
    sound.starts_with(b"RIFF") && sound.get(8..12) == Some(b"WAVE")
}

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
    #[serde(skip_serializing_if = "Option::is_none")]
    sff: Option<SffVersion>,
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
            if !is_wave(&sound) {
                damaged.push(format!("sound {group},{index}: {NO_WAVE}"));
                continue;
            }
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

/// A manifest that is yet to be packed.
pub struct Packing {
    place: Place,
    manifest: Manifest,
}

impl Packing {
    pub fn read(path: &Path) -> Result<Self, LoadError> {
        let place = Place::on_disk(path);
        let manifest: Manifest = place.read_document()?.parse()?;
        let refusal = match () {
            _ if !(1..=VERSION).contains(&manifest.version) => {
                format!("this release reads manifests up to version {VERSION}")
            }
            _ if manifest.sprite.is_empty() == manifest.sound.is_empty() => {
                "a manifest lists either [[sprite]] or [[sound]] tables".into()
            }
            _ => return Ok(Self { place, manifest }),
        };
        Err(LoadError::in_file(place, refusal))
    }

    /// What it becomes, and that file's usual extension.
    pub fn kind(&self) -> (OutputKind, &'static str) {
        if self.manifest.sound.is_empty() { (SPRITES, "sff") } else { (SOUNDS, "snd") }
    }

    /// `doubts` gets what may not have been packed as it was meant.
    pub fn pack(&self, doubts: &mut Vec<LoadError>) -> Result<Vec<u8>, LoadError> {
        if self.manifest.sound.is_empty() {
            return sprites::pack(self, doubts);
        }
        let read = |entry: &SoundEntry| {
            let place = self.find(&entry.file);
            let sound = place.read()?.into_owned();
            if is_wave(&sound) { Ok((entry.number, sound)) } else { Err(LoadError::in_file(place, NO_WAVE)) }
        };
        let bytes = snd::write(&self.manifest.sound.iter().map(read).collect::<Result<Vec<_>, _>>()?);
        bytes.ok_or_else(|| LoadError::in_file(&self.place, "a sound file holds 4 GiB at most"))
    }

    fn find(&self, file: &Path) -> Place {
        let folder = self.place.parent();
        folder.find_path(file).unwrap_or_else(|| folder.child(file))
    }
}
