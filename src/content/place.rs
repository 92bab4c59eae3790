//! The place of a file in any store, and how a name leads from one to another.

use std::borrow::Cow;
use std::collections::HashSet;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use super::listing::{self, Listings};
use super::name;
use super::store::{ARCHIVES, Archive, Disk, Memory, Store};
use crate::format::encoding::readings;
use crate::format::limit::SizeLimit;
use crate::format::problem::LoadError;

/// Sprite files reach hundreds of MiB.
pub const MAX_FILE: SizeLimit = SizeLimit { bytes: 2 << 30, of: "a file" };
/// A longer name is not looked for. Windows allows a path 260 characters.
const MAX_NAME_BYTES: usize = 4096;

/// The place of a file or a folder of content.
#[derive(Clone, Debug)]
pub struct Place {
    store: Arc<dyn Store>,
    /// Shared with every place that is found from this one.
    listings: Arc<Listings>,
    path: PathBuf,
}

impl Place {
    fn within(store: Arc<dyn Store>, path: PathBuf) -> Self {
        Self { store, listings: Arc::default(), path }
    }

    pub fn on_disk(path: impl Into<PathBuf>) -> Self {
        Self::within(Arc::new(Disk), path.into())
    }

    /// The folder that holds the embedded `chars`, `data` and `stages`.
    pub fn bundled() -> Self {
        static BUNDLED: LazyLock<Place> = LazyLock::new(|| Place::within(Arc::new(Memory::bundled()), PathBuf::new()));
        BUNDLED.clone()
    }

    /// This folder with some files added or replaced, for whatever is found from it. Nothing is written.
    pub fn with_files<B: AsRef<[u8]>>(&self, files: &[(&str, B)]) -> Self {
        let files = files.iter().map(|(name, bytes)| (self.path.join(name), bytes.as_ref().to_vec().into())).collect();
        Self::within(Arc::new(Memory { files, below: Some(self.store.clone()) }), self.path.clone())
    }

    /// The top folder of an archive on disk. Anything else stays what it is.
    pub fn opened(&self) -> Result<Self, LoadError> {
        if !self.store.is_disk() || !self.is_archive() {
            return Ok(self.clone());
        }
        let archive = Archive::open(&self.path).map_err(|error| LoadError::in_file(self, error))?;
        Ok(Self::within(Arc::new(archive), PathBuf::new()))
    }

    pub fn is_archive(&self) -> bool {
        ARCHIVES.iter().any(|extension| self.has_extension(extension)) && !self.is_folder()
    }

    /// The file on disk that holds this one: itself, or its archive.
    pub fn disk_path(&self) -> Option<&Path> {
        self.store.disk_path(&self.path)
    }

    /// What changes when its file on disk is saved.
    pub fn stamp(&self) -> Option<(std::time::SystemTime, u64)> {
        let file = self.disk_path()?.metadata().ok()?;
        Some((file.modified().ok()?, file.len()))
    }

