//! What a screen is, and what it can ask of the window around it.

use kira::DefaultBackend;

use super::bindings::Bindings;
use super::input::Input;
use super::rumble::Rumble;
use crate::audio::{Mixer, Sounds, Voice};
use crate::render::Canvas;

/// A game, a menu or anything else that fills the window. Screens form a stack, of which only the top one runs.
pub trait Screen {
    /// Called 60 times a second, whatever the display's rate.
    fn tick(&mut self, input: &Input, shell: &mut Shell) -> Flow;

    /// Covers the canvas, which has the window's size. A slow machine skips draws, never ticks.
    fn draw(&mut self, canvas: &mut Canvas);
}

/// What follows a tick.
pub enum Flow {
    Stay,
    /// Runs another screen, and this one again when that leaves.
    Open(Box<dyn Screen>),
    Replace(Box<dyn Screen>),
    /// Returns to the screen below, or closes the window if there is none.
    Leave,
    Quit,
}

impl Flow {
    pub(super) fn apply(self, stack: &mut Vec<Box<dyn Screen>>) {
        match self {
            Self::Stay => {}
            Self::Open(screen) => stack.push(screen),
            Self::Replace(screen) => {
                stack.pop();
                stack.push(screen);
            }
            Self::Leave => drop(stack.pop()),
            Self::Quit => stack.clear(),
        }
    }
}

/// How the window opens.
#[derive(Clone, Debug)]
pub struct Options {
    pub title: String,
    /// In logical pixels, which a dense display multiplies.
    pub size: [u32; 2],
    pub full_screen: bool,
    pub bindings: Bindings,
}

impl Default for Options {
    fn default() -> Self {
        Self { title: "statedef".into(), size: [960, 720], full_screen: false, bindings: Bindings::default() }
    }
}

/// The settings and devices around a screen. A change applies after the tick.
/// The default has no devices, so that a test can tick a screen.
#[derive(Default)]
pub struct Shell {
    pub bindings: Bindings,
    /// F11 and Alt+Enter change it too.
    pub full_screen: bool,
    /// `None` without a sound device.
    pub mixer: Option<Mixer<DefaultBackend>>,
    pub(super) rumbles: Vec<Rumble>,
}

impl Shell {
    pub fn play(&mut self, sounds: &Sounds, number: [i32; 2], voice: Voice) {
        if let Some(mixer) = &mut self.mixer {
            mixer.play(sounds, number, voice);
        }
    }

    /// Shakes the pad of player 0 or 1, if there is one that can shake. `strength` runs from 0 to 1.
    pub fn rumble(&mut self, player: usize, strength: f32, ticks: u32) {
        self.rumbles.push(Rumble { player, strength, ticks });
    }
}
