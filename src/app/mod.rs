//! The window, pads and sound. A [`Screen`] is whatever fills the window: it is ticked 60 times a second and drawn.

mod bindings;
mod clock;
mod display;
mod input;
mod pads;
pub mod platformer;
mod rumble;
mod screen;
mod window;

pub use screen::{Flow, Options, Screen, Shell};
pub use window::run;
