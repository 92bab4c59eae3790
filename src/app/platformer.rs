//! The platformer game as a screen.

use std::sync::Arc;

use gilrs::Button;
use winit::keyboard::KeyCode;

use super::input::{Event, Input};
use super::{Flow, Screen, Shell};
use crate::audio::Voice;
use crate::format::cmd::Keys;
use crate::format::problem::LoadError;
use crate::platform_game::{Assets, Cue, Game, Level, Overlay};
use crate::platformer::{Buttons, Sound};
use crate::render::Canvas;

/// Each button, its name in a hint, and the keys that hold it. A hint shows the first of them.
const BUTTONS: [(Buttons, &str, Keys); 6] = [
    (Buttons::LEFT, "{left}", Keys::LEFT),
    (Buttons::RIGHT, "{right}", Keys::RIGHT),
    (Buttons::UP, "{up}", Keys::UP),
    (Buttons::DOWN, "{down}", Keys::DOWN),
    (Buttons::JUMP, "{jump}", Keys::A),
    (Buttons::SHOOT, "{shoot}", Keys::B.union(Keys::X).union(Keys::C)),
];

pub struct Platformer {
    game: Game,
    assets: Assets,
    overlay: Overlay,
}

impl Platformer {
    pub fn new(level: Level) -> Result<Self, LoadError> {
        Ok(Self { game: Game::new(Arc::new(level)), assets: Assets::load()?, overlay: Overlay::default() })
    }

    fn name_buttons(&mut self, shell: &Shell) {
        let label = |keys: Keys| shell.bindings.keyboard[0].label(keys.iter().next().unwrap_or(keys));
        let buttons = BUTTONS.iter().map(|&(_, name, keys)| (name, keys)).chain([("{pause}", Keys::START)]);
        self.overlay.button_names = buttons.map(|(name, keys)| (name, format!("[{}]", label(keys)))).collect();
    }

    fn play(&mut self, keys: Keys, shell: &mut Shell) {
        let held = BUTTONS.iter().filter(|button| keys.intersects(button.2)).map(|button| button.0).collect();
        for &cue in self.game.tick(held) {
            shell.play(&self.assets.sounds, cue.sound_number(), Voice::default());
            if matches!(cue, Cue::Physics(Sound::Hurt) | Cue::Setback) {
                shell.rumble(0, 0.7, 12);
            }
        }
    }
}

impl Screen for Platformer {
    fn tick(&mut self, input: &Input, shell: &mut Shell) -> Flow {
        if input.key_pressed(KeyCode::Escape) {
            return Flow::Leave;
        }
        if self.overlay.button_names.is_empty() {
            self.name_buttons(shell);
        }
        let start = input.pressed[0].contains(Keys::START);
        if input.key_pressed(KeyCode::KeyR)
            || input.button_pressed(Button::Select)
            || (start && self.game.is_finished())
        {
            self.game.retry();
            self.overlay.paused = false;
        } else {
            self.overlay.paused ^= start;
        }
        self.overlay.paused |= input.events.contains(&Event::PadDisconnected { player: 0 });
        self.overlay.debug ^= input.key_pressed(KeyCode::F1);
        if !self.overlay.paused || input.key_pressed(KeyCode::Period) {
            self.play(input.held[0], shell);
        }
        Flow::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        self.game.draw(canvas, &self.assets, &self.overlay);
    }
}
