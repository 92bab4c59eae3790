//! Events in, samples out. Nothing here needs a device, though the mixer can be given one.

mod mixer;
mod music;
#[cfg(any(test, fuzzing))]
mod offline;
mod recording;
mod sounds;
mod soundtrack;

#[cfg(any(test, fuzzing))]
pub use self::music::Loop;
#[allow(unused_imports, reason = "some are for the window alone")]
pub use self::{
    mixer::{Mixer, Voice, Volumes},
    music::{Music, stage_music},
    sounds::Sounds,
    soundtrack::Soundtrack,
};
