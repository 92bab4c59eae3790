//! Notices when files are saved.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::content::place::Place;
use crate::script::character::Character;

/// Files are asked, not subscribed to: a few dozen cost nothing, and it works with every editor and file system.
const POLL_TICKS: u32 = 10;

type Stamp = Option<(SystemTime, u64)>;

#[derive(Default)]
pub struct Watcher {
    files: Vec<(PathBuf, Stamp)>,
    ticks: u32,
    /// Whether a file changed at the last look. It is read once it has stopped changing.
    is_changing: bool,
    /// Why the last edit is not in use.
    pub error: Option<String>,
}

pub fn files_of(character: &Character) -> impl Iterator<Item = &Place> {
    character.palettes.iter().chain([&character.sprites, &character.sounds]).flatten().chain(&character.sources)
}

impl Watcher {
    pub fn of<'a>(places: impl Iterator<Item = &'a Place>) -> Self {
        let mut paths: Vec<_> = places.filter_map(Place::disk_path).map(PathBuf::from).collect();
        paths.sort();
        paths.dedup();
        let stamped = paths.into_iter().map(|path| (stamp(&path), path));
        Self { files: stamped.filter_map(|(stamp, path)| Some((path, Some(stamp?)))).collect(), ..Self::default() }
    }

    /// Call it on every tick.
    pub fn has_news(&mut self) -> bool {
        self.ticks = (self.ticks + 1) % POLL_TICKS;
        if self.ticks != 0 {
            return false;
        }
        let was_changing = std::mem::take(&mut self.is_changing);
        for (path, known) in &mut self.files {
            let now = stamp(path);
            self.is_changing |= std::mem::replace(known, now) != now;
        }
        was_changing && !self.is_changing
    }
}

fn stamp(path: &Path) -> Stamp {
    Place::on_disk(path).stamp()
}
