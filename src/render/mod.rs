//! A match in, RGBA pixels out. Nothing here needs a window.

mod blit;
mod brush;
mod canvas;
mod files;
mod font;
mod lifebar;
mod paint;
mod pose;
mod span;
mod stage;

#[allow(unused_imports, reason = "parts land before their callers")]
pub use self::{
    blit::Placement,
    canvas::{Canvas, Rectangle},
    font::{Align, Font, TextStyle},
    paint::{Paint, Tint},
};
