//! A match in, RGBA pixels out. Nothing here needs a window.

mod blit;
mod brush;
mod canvas;
mod easel;
mod font;
mod lifebar;
mod paint;
mod pile;
mod pose;
mod scene;
mod showcase;
mod span;
mod stage;
mod stamp;

#[allow(unused_imports, reason = "some are for the window alone")]
pub use self::{
    blit::Placement,
    canvas::{Canvas, Rectangle},
    easel::{Easel, Kit, Use},
    font::{Align, Font, TextStyle},
    paint::{Paint, Tint},
    pose::Pose,
    scene::{Projection, Renderer},
    showcase::{Likeness, Vista},
    stage::Scenery,
};
