//! What actors make: helpers, explods and projectiles, and the sparks and dust of the engine itself.

pub mod explod;
mod helper;
pub mod projectile;
mod sparks;
