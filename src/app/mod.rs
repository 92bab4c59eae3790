//! The game in its window. A [`Screen`] is whatever fills the window: it is ticked 60 times a second and drawn. Only
//! `window.rs`, `display.rs`, `speaker.rs` and `rumble.rs` touch a device, so tests play the whole game without one.

mod arena;
mod bindings;
mod clock;
mod config_keys;
mod display;
mod input;
mod intent;
mod menus;
mod online;
mod pads;
mod platformer;
mod rumble;
mod screen;

mod settings;
mod shell;
mod show;
mod speaker;
mod storage;
#[cfg(test)]
mod tests;
mod ui;
mod viewer;
mod watcher;
mod window;

pub use self::arena::{Arena, Purpose};
use self::input::Input;
pub use self::menus::Menus;
pub use self::online::Lounge;
pub use self::platformer::Platformer;
pub use self::screen::{Flow, Screen};
pub use self::shell::{Devices, Shell};
pub use self::show::Show;
pub use self::storage::Storage;
pub use self::viewer::Viewer;
pub use self::window::run;
