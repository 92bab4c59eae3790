//! Where the player's files are kept.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::settings::Settings;
use crate::content::output::{self, unused_path};
use crate::fight::world::setup::Setup;
use crate::format::problem::LoadError;
use crate::session::verdict::team_names;

/// The default keeps nothing.
#[derive(Debug, Default)]
pub struct Storage {
    settings: Option<PathBuf>,
    pub replays: Option<PathBuf>,
}

impl Storage {
    /// The platform's folders, unless `STATEDEF_HOME` names one for everything.
    pub fn of_user() -> Self {
        if let Some(home) = std::env::var_os("STATEDEF_HOME").filter(|home| !home.is_empty()) {
            return Self::at(home.as_ref(), home.as_ref());
        }
        let folders = directories::ProjectDirs::from("", "", "statedef");
        folders.map(|folders| Self::at(folders.config_dir(), folders.data_dir())).unwrap_or_default()
    }

    pub fn at(config: &Path, data: &Path) -> Self {
        Self { settings: Some(config.join("settings.toml")), replays: Some(data.join("replays")) }
    }

    /// The settings, and what is wrong with their file.
    pub fn load(&self) -> (Settings, Option<String>) {
        let is_absent = |path: &&Path| path.metadata().is_err_and(|error| error.kind() == ErrorKind::NotFound);
        let Some(path) = self.settings.as_deref().filter(|path| !is_absent(path)) else { return Default::default() };
        match Settings::read(path) {
            Ok((settings, remarks)) if remarks.is_empty() => (settings, None),
            Ok((settings, remarks)) => (settings, Some(format!("{}: {}", path.display(), remarks.join("; ")))),
            Err(error) => {
                (Settings::default(), Some(format!("{error}. The file is kept, and the default settings are used.")))
            }
        }
    }

    /// Replaces the file in one step. If something is wrong with it, perhaps since it was loaded, it is first renamed
    /// to `settings-damaged.toml`.
    pub fn save(&self, settings: &Settings) -> Result<(), LoadError> {
        let Some(path) = &self.settings else { return Ok(()) };
        let folder = path.parent().unwrap_or(path);
        let failed = |error: &dyn std::fmt::Display| LoadError::in_file(path.display(), error);

        fs::create_dir_all(folder).map_err(|error| failed(&error))?;
        if self.load().1.is_some() {
            fs::rename(path, unused_path(folder, "settings-damaged", "toml")).map_err(|error| failed(&error))?;
        }
        output::replace(path, settings.file_text().as_bytes())
    }
}

/// A free name in the folder, after the fighters.
pub fn path_for_match(setup: &Setup, folder: &Path, extension: &str) -> Result<PathBuf, LoadError> {
    /// In bytes, of which file systems allow 255.
    const LONGEST_NAME: usize = 80;
    std::fs::create_dir_all(folder).map_err(|error| LoadError::in_file(folder.display(), error))?;
    let title = team_names(setup).join(" vs ").to_lowercase();
    let words = title.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    let mut stem = words.collect::<Vec<_>>().join("-");
    stem.truncate(stem.floor_char_boundary(LONGEST_NAME));
    Ok(unused_path(folder, &stem, extension))
}

#[cfg(test)]
mod tests {
    use super::*;

    use crate::app::settings::with_level;

    #[test]
    fn a_file_with_a_fault_is_reported_and_kept() {
        let faults: [(&[u8], _, _); _] = [
            (b"rumble = true\ncpu_level = 'high'", "settings.toml:2:", 3),
            (b"version = 4\ncpu_level = 'high'", "a later release", 3),
            (b"\x00\xff\x81\x00\x00", "settings.toml", 3),
            (b"cpu_level = 5\n[controls]\ndeadzone = 0.1", "`controls.deadzone` is not a setting", 5),
            (b"cpu_level = 4294967295", "`cpu_level` runs from 1 to 8, so 8 is used", 8),
            (b"window_size = [0, 99999]", "from 240 to 8192, so 8192 is used", 3),
            (b"controls.dead_zone = nan", "so 0.4 is used", 3),
        ];
        let home = tempfile::tempdir().unwrap();
        let storage = Storage::at(home.path(), home.path());
        assert_eq!(storage.load(), (Settings::default(), None));
        for (bytes, message, cpu_level) in faults {
            let kept = unused_path(home.path(), "settings-damaged", "toml");
            fs::write(home.path().join("settings.toml"), bytes).unwrap();
            let (settings, fault) = storage.load();
            assert!(settings.cpu_level == cpu_level && fault.as_ref().unwrap().contains(message), "{fault:?}");
            storage.save(&with_level(6)).unwrap();
            storage.save(&with_level(7)).unwrap();
            assert_eq!(fs::read(kept).unwrap(), bytes);
            assert_eq!(storage.load(), (with_level(7), None));
        }
        assert_eq!(fs::read_dir(home.path()).unwrap().count(), faults.len() + 1);
    }

    #[test]
    fn a_file_that_is_spoilt_during_the_game_is_kept_too() {
        let home = tempfile::tempdir().unwrap();
        let storage = Storage::at(home.path(), home.path());
        storage.save(&storage.load().0).unwrap();
        fs::write(home.path().join("settings.toml"), "half an edit").unwrap();
        storage.save(&with_level(7)).unwrap();
        assert_eq!(fs::read(home.path().join("settings-damaged.toml")).unwrap(), b"half an edit");
    }

    #[test]
    fn a_file_from_an_old_editor_reads_as_a_clean_one() {
        let text = "# 設定\ncpu_level\t= 7\n[controls]\ndead_zone = 0.4";
        let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let shift_jis = encoding_rs::SHIFT_JIS.encode(text).0.into_owned();
        let edits = [
            format!("\u{feff}{text}"),
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            text.replace('\t', "\u{3000}"),
            text.to_uppercase(),
        ];
        let home = tempfile::tempdir().unwrap();
        for bytes in edits.map(String::into_bytes).into_iter().chain([utf16, shift_jis]) {
            fs::write(home.path().join("settings.toml"), &bytes).unwrap();
            assert_eq!(Storage::at(home.path(), home.path()).load(), (with_level(7), None), "{}", bytes.escape_ascii());
        }
    }
}
