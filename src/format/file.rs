//! Finds and reads content, on disk, inside a zip or embedded in the binary.
//!
//! Content was written on Windows, so names match in any letter case and with either slash.

use std::borrow::Cow;
use std::fmt;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use include_dir::{Dir, include_dir};
use zip::ZipArchive;

use super::problem::LoadError;
use super::text::{Text, show};

/// Sprite files reach hundreds of MiB.
pub const MAX_FILE_BYTES: u64 = 2 << 30;

static BUNDLED: [(&str, Dir); 3] = [
    ("chars", include_dir!("$CARGO_MANIFEST_DIR/chars")),
    ("data", include_dir!("$CARGO_MANIFEST_DIR/data")),
    ("stages", include_dir!("$CARGO_MANIFEST_DIR/stages")),
];

/// The place of a file or a folder of content.
#[derive(Clone, Debug)]
pub struct Place {
    store: Store,
    path: PathBuf,
}

#[derive(Clone, Debug)]
enum Store {
    Disk,
    Bundled,
    Zip(Arc<Zip>),
}

#[derive(Debug)]
struct Zip {
    path: PathBuf,
    /// The path of each entry, by index.
    entries: Vec<PathBuf>,
    archive: Mutex<ZipArchive<fs::File>>,
}

impl Place {
    pub fn on_disk(path: impl Into<PathBuf>) -> Self {
        Self { store: Store::Disk, path: path.into() }
    }

    /// The folder that holds the embedded `chars`, `data` and `stages`.
    pub fn bundled() -> Self {
        Self { store: Store::Bundled, path: PathBuf::new() }
    }

    /// The top folder of a zip.
    pub fn in_zip(path: &Path) -> Result<Self, LoadError> {
        let unreadable = |error: &dyn fmt::Display| LoadError::in_file(path.display(), error);
        let file = open_regular(path).map_err(|error| unreadable(&error))?;
        let mut archive = ZipArchive::new(file).map_err(|error| unreadable(&error))?;
        let entries = (0..archive.len())
            .map(|index| Ok(parts(&show(archive.by_index_raw(index)?.name_raw())).collect()))
            .collect::<Result<_, zip::result::ZipError>>()
            .map_err(|error| unreadable(&error))?;
        let zip = Zip { path: path.to_owned(), entries, archive: Mutex::new(archive) };
        Ok(Self { store: Store::Zip(Arc::new(zip)), path: PathBuf::new() })
    }

    /// The file on disk that holds this one: itself, or its zip.
    pub fn disk_path(&self) -> Option<&Path> {
        match &self.store {
            Store::Disk => Some(&self.path),
            Store::Zip(zip) => Some(&zip.path),
            Store::Bundled => None,
        }
    }

