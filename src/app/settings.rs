//! What the player has chosen.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::bindings::{Bindings, rebind};
use super::config_keys::key_codes;
use crate::audio::Volumes;
use crate::content::place::Place;
use crate::cpu::MAX_LEVEL;
use crate::format::cmd::Keys;
use crate::format::problem::LoadError;
use crate::online::LONGEST_DELAY;
use crate::render::Canvas;
use crate::session::game::{Game, LONGEST_TIME, MOST_ROUNDS};

const VERSION: u32 = 3;
/// The settings that are the game's until the player changes them. Only then are they in the file.
const INHERITED: [&str; 5] = ["cpu_level", "rounds_to_win", "round_time", "window_size", "controls.keyboard"];
pub const SMALLEST_WINDOW: [u32; 2] = [320, 240];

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
    pub vertical_sync: bool,
    /// In percent.
    pub sound_volume: u32,
    pub music_volume: u32,
    pub rumble: bool,
    /// Online, in ticks. Without one it goes by the ping.
    pub input_delay: Option<u32>,
    pub last_host: String,
    pub controls: Bindings,
    /// Those of `INHERITED` that the player has not changed.
    #[serde(skip)]
    inherited: Vec<&'static str>,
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
            vertical_sync: false,
            input_delay: None,
            last_host: String::new(),
            sound_volume: 80,
            music_volume: 70,
            rumble: true,
            controls: Bindings::default(),
            inherited: INHERITED.into(),
        }
    }
}

impl Settings {
    pub fn volumes(&self) -> Volumes {
        Volumes { sounds: self.sound_volume as f32 / 100.0, music: self.music_volume as f32 / 100.0 }
    }

    /// Gives too a remark on each thing in the file that is not used as it is written.
    pub(super) fn read(path: &Path) -> Result<(Self, Vec<String>), LoadError> {
        let document = Place::on_disk(path).read_document()?;
        let table: toml::Table = document.parse()?;
        if table.get("version").and_then(toml::Value::as_integer).is_some_and(|version| version > VERSION.into()) {
            return Err(LoadError::in_file(path.display(), "written by a later release of statedef"));
        }
        let mut settings: Self = document.parse()?;
        // Version 1 wrote every setting, so there only one that is not the default was chosen.
        let (defaults, wrote_all) = (Self::default().table(), table.get("version") == Some(&1.into()));
        settings
            .inherited
            .retain(|key| value(&table, key).is_none_or(|own| wrote_all && Some(own) == value(&defaults, key)));
        settings.version = VERSION;
        let unknown = document.ignored_keys::<Self>().into_iter().map(|key| format!("`{key}` is not a setting"));
        let remarks = unknown.chain(settings.correct()).collect();
        Ok((settings, remarks))
    }

    fn table(&self) -> toml::Table {
        toml::Table::try_from(self).unwrap_or_default()
    }

    pub(super) fn file_text(&self) -> String {
        let mut table = self.table();
        for key in &self.inherited {
            match key.split_once('.') {
                Some((outer, key)) => table.get_mut(outer).and_then(|inner| inner.as_table_mut()?.remove(key)),
                None => table.remove(*key),
            };
        }
        table.to_string()
    }

    /// Takes from the game what the player has not changed.
    pub(super) fn inherit(&mut self, game: &Game) {
        let [level, rounds, time, size, keys] = INHERITED.map(|key| self.inherited.contains(&key));
        if level && game.config.difficulty.is_some() {
            self.cpu_level = game.difficulty() as u32;
        }
        if rounds {
            self.rounds_to_win = game.rules.rounds_to_win.unwrap_or(self.rounds_to_win);
        }
        if time {
            self.round_time = game.rules.time.unwrap_or(0);
        }
        if size {
            self.window_size = game.config.size.unwrap_or(self.window_size);
        }
        for (player, codes) in key_codes(game.config.keys).into_iter().enumerate().filter(|_| keys) {
            for (key, code) in Keys::all().iter().zip(codes).filter_map(|(key, code)| Some((key, code?))) {
                rebind(&mut self.controls.keyboard, player, key, code);
            }
        }
        self.correct();
    }

    /// What differs from `before` is the player's own from now on.
    pub(super) fn own_changes(&mut self, before: &Self) {
        let (now, before) = (self.table(), before.table());
        self.inherited.retain(|key| value(&now, key) == value(&before, key));
    }

    pub fn apply_to(&self, game: &mut Game) {
        game.config.difficulty = Some(self.cpu_level as i32);
        (game.rules.rounds_to_win, game.rules.time) =
            (Some(self.rounds_to_win), Some(self.round_time).filter(|&time| time > 0));
    }

