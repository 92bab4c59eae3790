//! Events in, samples out. Nothing here needs a device, though the mixer can be given one.

mod ledger;
mod midi;
mod mixer;
mod music;
mod offline;
mod recording;
mod sounds;
mod soundtrack;
mod stream;
mod tape;

#[cfg(any(test, fuzzing))]
pub use self::music::Loop;
#[allow(unused_imports, reason = "some are for the window alone")]
pub use self::{
    mixer::{Mixer, Voice, Volumes},
    music::{Music, stage_music},
    sounds::Sounds,
    soundtrack::Soundtrack,
    tape::Tape,
};