    pub fn name(&self) -> Cow<'_, str> {
        self.path.file_name().unwrap_or_default().to_string_lossy()
    }

    pub fn stem(&self) -> Cow<'_, str> {
        self.path.file_stem().unwrap_or_default().to_string_lossy()
    }

    pub fn has_extension(&self, extension: &str) -> bool {
        self.path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
    }

    /// The folder that this is in.
    pub fn parent(&self) -> Self {
        match self.store {
            Store::Disk if self.path.file_name().is_none() => self.child(".."),
            _ => Self { store: self.store.clone(), path: self.path.parent().unwrap_or(&self.path).to_owned() },
        }
    }

    /// What a file refers to as `name`, starting from this folder.
    pub fn find(&self, name: impl AsRef<[u8]>) -> Option<Self> {
        parts(&show(name.as_ref())).try_fold(self.clone(), |folder, part| {
            if part == ".." {
                return Some(folder.parent());
            }
            let exact = folder.child(part);
            if matches!(folder.store, Store::Disk) && exact.path.exists() {
                return Some(exact);
            }
            let wanted = part.to_lowercase();
            folder.children().into_iter().find(|child| child.name().to_lowercase() == wanted)
        })
    }

    /// What this folder holds, sorted by name.
    pub fn children(&self) -> Vec<Self> {
        let mut names: Vec<std::ffi::OsString> = match &self.store {
            Store::Disk => {
                let entries = fs::read_dir(Path::new(".").join(&self.path)).into_iter().flatten().flatten();
                entries.map(|entry| entry.file_name()).collect()
            }
            Store::Zip(zip) => {
                let inside = zip.entries.iter().filter_map(|entry| entry.strip_prefix(&self.path).ok());
                inside.filter_map(|rest| rest.iter().next().map(Into::into)).collect()
            }
            Store::Bundled => match self.bundled_root() {
                Some((root, rest)) => {
                    let folder = if rest.as_os_str().is_empty() { Some(root) } else { root.get_dir(rest) };
                    let entries = folder.into_iter().flat_map(Dir::entries);
                    entries.filter_map(|entry| entry.path().file_name().map(Into::into)).collect()
                }
                None => BUNDLED.iter().map(|(name, _)| name.into()).collect(),
            },
        };
        names.sort();
        names.dedup();
        names.iter().map(|name| self.child(name)).collect()
    }

    pub fn is_folder(&self) -> bool {
        match self.store {
            Store::Disk => Path::new(".").join(&self.path).is_dir(),
            _ => !self.children().is_empty(),
        }
    }

    pub fn read(&self) -> Result<Cow<'static, [u8]>, LoadError> {
        let missing = || std::io::Error::other("no such file");
        let bytes = match &self.store {
            Store::Disk => open_regular(&self.path).and_then(read_limited).map(Cow::Owned),
            Store::Bundled => {
                let file = self.bundled_root().and_then(|(root, rest)| root.get_file(rest));
                file.map(|file| Cow::Borrowed(file.contents())).ok_or_else(missing)
            }
            Store::Zip(zip) => {
                zip.entries.iter().position(|entry| *entry == self.path).ok_or_else(missing).and_then(|index| {
                    let mut archive = zip.archive.lock().unwrap_or_else(PoisonError::into_inner);
                    read_limited(archive.by_index(index)?).map(Cow::Owned)
                })
            }
        };
        bytes.map_err(|error| LoadError::in_file(self, error))
    }

    pub fn read_text(&self) -> Result<Text, LoadError> {
        Ok(Text::new(self.to_string(), self.read()?))
    }

    fn child(&self, name: impl AsRef<Path>) -> Self {
        Self { store: self.store.clone(), path: self.path.join(name) }
    }

    fn bundled_root(&self) -> Option<(&'static Dir<'static>, &Path)> {
        BUNDLED.iter().find_map(|(name, root)| Some((root, self.path.strip_prefix(name).ok()?)))
    }
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let path = match &self.store {
            Store::Disk => self.path.clone(),
            Store::Bundled => Path::new("<bundled>").join(&self.path),
            Store::Zip(zip) => zip.path.join(&self.path),
        };
        formatter.write_str(&show(path.as_os_str().as_encoded_bytes()))
    }
}

fn parts(name: &str) -> impl Iterator<Item = &str> {
    name.split(['/', '\\']).filter(|part| !matches!(*part, "" | "."))
}

/// Opening a pipe or a device could block forever.
fn open_regular(path: &Path) -> std::io::Result<fs::File> {
    if fs::metadata(path)?.is_file() { fs::File::open(path) } else { Err(std::io::Error::other("not a regular file")) }
}

fn read_limited(source: impl Read) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if source.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_FILE_BYTES {
        return Err(std::io::Error::other(format!("larger than the limit of {} GiB a file", MAX_FILE_BYTES >> 30)));
    }
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_match_in_any_case_and_with_either_slash() {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("Act")).unwrap();
        fs::write(folder.path().join("Act/ONE.act"), "found").unwrap();
        let place = Place::on_disk(folder.path());
        assert_eq!(*place.find(r".\act\..\ACT/one.ACT").unwrap().read().unwrap(), *b"found");
        assert!(place.find("act/two.act").is_none());
        assert!(place.find("act").unwrap().read().unwrap_err().to_string().contains("not a regular file"));
    }
}