    /// To show, and to `find` it by.
    pub fn name(&self) -> Cow<'_, str> {
        name::show(self.path.file_name().unwrap_or_default().as_encoded_bytes()).into()
    }

    pub fn stem(&self) -> Cow<'_, str> {
        name::show(self.path.file_stem().unwrap_or_default().as_encoded_bytes()).into()
    }

    pub fn has_extension(&self, extension: &str) -> bool {
        self.path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
    }

    /// The folder that this is in.
    pub fn parent(&self) -> Self {
        if self.store.is_disk() && self.path.file_name().is_none() {
            return self.child("..");
        }
        self.at(self.path.parent().unwrap_or(&self.path).to_owned())
    }

    /// What a file refers to as `name`, starting from this folder.
    pub fn find(&self, name: impl AsRef<[u8]>) -> Option<Self> {
        let name = Some(name.as_ref()).filter(|name| name.len() <= MAX_NAME_BYTES)?;
        readings(name).iter().find_map(|path| name::parts(path).try_fold(self.clone(), Self::enter))
    }

    /// Likewise for a path in one of our own formats, which may also be absolute.
    pub fn find_path(&self, path: &Path) -> Option<Self> {
        let root = path.ancestors().last().filter(|_| path.has_root()).unwrap_or("".as_ref());
        let exact = Some(self.child(path)).filter(Self::exists);
        exact.or_else(|| self.child(root).find(path.strip_prefix(root).ok()?.as_os_str().as_encoded_bytes()))
    }

    fn exists(&self) -> bool {
        self.store.has(&self.path)
    }

    fn enter(self, part: &str) -> Option<Self> {
        if part == ".." {
            return Some(self.parent());
        }
        let exact = self.child(part);
        if exact.exists() {
            return Some(exact);
        }
        self.listings.find(&*self.store, &self.path, part).map(|name| self.child(name))
    }

    /// What this folder holds, sorted by name.
    pub fn children(&self) -> Vec<Self> {
        listing::names(&*self.store, &self.path).iter().map(|name| self.child(name)).collect()
    }

    /// What this folder holds, then what those hold, and so on. A folder is entered once, however many links lead to it.
    pub fn levels(&self) -> impl Iterator<Item = Vec<Self>> + use<> {
        let (mut level, mut entered) = (vec![self.clone()], HashSet::new());
        std::iter::from_fn(move || {
            let is_new = |place: &&Self| {
                !place.store.is_disk()
                    || Path::new(".").join(&place.path).canonicalize().is_ok_and(|real| entered.insert(real))
            };
            level = level.iter().filter(|place| place.is_folder()).filter(is_new).flat_map(Self::children).collect();
            (!level.is_empty()).then(|| level.clone())
        })
    }

    /// The files that are at most `depth` levels down, sorted by path, and the folders that fail `check_folder`.
    pub fn files(&self, depth: usize) -> Vec<Self> {
        let is_wanted = |place: &Self| !place.is_folder() || place.check_folder().is_err();
        let mut files: Vec<_> = self.levels().take(depth).flatten().chain([self.clone()]).filter(is_wanted).collect();
        files.sort_by(|one, other| one.path.cmp(&other.path));
        files
    }

    /// Refuses a folder that cannot be looked into, which would otherwise seem empty.
    pub fn check_folder(&self) -> Result<(), LoadError> {
        let listed = if self.is_folder() { self.store.names(&self.path).map(drop) } else { Ok(()) };
        listed.map_err(|error| LoadError::in_file(self, format!("the folder cannot be read: {error}")))
    }

    pub fn is_folder(&self) -> bool {
        self.store.is_folder(&self.path)
    }

    pub fn read(&self) -> Result<Cow<'static, [u8]>, LoadError> {
        self.read_within(MAX_FILE)
    }

    /// A file past the limit is refused by its size, unread.
    pub fn read_within(&self, limit: SizeLimit) -> Result<Cow<'static, [u8]>, LoadError> {
        self.check_folder()?;
        self.store.read(&self.path, limit).map_err(|error| LoadError::in_file(self, error))
    }

    /// By its exact name, whether it is there or not.
    pub fn child(&self, name: impl AsRef<Path>) -> Self {
        self.at(self.path.join(name))
    }

    fn at(&self, path: PathBuf) -> Self {
        Self { store: self.store.clone(), listings: self.listings.clone(), path }
    }
}

/// Splits `a.zip:b.def` at its `:`, or likewise at another separator after an archive's name.
pub fn split_at_archive(path: &str, separator: char) -> Option<(&str, &str)> {
    let is_archive = |start: &str| {
        Path::new(start).extension().is_some_and(|own| ARCHIVES.iter().any(|known| own.eq_ignore_ascii_case(known)))
    };
    path.match_indices(separator).map(|(end, _)| (&path[..end], &path[end + 1..])).find(|(start, _)| is_archive(start))
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let path = self.store.prefix().join(&self.path);
        // Each folder may have been named in another encoding. Messages and JSON have `/` on Windows too.
        let parts = path.as_os_str().as_encoded_bytes().split(|&byte| std::path::is_separator(byte.into()));
        formatter.write_str(&parts.map(name::show).collect::<Vec<_>>().join("/"))
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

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
    fn files_in_memory_hide_those_on_disk_and_stand_among_them() {
        let folder = tempfile::tempdir().unwrap();
        for name in ["a.cns", "b.cns"] {
            fs::write(folder.path().join(name), "saved").unwrap();
        }
        let place = Place::on_disk(folder.path()).with_files(&[("a.cns", "unsaved"), ("new/c.cns", "new")]);
        let read = |name| place.find(name).unwrap().read().unwrap();
        assert_eq!(["A.CNS", "b.cns", "NEW/../new/c.cns"].map(read), [&b"unsaved"[..], b"saved", b"new"]);
        assert_eq!(place.children().iter().map(Place::name).collect::<Vec<_>>(), ["a.cns", "b.cns", "new"]);
        assert_eq!(place.find("a.cns").unwrap().to_string(), Place::on_disk(folder.path().join("a.cns")).to_string());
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

    #[test]
    fn a_listing_is_kept_but_never_outlives_a_change() {
        let folder = tempfile::tempdir().unwrap();
        let (place, [one, other]) =
            (Place::on_disk(folder.path()), ["one", "other"].map(|name| folder.path().join(name)));
        assert!(place.find("ONE").is_none());
        fs::write(&one, "").unwrap();
        assert!(place.find("ONE").is_some());
        fs::rename(one, other).unwrap();
        assert!(place.find("ONE").is_none() && place.find("OTHER").is_some());
    }
}
