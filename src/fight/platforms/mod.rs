//! Our own extension: stages with tiles, and fighters who move by the platformer's rules.

pub mod footing;
mod physics;
mod terrain;
