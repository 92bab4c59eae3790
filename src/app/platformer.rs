//! The platformer game as a screen.

use std::sync::Arc;

use super::intent::Shortcut;
use super::menus::Options;
use super::ui::{Hint, Menu, Painter};
use super::{Flow, Input, Screen, Shell};
use crate::audio::Voice;
use crate::format::cmd::Keys;
use crate::format::problem::LoadError;
use crate::platform_game::{Assets, Cue, Game, Level, Overlay};
use crate::platformer::{Buttons, Sound};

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
    /// While it is paused.
    menu: Option<Menu>,
    /// Keys that were last used in a menu, and are still held.
    stale: Keys,
}

impl Platformer {
    pub fn new(level: Level) -> Result<Self, LoadError> {
        Ok(Self {
            game: Game::new(Arc::new(level)),
            assets: Assets::load()?,
            overlay: Overlay::default(),
            menu: None,
            stale: Keys::all(),
        })
    }

    fn name_buttons(&mut self, shell: &Shell) {
        let label = |keys: Keys| Hint::Bound(keys.iter().next().unwrap_or(keys)).name(shell);
        let buttons = BUTTONS.iter().map(|&(_, name, keys)| (name, keys)).chain([("{pause}", Keys::START)]);
        self.overlay.button_names = buttons.map(|(name, keys)| (name, format!("[{}]", label(keys)))).collect();
    }

    fn pause(&mut self, mut menu: Menu, input: &Input, shell: &mut Shell) -> Flow {
        let mut form = menu.begin(input.action());
        let resumes = form.button("Resume", "");
        let retries = form.button("Retry", "Back to the last checkpoint");
        let mut flow = if form.button("Options", "Controls, sound and picture") {
            Flow::open(Options::default())
        } else {
            Flow::Stay
        };
        if form.button("Quit", "") {
            flow = Flow::Leave;
        }
        if retries {
            self.game.retry();
        }
        self.menu = (!(form.finish(shell) || resumes || retries)).then_some(menu);
        self.stale = Keys::BUTTONS;
        flow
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
    fn enter(&mut self, shell: &mut Shell) {
        shell.set_music(None);
    }

    fn tick(&mut self, input: &Input, shell: &mut Shell) -> Flow {
        if let Some(menu) = self.menu.take() {
            return self.pause(menu, input, shell);
        }
        self.name_buttons(shell);
        self.stale &= input.held[0];
        let start = (input.pressed[0] - self.stale).contains(Keys::START);
        if input.has(Shortcut::Retry) || (start && self.game.is_finished()) {
            self.game.retry();
            self.overlay.paused = false;
        } else if start || input.interrupts() || input.has_lost_focus() {
            self.menu = Some(Menu::default());
            return Flow::Stay;
        }
        self.overlay.paused ^= input.has(Shortcut::Freeze);
        self.overlay.debug ^= input.has(Shortcut::HitBoxes);
        if !self.overlay.paused || input.has(Shortcut::Step) {
            self.play(input.held[0] - self.stale, shell);
        }
        Flow::Stay
    }

    fn draw(&mut self, painter: &mut Painter) {
        self.game.draw(painter.canvas, &self.assets, &self.overlay);
        if let Some(menu) = &mut self.menu {
            painter.cover("PAUSED");
            menu.draw_page(painter, 130.0);
        }
    }
}
