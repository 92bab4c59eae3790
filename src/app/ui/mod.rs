//! The look of the menus, and the parts that they are made of.

mod fighters;
mod hints;
mod menu;
mod notices;
mod painter;
mod theme;

pub use self::hints::Hint;
pub use self::menu::{Form, Menu};
pub use self::notices::Notices;
pub use self::painter::{Area, Painter, Pen};
pub use self::theme::{Cue, Ink, Theme, color};
