//! Events in, samples out. Nothing here needs a device, though the mixer can be given one.

mod mixer;
mod offline;
mod sounds;

#[allow(unused_imports, reason = "parts land before their callers")]
pub use self::{
    mixer::{Channel, Mixer, Music, Voice, Volumes},
    offline::Offline,
    sounds::Sounds,
};
