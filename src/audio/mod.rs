//! Events in, samples out. Nothing here needs a device, though the mixer can be given one.

mod mixer;
mod offline;
mod sounds;
mod soundtrack;

pub use self::{
    mixer::{Channel, Mixer, Music, Voice, Volumes},
    offline::Offline,
    sounds::Sounds,
    soundtrack::Soundtrack,
};
