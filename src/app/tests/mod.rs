//! Plays the game as a person would, with keys and pad events, but with no window.

mod menus;
mod online;
mod show;
mod viewer;

use gilrs::{Button, EventType};
use tempfile::TempDir;
use winit::keyboard::KeyCode;

use super::input::Event;
use super::screen::Stack;
use super::{Menus, Shell, Storage};
use crate::render::Canvas;
use crate::session::game::{Game, GameOptions};

pub struct Player {
    pub stack: Stack,
    /// The game folder, which also takes the settings and the replays.
    pub home: TempDir,
}

impl Player {
    /// At the title of a game folder with these files.
    pub fn with_files(files: &[(&str, &str)]) -> Self {
        let home = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = home.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        let game = Game::open(&GameOptions { game: Some(home.path().into()), ..GameOptions::default() }).unwrap();
        let mut shell = Shell::new(game, Storage::at(home.path(), home.path())).unwrap();
        let title = Menus::new(&mut shell, Vec::new()).unwrap();
        let mut player = Self { stack: Stack::new(shell, Box::new(title)), home };
        player.wait(1);
        player
    }

    pub fn screen(&self) -> String {
        self.stack.top().map_or("nothing".into(), |screen| screen.name())
    }

    pub fn wait(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.stack.tick());
    }

    pub fn hold(&mut self, code: KeyCode, ticks: u32) {
        self.stack.controls.key_down(code, &self.stack.shell.settings.controls);
        self.stack.controls.report(Event::Key { code, repeat: false });
        self.wait(ticks);
        self.stack.controls.key_up(code, &self.stack.shell.settings.controls);
        self.wait(1);
    }

    pub fn press(&mut self, codes: &[KeyCode]) {
        codes.iter().for_each(|&code| {
            self.hold(code, 1);
            self.settle();
        });
    }

    pub fn push(&mut self, pad: usize, buttons: &[Button]) {
        for &button in buttons {
            for event in [EventType::ButtonPressed, EventType::ButtonReleased] {
                self.stack.controls.pad(
                    pad,
                    event(button, button.to_nec().unwrap()),
                    &self.stack.shell.settings.controls,
                );
                self.wait(1);
            }
        }
    }

    /// Waits until no screen is fading out.
    pub fn settle(&mut self) {
        (0..200).find(|_| (self.wait(1), !self.screen().ends_with("fading")).1);
        self.wait(1);
    }

    /// Also draws the screen, in both shapes.
    #[track_caller]
    pub fn sees(&mut self, screen: &str) {
        self.settle();
        assert_eq!(self.screen(), screen, "{}", self.stack.shell.notices.latest());
        [[106, 60], [80, 60]].into_iter().for_each(|[width, height]| self.stack.draw(&mut Canvas::new(width, height)));
    }

    /// Waits for the screen after it, and until that listens.
    #[track_caller]
    pub fn sits_out_the_match(&mut self, next: &str) {
        self.sees("Arena");
        (0..40_000).find(|_| (self.wait(1), self.screen() != "Arena").1);
        self.wait(30);
        self.sees(next);
    }
}