    /// Brings each number into its range, and says which were not.
    fn correct(&mut self) -> Vec<String> {
        let remark =
            |name, range: &dyn Display, used: &dyn Display| format!("`{name}` runs from {range}, so {used} is used");
        let [width, height] = &mut self.window_size;
        let numbers: [(_, _, RangeInclusive<u32>); _] = [
            ("cpu_level", &mut self.cpu_level, 1..=MAX_LEVEL as u32),
            ("rounds_to_win", &mut self.rounds_to_win, 1..=MOST_ROUNDS),
            ("round_time", &mut self.round_time, 0..=LONGEST_TIME),
            ("window_size", width, SMALLEST_WINDOW[0]..=Canvas::MAX_SIDE as u32),
            ("window_size", height, SMALLEST_WINDOW[1]..=Canvas::MAX_SIDE as u32),
            ("sound_volume", &mut self.sound_volume, 0..=100),
            ("music_volume", &mut self.music_volume, 0..=100),
        ];
        let numbers =
            numbers.into_iter().chain(self.input_delay.as_mut().map(|delay| ("input_delay", delay, 0..=LONGEST_DELAY)));
        let mut remarks = Vec::new();
        for (name, value, range) in numbers.filter(|(_, value, range)| !range.contains(value)) {
            let (least, most) = range.into_inner();
            *value = (*value).clamp(least, most);
            remarks.push(remark(name, &format_args!("{least} to {most}"), value));
        }
        if !(0.0..1.0).contains(&self.controls.dead_zone) {
            self.controls.dead_zone = Bindings::default().dead_zone;
            remarks.push(remark("dead_zone", &"0 to below 1", &self.controls.dead_zone));
        }
        remarks
    }
}

fn value<'a>(table: &'a toml::Table, key: &str) -> Option<&'a toml::Value> {
    key.split_once('.').map_or_else(|| table.get(key), |(outer, key)| table.get(outer)?.get(key))
}

#[cfg(test)]
pub fn with_level(cpu_level: u32) -> Settings {
    Settings { cpu_level, inherited: INHERITED[1..].into(), ..Settings::default() }
}

#[cfg(test)]
mod tests {
    use winit::keyboard::KeyCode;

    use super::*;
    use crate::app::bindings::Opposites;

    #[test]
    fn they_may_be_saved_by_any_editor() {
        let (folder, text) = (tempfile::tempdir().unwrap(), "# 設定\rCPU_Level\u{3000}=\t7");
        let utf16 = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [utf16, encoding_rs::SHIFT_JIS.encode(text).0.into_owned(), format!("\u{feff}{text}").into()] {
            let path = folder.path().join("settings.toml");
            std::fs::write(&path, bytes).unwrap();
            assert_eq!(Settings::read(&path), Ok((with_level(7), Vec::new())));
        }
    }

    #[test]
    fn version_2_holds_only_what_was_chosen_of_the_games_settings() {
        let path = Path::new("tests/settings/version-2.toml");
        let (settings, remarks) = Settings::read(path).unwrap();
        assert_eq!((settings.round_time, settings.music_volume, remarks.len()), (99, 20, 0));
        assert_eq!(settings.inherited, ["cpu_level", "rounds_to_win", "window_size", "controls.keyboard"]);
        assert!(settings.file_text().contains("round_time = 99") && !settings.file_text().contains("keyboard"));
    }

    #[test]
    fn version_3_binds_what_has_no_name() {
        use crate::app::bindings::PadControl;
        let (settings, remarks) = Settings::read("tests/settings/version-3.toml".as_ref()).unwrap();
        assert_eq!((settings.vertical_sync, settings.input_delay, remarks.len()), (true, Some(3), 0));
        let bound = [PadControl::Button { button: 65824 }, PadControl::Axis { axis: 196610, positive: false }];
        assert_eq!((&settings.controls.pad[0].a[..], &*settings.last_host), (&bound[..], "192.168.1.20"));
        assert_eq!(toml::from_str::<Settings>(&settings.file_text()).unwrap().controls, settings.controls);
    }

    #[test]
    fn what_version_1_left_at_its_default_is_the_games() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, "version = 1\ncpu_level = 7\nround_time = 99").unwrap();
        assert_eq!(Settings::read(file.path()).unwrap().0, with_level(7));
    }

    #[test]
    fn version_1_still_opens() {
        let (settings, remarks) = Settings::read("tests/settings/version-1.toml".as_ref()).unwrap();
        assert_eq!(remarks, [""; 0]);
        assert_eq!((settings.cpu_level, settings.rounds_to_win, settings.round_time), (6, 3, 0));
        assert_eq!((settings.window_size, settings.full_screen), ([1280, 720], true));
        assert_eq!((settings.sound_volume, settings.music_volume), (50, 20));
        assert_eq!((settings.rumble, settings.save_replays), (false, false));
        assert_eq!((settings.controls.opposites, settings.controls.dead_zone), (Opposites::LastWins, 0.25));
        assert_eq!(settings.controls.keyboard[0].a, [KeyCode::Space, KeyCode::KeyZ]);
        assert_eq!(settings.controls.pad[1].start, [gilrs::Button::Start.into()]);
    }
}
