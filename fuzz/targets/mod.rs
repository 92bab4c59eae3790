//! Fuzz targets: no input may make one panic, hang or exhaust the stack or memory.
//!
//! `scripts/fuzz` runs a target under libFuzzer, and the tests run each on a few seeded mutations of its seeds.

mod generator;
mod media;
#[cfg(test)]
mod mutations;
mod scenes;
mod screens;
mod scripts;
mod tools;

use std::fs;

use tempfile::TempDir;

use crate::content::place::Place;

pub struct Target {
    pub name: &'static str,
    pub run: fn(&[u8]),
    /// Small, sound inputs to start from.
    pub seeds: fn() -> Vec<Vec<u8>>,
}

pub fn targets() -> impl Iterator<Item = &'static Target> {
    [
        media::TARGETS,
        scenes::TARGETS,
        screens::TARGETS,
        scripts::TARGETS, //
        tools::TARGETS,
    ]
    .into_iter()
    .flatten()
}

/// A file of the bundled content, such as `chars/mira/mira.air`.
fn bundled(path: &str) -> Vec<u8> {
    Place::bundled().find(path).expect("a bundled file").read().expect("a readable file").into_owned()
}

/// The first of these files, with the others beside it.
fn in_memory(files: &[(&str, &[u8])]) -> Place {
    Place::bundled().with_files(files).find(files[0].0).expect("a file that was just added")
}

/// Files on disk, for what is given a path. They are removed when this is dropped.
struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &[u8])]) -> Self {
        let folder = tempfile::tempdir().expect("a temporary folder");
        for (name, bytes) in files {
            fs::write(folder.path().join(name), bytes).expect("a writable folder");
        }
        Self(folder)
    }

    fn place(&self, name: &str) -> Place {
        Place::on_disk(self.0.path().join(name))
    }
}
