//! Bytes in, plain data and problems out.

pub mod act;
pub mod air;
pub mod background;
pub mod cmd;
pub mod cns;
pub mod component;
pub mod config;
pub mod def;
pub mod document;
pub mod encoding;
pub mod expr;
pub mod fnt;
pub mod image;
pub mod lifebar;
pub mod limit;
pub mod motif;
pub mod number;
pub mod pcx;
pub mod platforms;
pub mod png;
pub mod printable;
pub mod problem;
pub mod runs;
#[cfg(any(test, fuzzing))]
pub mod samples;
pub mod sff;
pub mod snd;
mod spaces;
pub mod stage;
pub mod storyboard;
pub mod text;
pub mod version;
pub mod wave;
