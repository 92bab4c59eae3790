//! What a screen is, and the stack of them that makes the game. Nothing here needs a window.

use super::Input;
use super::input::{Controls, Event};
use super::settings::Settings;
use super::shell::Shell;
use super::ui::{Painter, color};
use crate::render::Canvas;
use crate::screens::Parting;

const FADE_TICKS: u32 = 10;

/// A game, a menu or anything else that fills the window. Screens form a stack, of which only the top one runs.
pub trait Screen {
    /// Called whenever it comes to the top.
    fn enter(&mut self, shell: &mut Shell) {
        shell.play_menu_music();
    }

    /// Called 60 times a second, whatever the display's rate.
    fn tick(&mut self, input: &Input, shell: &mut Shell) -> Flow;

    /// Covers the canvas, which has the window's shape. A slow machine skips draws, never ticks.
    fn draw(&mut self, painter: &mut Painter);

    /// Called as it leaves the stack, also when the window is closed.
    fn close(&mut self, _: &mut Shell) {}

    #[cfg(test)]
    fn name(&self) -> String {
        std::any::type_name::<Self>().rsplit("::").next().unwrap().into()
    }
}

/// What follows a tick.
pub enum Flow {
    Stay,
    /// Runs another screen, and this one again when that leaves.
    Open(Box<dyn Screen>),
    Replace(Box<dyn Screen>),
    /// Returns to the screen below, or closes the window if there is none.
    Leave,
    /// Returns to the first screen, or closes the window if this is it.
    Home,
}

impl Flow {
    pub fn open(screen: impl Screen + 'static) -> Self {
        Self::Open(Box::new(screen))
    }

    pub fn replace(screen: impl Screen + 'static) -> Self {
        Self::Replace(Box::new(screen))
    }
}

pub struct Stack {
    screens: Vec<Box<dyn Screen>>,
    pub shell: Shell,
    pub controls: Controls,
    saved: Settings,
    /// Ticks since the top screen came to the top; `None` before its first.
    age: Option<u32>,
}

impl Stack {
    pub fn new(shell: Shell, first: Box<dyn Screen>) -> Self {
        Self { screens: vec![first], saved: shell.settings.clone(), shell, controls: Controls::default(), age: None }
    }

    pub fn top(&self) -> Option<&dyn Screen> {
        self.screens.last().map(|screen| &**screen)
    }

    pub fn tick(&mut self) {
        let (Some(screen), shell) = (self.screens.last_mut(), &mut self.shell) else { return };
        let input = self.controls.tick(&shell.settings.controls);
        shell.theme.tick();
        shell.notices.tick();
        for event in &input.events {
            match event {
                Event::Key { .. } => shell.uses_pad = false,
                Event::PadButton { .. } => shell.uses_pad = true,
                Event::PadConnected { player } => shell.notices.tell(format!("Player {}'s pad is ready", player + 1)),
                Event::PadDisconnected { player } => shell.notices.warn(format!("Player {}'s pad is gone", player + 1)),
                _ => {}
            }
        }
        if self.age.is_none() {
            screen.enter(shell);
        }
        self.age = Some(self.age.map_or(0, |age| age.saturating_add(1)));
        let flow = screen.tick(input, shell);
        if std::mem::take(&mut shell.swaps_pads) {
            self.controls.pads.swap();
        }
        self.follow(flow);
        self.apply_settings();
    }

    pub fn draw(&mut self, canvas: &mut Canvas) {
        let (Some(screen), Some(age)) = (self.screens.last_mut(), self.age) else { return canvas.clear([0; 3]) };
        self.shell.shape = canvas.size()[1] as f32 / canvas.size()[0] as f32;
        let mut painter = Painter::new(canvas, &self.shell);
        screen.draw(&mut painter);
        if age < FADE_TICKS {
            painter.veil(color::with_opacity(color::INK, (255 - 255 * age / FADE_TICKS) as u8));
        }
        self.shell.notices.draw(&mut painter);
    }

    pub fn close(&mut self) {
        self.keep(0);
    }

    fn follow(&mut self, flow: Flow) {
        let below = self.screens.len() - 1;
        match flow {
            Flow::Stay => return,
            Flow::Open(screen) => self.screens.push(screen),
            Flow::Replace(screen) => {
                self.keep(below);
                self.screens.push(screen);
            }
            Flow::Leave => self.keep(below),
            Flow::Home => {
                self.keep(below.min(1));
                self.shell.parting = Some(Parting::ToTitle);
            }
        }
        self.age = None;
    }

    fn keep(&mut self, count: usize) {
        self.screens.drain(count..).rev().for_each(|mut screen| screen.close(&mut self.shell));
    }

    fn apply_settings(&mut self) {
        let shell = &mut self.shell;
        if shell.settings != self.saved {
            shell.settings.own_changes(&self.saved);
            self.saved = shell.settings.clone();
            if let Some(mixer) = &mut shell.mixer {
                mixer.set_volumes(self.saved.volumes());
            }
            let outcome = shell.storage.save(&self.saved);
            shell.check(outcome.map_err(|error| format!("the settings were not saved: {error}")));
        }
    }
}
