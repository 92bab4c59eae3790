//! Controllers of sound and rumble, which only report what should be heard and felt.

use crate::fight::event::{Event, Sound, SoundId};
use crate::fight::tick::Tick;
use crate::fight::world::slot::Slot;
use crate::script::character::GAME_WIDTH;
use crate::script::controllers::*;
use crate::script::parameter::Origin;

impl Tick<'_> {
    /// The engine's own sounds are panned from the left edge of the screen (`sound/hit-sounds-pan`).
    pub fn play_plain_sound(&mut self, slot: Slot, id: Option<SoundId>, volume: f32) {
        if let Some(id) = id {
            let x = self.screen_x(slot) + GAME_WIDTH as f32 / 2.0;
            self.report(|world| Event::Sound(Sound { volume, ..Sound::plain(id, world.handle(slot), x) }));
        }
    }

    fn screen_x(&self, slot: Slot) -> f32 {
        (self.world.actors[slot].position.x - self.world.camera.position.x) as f32
    }

    fn pan(&mut self, place: &Pan) -> f32 {
        let (ahead, absolute) = (self.get(&place.pan), self.get(&place.abspan));
        absolute.map_or(self.screen_x(self.me()) + (ahead.unwrap_or(0.0) * self.actor().facing) as f32, |x| x as f32)
    }

    pub(super) fn play_snd(&mut self, sound: &PlaySnd) {
        let (channel, id) = (self.get(&sound.channel), self.sound(&sound.value, Origin::Own));
        // `volume` is evaluated, and not used (`sound/volume`).
        let (_, volume) = (self.get(&sound.volume), self.get(&sound.volumescale) / 100.0);
        let low_priority = self.get(&sound.lowpriority);
        let (pitch, looped, x) = (self.get(&sound.freqmul), self.get(&sound.repeat), self.pan(&sound.place));
        if let Some(id) = id {
            let actor = self.handle();
            self.report(|_| Event::Sound(Sound { id, actor, channel, low_priority, volume, pitch, looped, x }));
        }
    }

    /// M.U.G.E.N evaluates the pan only while the channel plays, which a tick cannot know; so a pan with side
    /// effects is left alone (`controllers/null-and-silent-controllers`).
    pub(super) fn snd_pan(&mut self, pan: &SndPan) {
        let (actor, channel) = (self.handle(), self.get(&pan.channel));
        if ![&pan.place.pan, &pan.place.abspan].into_iter().flatten().any(|place| place.0.has_side_effects()) {
            let x = self.pan(&pan.place);
            self.report(|_| Event::PanSound { actor, channel, x });
        }
    }

    pub(super) fn stop_snd(&mut self, stop: &StopSnd) {
        let (actor, channel) = (self.handle(), self.get(&stop.channel));
        self.report(|_| Event::StopSound { actor, channel });
    }

    pub(super) fn force_feedback(&mut self, rumble: &ForceFeedback) {
        let (ticks, amplitude) = (self.peek(&rumble.time), self.peek(&rumble.ampl));
        let side = if self.peek(&rumble.own) { self.actor().side } else { self.actor().side.other() };
        self.report(|_| Event::Rumble { side, waveform: rumble.waveform, ticks, amplitude });
    }
}
