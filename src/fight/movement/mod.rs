//! What moves actors and holds them: velocity and physics, pushing, binds, the edges and the camera.

pub mod bind;
mod bounds;
pub mod camera;
mod motion;
mod push;
pub mod watch;
