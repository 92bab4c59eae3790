//! Finds and reads content, on disk, inside a zip or embedded in the binary.

mod limit;
mod name;
mod zip;

use std::borrow::Cow;
use std::collections::HashSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, fs, io};

use include_dir::{Dir, include_dir};

pub use self::limit::{MAX_FILE, SizeLimit};
use self::zip::Zip;
use crate::format::encoding::readings;
use crate::format::problem::LoadError;
use crate::format::text::{MAX_TEXT, Text, show};

/// A longer name is not looked for. Windows allows a path 260 characters.
const MAX_NAME_BYTES: usize = 4096;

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

impl Place {
    pub fn on_disk(path: impl Into<PathBuf>) -> Self {
        Self { store: Store::Disk, path: path.into() }
    }

    /// The folder that holds the embedded `chars`, `data` and `stages`.
    pub fn bundled() -> Self {
        Self { store: Store::Bundled, path: PathBuf::new() }
    }

    /// The top folder of a zip on disk. Anything else stays what it is.
    pub fn opened(&self) -> Result<Self, LoadError> {
        if !matches!(self.store, Store::Disk) || !self.has_extension("zip") || self.is_folder() {
            return Ok(self.clone());
        }
        let zip = Zip::open(&self.path).map_err(|error| LoadError::in_file(self, error))?;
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

    /// To show, and to `find` it by.
    pub fn name(&self) -> Cow<'_, str> {
        show(self.path.file_name().unwrap_or_default().as_encoded_bytes()).into()
    }

    pub fn stem(&self) -> Cow<'_, str> {
        show(self.path.file_stem().unwrap_or_default().as_encoded_bytes()).into()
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
        let name = Some(name.as_ref()).filter(|name| name.len() <= MAX_NAME_BYTES)?;
        readings(name).iter().find_map(|path| name::parts(path).try_fold(self.clone(), Self::enter))
    }

    /// Likewise for a path in one of our own formats, which may also be absolute.
    pub fn find_path(&self, path: &Path) -> Option<Self> {
        let root = path.ancestors().last().filter(|_| path.has_root()).unwrap_or("".as_ref());
        let exact = Some(self.child(path)).filter(|exact| exact.is_on_disk());
        exact.or_else(|| self.child(root).find(path.strip_prefix(root).ok()?.as_os_str().as_encoded_bytes()))
    }

    fn is_on_disk(&self) -> bool {
        matches!(self.store, Store::Disk) && self.path.exists()
    }

    fn enter(self, part: &str) -> Option<Self> {
        if part == ".." {
            return Some(self.parent());
        }
        let exact = self.child(part);
        if exact.is_on_disk() {
            return Some(exact);
        }
        let names = self.names();
        name::position(part, names.iter().map(|name| name.as_encoded_bytes())).map(|index| self.child(&names[index]))
    }

    /// What this folder holds, sorted by name.
    pub fn children(&self) -> Vec<Self> {
        self.names().iter().map(|name| self.child(name)).collect()
    }

    /// What this folder holds, then what those hold, and so on. A folder is entered once, however many links lead to it.
    pub fn levels(&self) -> impl Iterator<Item = Vec<Self>> + use<> {
        let (mut level, mut entered) = (vec![self.clone()], HashSet::new());
        std::iter::from_fn(move || {
            let is_new = |place: &&Self| match place.store {
                Store::Disk => Path::new(".").join(&place.path).canonicalize().is_ok_and(|real| entered.insert(real)),
                _ => true,
            };
            level = level.iter().filter(|place| place.is_folder()).filter(is_new).flat_map(Self::children).collect();
            (!level.is_empty()).then(|| level.clone())
        })
    }

    /// The files that are at most `depth` levels down, sorted by path.
    pub fn files(&self, depth: usize) -> Vec<Self> {
        let mut files: Vec<_> = self.levels().take(depth).flatten().filter(|place| !place.is_folder()).collect();
        files.sort_by(|one, other| one.path.cmp(&other.path));
        files
    }

    fn names(&self) -> Vec<OsString> {
        let mut names: Vec<OsString> = match &self.store {
            Store::Disk => {
                let entries = fs::read_dir(Path::new(".").join(&self.path)).into_iter().flatten().flatten();
                entries.map(|entry| entry.file_name()).collect()
            }
            Store::Zip(zip) => zip.names(&self.path).map(Into::into).collect(),
            Store::Bundled => match self.bundled_root() {
                Some((root, rest)) => {
                    let folder = if rest.as_os_str().is_empty() { Some(root) } else { root.get_dir(rest) };
                    let entries = folder.into_iter().flat_map(Dir::entries);
                    entries.filter_map(|entry| entry.path().file_name().map(Into::into)).collect()
                }
                None => BUNDLED.iter().map(|(name, _)| name.into()).collect(),
            },
        };
        names.retain(|name| !name::is_litter(name.as_encoded_bytes()));
        names.sort();
        names.dedup();
        names
    }

    pub fn is_folder(&self) -> bool {
        match &self.store {
            Store::Disk => Path::new(".").join(&self.path).is_dir(),
            Store::Zip(zip) => zip.names(&self.path).next().is_some(),
            Store::Bundled => !self.names().is_empty(),
        }
    }

    pub fn read(&self) -> Result<Cow<'static, [u8]>, LoadError> {
        self.read_within(MAX_FILE)
    }

    /// A file past the limit is refused by its size, unread.
    pub fn read_within(&self, limit: SizeLimit) -> Result<Cow<'static, [u8]>, LoadError> {
        let bytes = match &self.store {
            Store::Disk => limit::open_regular(&self.path).and_then(|(file, size)| {
                limit.check(size)?;
                limit::read_up_to(file, size, size).map(Cow::Owned)
            }),
            Store::Bundled => {
                let file = self.bundled_root().and_then(|(root, rest)| root.get_file(rest));
                file.map(|file| Cow::Borrowed(file.contents())).ok_or(io::ErrorKind::NotFound.into())
            }
            Store::Zip(zip) => zip.read(&self.path, limit).map(Cow::Owned),
        };
        bytes.map_err(|error| LoadError::in_file(self, error))
    }

    pub fn read_text(&self) -> Result<Text, LoadError> {
        Text::within_limit(self.to_string(), self.read_within(MAX_TEXT)?)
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
        // Each folder may have been named in another encoding. Messages and JSON have `/` on Windows too.
        let parts = path.as_os_str().as_encoded_bytes().split(|&byte| std::path::is_separator(byte.into()));
        formatter.write_str(&parts.map(show).collect::<Vec<_>>().join("/"))
    }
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

    #[test]
    fn names_match_across_encodings() {
        let folder = tempfile::tempdir().unwrap();
        // The third is what Chinese Windows makes of a Japanese name, and the last is decomposed.
        for name in ["表.cns", "ア.cns", "儕儏僂.cns", "ヂ.cns", "Jose\u{301}　２.cns"] {
            fs::write(folder.path().join(name), name).unwrap();
        }
        let find = |name: &[u8]| Place::on_disk(folder.path()).find(name).map(|place| place.read().unwrap());
        assert_eq!(find(b".\\\x95\\.CNS").unwrap(), "表.cns".as_bytes());
        assert_eq!(find(b"\x83a.cns").unwrap(), "ヂ.cns".as_bytes());
        assert_eq!(find("リュウ.cns".as_bytes()).unwrap(), "儕儏僂.cns".as_bytes());
        assert!(find("JOSÉ   ２.cns".as_bytes()).is_some());
        assert_eq!(find("ケン.cns".as_bytes()), None);
    }
}
