//! What every screen shares: the settings, the game's content, the look of the menus, sound and rumble.

use std::fmt::Display;

use kira::DefaultBackend;

use super::rumble::Rumble;
use super::settings::Settings;
use super::storage::Storage;
use super::ui::{Cue, Notices, Theme};
use crate::audio::{Mixer, Music, Sounds, Voice};
use crate::format::cmd::Keys;
use crate::format::problem::LoadError;
use crate::report::terminal;
use crate::screens::Parting;
use crate::session::game::Game;

/// Which devices may be used.
#[derive(Clone, Copy, Debug, Default)]
pub struct Devices {
    pub sound: bool,
    pub music: bool,
    pub pads: bool,
}

/// It starts with no devices, so that a test can tick a screen.
pub struct Shell {
    /// A change applies, and is saved, after the tick.
    pub settings: Settings,
    pub storage: Storage,
    pub game: Game,
    pub devices: Devices,
    pub theme: Theme,
    pub notices: Notices,
    /// `None` without a sound device.
    pub mixer: Option<Mixer<DefaultBackend>>,
    /// Whether hints should name a pad's buttons, because a pad was used last.
    pub uses_pad: bool,
    /// Whether the first screen is the title, and not a match or a level from the command line.
    pub has_title: bool,
    /// The game's, for the window's title.
    pub name: String,
    /// How the last match ended, for the screen that called for it.
    pub parting: Option<Parting>,
    /// The window's height for each unit of its width.
    pub shape: f32,
    pub(super) rumbles: Vec<Rumble>,
    /// Whether the players change pads after this tick.
    pub swaps_pads: bool,
    /// What is playing, or would be with a device.
    music: Option<Music>,
}

impl Shell {
    pub fn new(game: Game, storage: Storage) -> Result<Self, LoadError> {
        let (mut settings, fault) = storage.load();
        settings.inherit(&game);
        let mut shell = Self {
            devices: Devices::default(),
            has_title: false,
            name: "statedef".into(),
            parting: None,
            shape: settings.window_size[1] as f32 / settings.window_size[0] as f32,
            settings,
            storage,
            game,
            theme: Theme::load()?,
            notices: Notices::default(),
            mixer: None,
            uses_pad: false,
            rumbles: Vec::new(),
            music: None,
            swaps_pads: false,
        };
        if let Some(fault) = fault {
            shell.report(fault);
        }
        Ok(shell)
    }

    pub fn play(&mut self, sounds: &Sounds, number: [i32; 2], voice: Voice) {
        if let Some(mixer) = &mut self.mixer {
            mixer.play(sounds, number, voice);
        }
    }

    pub fn cue(&mut self, cue: Cue) {
        if let Some(mixer) = &mut self.mixer {
            mixer.play(&self.theme.sounds, cue.sound_number(), Voice::default());
        }
    }

    /// Music that is already playing goes on.
    pub fn set_music(&mut self, music: Option<&Music>) {
        let music = music.filter(|_| self.devices.music);
        self.mixer.iter_mut().for_each(|mixer| mixer.pause_music(false));
        if self.music.as_ref().map(|own| own.file.to_string()) != music.map(|music| music.file.to_string()) {
            self.music = music.cloned();
            self.start_music();
        }
    }

    fn start_music(&mut self) {
        let Some(mixer) = &mut self.mixer else { return };
        mixer.stop_music();
        if let Some(Err(error)) = self.music.as_ref().map(|music| mixer.play_music(music)) {
            self.report(error);
        }
    }

    pub(super) fn take_mixer(&mut self, mixer: Mixer<DefaultBackend>) {
        self.mixer.insert(mixer).set_volumes(self.settings.volumes());
        self.start_music();
    }

    pub fn play_menu_music(&mut self) {
        let music = self.theme.backdrop.get_mut().music.clone();
        self.set_music(music.as_ref());
    }

    /// What to call a player's control for a key, on the device in use.
    pub fn label(&self, player: usize, key: Keys) -> String {
        let bindings = &self.settings.controls;
        if self.uses_pad { bindings.pad[player].label(key) } else { bindings.keyboard[player].label(key) }
    }

    /// Shakes the pad of player 0 or 1, if there is one that can shake. `strength` runs from 0 to 1.
    pub fn rumble(&mut self, player: usize, strength: f32, ticks: u32) {
        if self.settings.rumble {
            self.rumbles.push(Rumble { player, strength, ticks });
        }
    }

    /// Shows a failure, and prints it too, where it can be copied.
    pub fn report(&mut self, failure: impl Display) {
        terminal::tell(&failure);
        self.notices.warn(failure.to_string());
    }

    /// Reports the failure, if it is one.
    pub fn check<T>(&mut self, outcome: Result<T, impl Display>) -> Option<T> {
        outcome.map_err(|failure| self.report(failure)).ok()
    }
}
