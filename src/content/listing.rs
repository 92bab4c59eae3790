//! What a folder holds, kept so that names which are spelt another way need not list it each time.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::{Duration, SystemTime};

use super::name;
use super::store::Store;

/// File systems keep a folder's time of change no more finely than this.
const COARSEST_TIME: Duration = Duration::from_secs(2);

/// By folder.
#[derive(Debug, Default)]
pub struct Listings(Mutex<HashMap<PathBuf, Arc<Listing>>>);

#[derive(Debug)]
struct Listing {
    names: Vec<OsString>,
    by_lower_case: HashMap<OsString, usize>,
    by_reading: OnceLock<HashMap<String, usize>>,
    changed: Option<SystemTime>,
    /// Whether any later change is sure to show in that time.
    is_settled: bool,
}

impl Listings {
    /// The name in `folder` that `wanted` means.
    pub fn find(&self, store: &dyn Store, folder: &Path, wanted: &str) -> Option<OsString> {
        let listings = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = listings().get(folder).cloned();
        if let Some(known) = known {
            let found = known.find(wanted).filter(|name| store.has(&folder.join(name)));
            if found.is_some() || known.is_settled && known.changed == store.changed(folder) {
                return found;
            }
        }
        let listing = Arc::new(Listing::of(store, folder));
        listings().insert(folder.to_owned(), listing.clone());
        listing.find(wanted)
    }
}

/// Sorted, and without litter.
pub fn names(store: &dyn Store, folder: &Path) -> Vec<OsString> {
    let mut names = store.names(folder).unwrap_or_default();
    names.retain(|name| !name::is_litter(name.as_encoded_bytes()));
    names.sort();
    names.dedup();
    names
}

impl Listing {
    fn of(store: &dyn Store, folder: &Path) -> Self {
        let changed = store.changed(folder);
        let is_settled = changed.is_none_or(|time| time.elapsed().is_ok_and(|age| age > COARSEST_TIME));
        let names = names(store, folder);
        // Reversed, so that the first of two wins.
        let by_lower_case =
            names.iter().enumerate().rev().map(|(index, name)| (name.to_ascii_lowercase(), index)).collect();
        Self { names, by_lower_case, by_reading: OnceLock::new(), changed, is_settled }
    }

    fn find(&self, wanted: &str) -> Option<OsString> {
        let index = self.by_lower_case.get(&OsString::from(wanted.to_ascii_lowercase())).or_else(|| {
            let by_reading = self.by_reading.get_or_init(|| {
                let names = self.names.iter().enumerate().rev();
                names
                    .flat_map(|(index, name)| name::keys(name.as_encoded_bytes()).map(move |key| (key, index)))
                    .collect()
            });
            name::guises(wanted).find_map(|key| by_reading.get(&key))
        });
        index.map(|&index| self.names[index].clone())
    }
}
