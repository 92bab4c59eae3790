//! Events in, samples out. Nothing here needs a device, though the mixer can be given one.

mod mixer;
#[cfg(test)]
mod offline;
mod sounds;
mod soundtrack;

#[allow(unused_imports, reason = "some are for the window alone")]
pub use self::{
    mixer::{Channel, Mixer, Music, Voice, Volumes},
    sounds::Sounds,
    soundtrack::{Soundtrack, stage_music},
};
