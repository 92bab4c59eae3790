//! Files in memory: the bundled ones, an editor's unsaved text, or the few lines of a test.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use include_dir::{Dir, DirEntry, include_dir};

use super::{Store, names_among};
use crate::format::limit::SizeLimit;

static BUNDLED: [(&str, Dir); 3] = [
    ("chars", include_dir!("$CARGO_MANIFEST_DIR/chars")),
    ("data", include_dir!("$CARGO_MANIFEST_DIR/data")),
    ("stages", include_dir!("$CARGO_MANIFEST_DIR/stages")),
];

#[derive(Debug)]
pub struct Memory {
    pub files: BTreeMap<PathBuf, Cow<'static, [u8]>>,
    /// The store that has all the other files.
    pub below: Option<Arc<dyn Store>>,
}

impl Memory {
    pub fn bundled() -> Self {
        let mut files = BTreeMap::new();
        let mut folders: Vec<_> = BUNDLED.iter().map(|(shelf, folder)| (Path::new(shelf), folder)).collect();
        while let Some((shelf, folder)) = folders.pop() {
            for entry in folder.entries() {
                match entry {
                    DirEntry::Dir(inner) => folders.push((shelf, inner)),
                    DirEntry::File(file) => _ = files.insert(shelf.join(file.path()), file.contents().into()),
                }
            }
        }
        Self { files, below: None }
    }
}

impl Store for Memory {
    fn names(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        let below = self.below.iter().flat_map(|below| below.names(folder)).flatten();
        Ok(names_among(&self.files, folder).chain(below).collect())
    }

    fn changed(&self, folder: &Path) -> Option<SystemTime> {
        self.below.as_ref()?.changed(folder)
    }

    fn is_folder(&self, path: &Path) -> bool {
        names_among(&self.files, path).next().is_some()
            || self.below.as_ref().is_some_and(|below| below.is_folder(path))
    }

    fn has(&self, path: &Path) -> bool {
        self.files.contains_key(path)
            || self.is_folder(path)
            || self.below.as_ref().is_some_and(|below| below.has(path))
    }

    fn read(&self, path: &Path, limit: SizeLimit) -> io::Result<Cow<'static, [u8]>> {
        match (self.files.get(path), &self.below) {
            (Some(bytes), _) => limit.check(bytes.len() as u64).map(|()| bytes.clone()),
            (None, Some(below)) => below.read(path, limit),
            (None, None) => Err(io::ErrorKind::NotFound.into()),
        }
    }

    fn prefix(&self) -> &Path {
        self.below.as_ref().map_or(Path::new("<bundled>"), |below| below.prefix())
    }

    fn disk_path<'a>(&'a self, path: &'a Path) -> Option<&'a Path> {
        self.below.as_ref()?.disk_path(path)
    }

    fn is_disk(&self) -> bool {
        self.below.as_ref().is_some_and(|below| below.is_disk())
    }
}
