//! What the player has chosen, and the file that keeps it.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::bindings::Bindings;
use crate::audio::Volumes;
use crate::format::document::Document;
use crate::format::file::Place;
use crate::format::problem::LoadError;
use crate::tools::output;

const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    version: u32,
    pub cpu_level: u32,
    pub rounds_to_win: u32,
    /// 0 for no limit.
    pub round_time: u32,
    pub save_replays: bool,
    /// In logical pixels, which a dense display multiplies.
    pub window_size: [u32; 2],
    pub full_screen: bool,
    /// In percent.
    pub sound_volume: u32,
    pub music_volume: u32,
    pub rumble: bool,
    pub controls: Bindings,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: VERSION,
            cpu_level: 3,
            rounds_to_win: 2,
            round_time: 99,
            save_replays: true,
            window_size: [960, 720],
            full_screen: false,
            sound_volume: 80,
            music_volume: 70,
            rumble: true,
            controls: Bindings::default(),
        }
    }
}

impl Settings {
    pub fn volumes(&self) -> Volumes {
        Volumes { sounds: self.sound_volume as f32 / 100.0, music: self.music_volume as f32 / 100.0 }
    }

    fn read(path: &Path) -> Result<Self, LoadError> {
        let mut settings: Self = Document::read(&Place::on_disk(path))?.parse()?;
        if settings.version > VERSION {
            return Err(LoadError::in_file(path.display(), "written by a later release of statedef"));
        }
        settings.cpu_level = settings.cpu_level.clamp(1, 8);
        settings.rounds_to_win = settings.rounds_to_win.max(1);
        settings.sound_volume = settings.sound_volume.min(100);
        settings.music_volume = settings.music_volume.min(100);
        if !(0.0..1.0).contains(&settings.controls.dead_zone) {
            settings.controls.dead_zone = Bindings::default().dead_zone;
        }
        Ok(settings)
    }
}

/// Where the player's files are kept. The default keeps nothing.
#[derive(Debug, Default)]
pub struct Storage {
    settings: Option<PathBuf>,
    pub replays: Option<PathBuf>,
    /// Whether the settings file could not be read, and so must not be overwritten.
    is_damaged: bool,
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
        Self { settings: Some(config.join("settings.toml")), replays: Some(data.join("replays")), is_damaged: false }
    }

    pub fn load(&mut self) -> Result<Settings, LoadError> {
        let path = self.settings.as_deref().filter(|path| path.exists());
        let settings = path.map_or_else(|| Ok(Settings::default()), Settings::read);
        self.is_damaged = settings.is_err();
        settings
    }

    /// Replaces the file in one step. One that could not be read is first renamed, to `settings-damaged.toml`.
    pub fn save(&mut self, settings: &Settings) -> Result<(), LoadError> {
        let Some(path) = &self.settings else { return Ok(()) };
        let folder = path.parent().unwrap_or(path);
        let failed = |error: &dyn std::fmt::Display| LoadError::in_file(path.display(), error);
        let text = toml::to_string(settings).map_err(|error| failed(&error))?;
        std::fs::create_dir_all(folder).map_err(|error| failed(&error))?;
        if self.is_damaged && path.exists() {
            std::fs::rename(path, unused_path(folder, "settings-damaged", "toml")).map_err(|error| failed(&error))?;
        }
        self.is_damaged = false;
        output::replace(path, text.as_bytes())
    }
}

/// `stem.extension` in the folder or, if that is taken, `stem-2.extension` and so on.
pub fn unused_path(folder: &Path, stem: &str, extension: &str) -> PathBuf {
    let mut path = folder.join(format!("{stem}.{extension}"));
    let mut number = 1;
    while path.symlink_metadata().is_ok() {
        number += 1;
        path = folder.join(format!("{stem}-{number}.{extension}"));
    }
    path
}

#[cfg(test)]
mod tests {
    use std::fs;

    use winit::keyboard::KeyCode;

    use super::*;
    use crate::app::bindings::Opposites;

    #[test]
    fn version_1_still_opens() {
        let settings = Settings::read("tests/settings/version-1.toml".as_ref()).unwrap();
        assert_eq!((settings.cpu_level, settings.rounds_to_win, settings.round_time), (6, 3, 0));
        assert_eq!((settings.window_size, settings.full_screen), ([1280, 720], true));
        assert_eq!((settings.sound_volume, settings.music_volume), (50, 20));
        assert_eq!((settings.rumble, settings.save_replays), (false, false));
        assert_eq!((settings.controls.opposites, settings.controls.dead_zone), (Opposites::LastWins, 0.25));
        assert_eq!(settings.controls.keyboard[0].a, [KeyCode::Space, KeyCode::KeyZ]);
        assert_eq!(settings.controls.pad[1].start, [gilrs::Button::Start]);
    }

    #[test]
    fn a_file_that_cannot_be_read_is_reported_and_kept() {
        let home = tempfile::tempdir().unwrap();
        let mut storage = Storage::at(home.path(), home.path());
        let chosen = Settings { cpu_level: 7, ..Settings::default() };
        for (text, message, kept) in [
            ("rumble = true\ncpu_level = 'high'", "settings.toml:2:", "settings-damaged.toml"),
            ("version = 2", "a later release", "settings-damaged-2.toml"),
        ] {
            fs::write(home.path().join("settings.toml"), text).unwrap();
            assert!(storage.load().unwrap_err().to_string().contains(message));
            storage.save(&chosen).unwrap();
            storage.save(&chosen).unwrap();
            assert_eq!(fs::read_to_string(home.path().join(kept)).unwrap(), text);
            assert_eq!(storage.load().unwrap(), chosen);
        }
        assert_eq!(fs::read_dir(home.path()).unwrap().count(), 3);
    }
}
