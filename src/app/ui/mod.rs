//! The look of the menus, and the parts that they are made of.

mod fighters;
mod menu;
mod notices;
mod painter;
mod theme;

pub use self::menu::{Form, Menu, cycled};
pub use self::notices::Notices;
pub use self::painter::{Area, Hint, Painter, Pen};
pub use self::theme::{Cue, Ink, Theme, color};
