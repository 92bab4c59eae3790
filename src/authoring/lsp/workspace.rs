//! The files that are open, and the character that each belongs to.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::analysis::Analysis;
use crate::content::game_folder::GameFolder;
use crate::content::place::Place;
use crate::format::problem::LoadError;
use crate::format::text::{Text, section};
use crate::script::character::{Character, Overlays};

/// How far above a file its DEF may be, and how far below the workspace's top.
const DEPTH: usize = 4;

#[derive(Default)]
pub struct Workspace {
    pub top: Option<PathBuf>,
    /// As the editor has them.
    documents: BTreeMap<PathBuf, String>,
    /// The DEF of each of them that has one.
    owners: BTreeMap<PathBuf, PathBuf>,
    /// By DEF.
    characters: BTreeMap<PathBuf, Result<Analysis, LoadError>>,
    /// The DEFs whose files have changed since their analysis.
    stale: BTreeSet<PathBuf>,
}

impl Workspace {
    pub fn set(&mut self, path: PathBuf, text: String) {
        let is_new = self.documents.insert(path.clone(), text).is_none();
        if is_new || Place::on_disk(&path).has_extension("def") {
            self.find_owners(is_new.then_some(&path));
        }
        let reads_it = |analysis: &Result<Analysis, LoadError>| {
            analysis.as_ref().is_ok_and(|analysis| analysis.text_at(&path).is_some())
        };
        let readers =
            self.characters.iter().filter(|(_, analysis)| reads_it(analysis)).map(|(definition, _)| definition);
        self.stale.extend(readers.chain(self.owners.get(&path)).cloned());
    }

    pub fn close(&mut self, path: &Path) {
        self.documents.remove(path);
        self.owners.remove(path);
        self.touch_all();
    }

    /// For when any file on disk may have changed.
    pub fn touch_all(&mut self) {
        self.find_owners(None);
        self.characters.retain(|definition, _| self.owners.values().any(|owner| owner == definition));
        self.stale = self.owners.values().cloned().collect();
    }

    /// The whole workspace is searched only for a file that has just been opened, and has no DEF near it.
    fn find_owners(&mut self, opened: Option<&PathBuf>) {
        let disk = self.disk();
        for path in self.documents.keys() {
            if self.owners.get(path).is_some_and(|owner| opened.is_some() || names(&disk.child(owner), path)) {
                continue;
            }
            let near = path.ancestors().skip(1).take(DEPTH).flat_map(|folder| {
                let mut files = disk.child(folder).children();
                files.sort_by_key(|file| Some(&*file.stem()) != folder.file_name().and_then(|name| name.to_str()));
                files
            });
            let anywhere =
                self.top.iter().filter(|_| opened == Some(path)).flat_map(|top| disk.child(top).files(DEPTH));
            let owner = [disk.child(path)]
                .into_iter()
                .chain(near)
                .chain(anywhere)
                .find(|file| file.has_extension("def") && names(file, path));
            match owner.as_ref().and_then(Place::disk_path) {
                Some(owner) => {
                    self.stale.extend(self.owners.insert(path.clone(), owner.into()).into_iter().chain([owner.into()]))
                }
                None => _ = self.owners.remove(path),
            }
        }
    }

    /// With the editor's text in place of what is saved.
    fn disk(&self) -> Place {
        let files: Vec<_> = self.documents.iter().filter_map(|(path, text)| Some((path.to_str()?, text))).collect();
        Place::on_disk("").with_files(&files)
    }

    pub fn text(&self, path: &Path) -> Option<Text> {
        self.disk().child(path).read_text().ok()
    }

    /// Analyses again what has changed.
    pub fn characters(&mut self) -> impl Iterator<Item = (&PathBuf, &Result<Analysis, LoadError>)> {
        for definition in std::mem::take(&mut self.stale) {
            let is_game = |folder: &&Path| folder.join("chars").is_dir() && folder.join("data").is_dir();
            let disk = self.disk();
            let game = GameFolder {
                root: definition.ancestors().take(DEPTH + 1).find(is_game).map(|folder| disk.child(folder)),
            };
            let media = self.characters.remove(&definition).and_then(Result::ok).map(Analysis::retire);
            let loaded = Character::load(&disk.child(&definition), &game, &Overlays::default());
            self.characters.insert(definition, loaded.map(|character| Analysis::new(Arc::new(character), media)));
        }
        self.characters.iter()
    }

    pub fn analysis(&mut self, path: &Path) -> Option<&Analysis> {
        let owner = self.owners.get(path)?.clone();
        self.characters().find(|(definition, _)| **definition == owner)?.1.as_ref().ok()
    }
}

/// Whether a character's DEF is this file, or names it.
fn names(definition: &Place, path: &Path) -> bool {
    let Ok(text) = definition.read_text() else { return false };
    let (sections, folder) = (text.sections(), definition.parent());
    let files = section(&sections, "files");
    let named = files
        .entries()
        .filter(|entry| !entry.key.to_ascii_lowercase().starts_with(b"pal"))
        .filter_map(|entry| folder.find(entry.unquoted()));
    ["cmd", "cns", "anim"].iter().any(|key| files.entry(key).is_some())
        && [definition.clone()].into_iter().chain(named).any(|file| file.disk_path() == Some(path))
}
