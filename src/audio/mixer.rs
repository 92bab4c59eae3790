//! Plays sounds on channels, and music behind them.

use std::time::Duration;

use kira::backend::Backend;
use kira::sound::static_sound::StaticSoundHandle;

use kira::sound::{PlaybackState, Region};
use kira::{AudioManager, AudioManagerSettings, Decibels, Easing, StartTime, Tween};

use super::ledger::Ledger;
use super::music::Music;
use super::offline::Offline;
use super::recording::within_one;
use super::sounds::Sounds;
use super::stream::Remote;
use crate::format::problem::LoadError;

/// M.U.G.E.N's `WavChannels`.
const MAX_VOICES: usize = 32;
/// Just long enough not to click.
const AT_ONCE: Tween =
    Tween { start_time: StartTime::Immediate, duration: Duration::from_millis(2), easing: Easing::Linear };

/// Holds one sound at a time. Each actor has its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Channel {
    pub owner: i32,
    pub number: i32,
}

/// How to play a sound.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Voice {
    /// Without one, the sound neither stops another nor can be stopped alone.
    pub channel: Option<Channel>,
    /// Whether to give way to a sound that is already on the channel.
    pub low_priority: bool,
    /// 1 is as recorded.
    pub volume: f32,
    /// From -1 on the left to 1 on the right.
    pub pan: f32,
    /// Multiplies the frequency, and so the speed.
    pub pitch: f32,
    pub looping: bool,
}

impl Default for Voice {
    fn default() -> Self {
        Self { channel: None, low_priority: false, volume: 1.0, pan: 0.0, pitch: 1.0, looping: false }
    }
}

impl Voice {
    /// Kira's volume and panning for M.U.G.E.N's levels, which add up to the volume, and that to at most the file's
    /// (`sound/abspan`, `sound/loud-and-panned`). Kira keeps the sum of their squares.
    fn mix(&self, volumes: Volumes) -> (Decibels, f32) {
        let (volume, pan) = (within_one(self.volume * volumes.sounds), within_one(self.pan));
        let amplitude = volume * (1.0 + pan * pan).sqrt() / 2.0;
        let decibels = if amplitude > 0.001 { Decibels(20.0 * libm::log10f(amplitude)) } else { Decibels::SILENCE };
        (decibels, 2.0 * pan / (1.0 + pan * pan))
    }
}

/// The player's settings, from 0 to 1. The defaults are M.U.G.E.N's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Volumes {
    pub sounds: f32,
    pub music: f32,
}

impl Default for Volumes {
    fn default() -> Self {
        Self { sounds: 0.8, music: 0.75 }
    }
}

struct Playing {
    voice: Voice,
    handle: StaticSoundHandle,
    /// The ledger's number for it.
    serial: u64,
}

impl Playing {
    fn remix(&mut self, volumes: Volumes) {
        let (volume, panning) = self.voice.mix(volumes);
        self.handle.set_volume(volume, AT_ONCE);
        self.handle.set_panning(panning, AT_ONCE);
    }
}

pub struct Mixer<B: Backend> {
    manager: AudioManager<B>,
    volumes: Volumes,

    playing: Vec<Playing>,
    pub(super) ledger: Ledger,
    /// With its own volume.
    music: Option<(Remote, f32)>,
}

impl Mixer<Offline> {
    /// A mixer with no device, which gives its samples to `render`.
    pub fn offline(sample_rate: u32) -> Self {
        let Ok(mixer) = Self::new(sample_rate);
        mixer
    }

    /// Fills `samples` with the next of the mix, left and right in turn.
    pub fn render(&mut self, samples: &mut [f32]) {
        self.manager.backend_mut().render(samples);
    }
}

impl<B: Backend> Mixer<B> {
    /// For the default device: `Mixer::<kira::DefaultBackend>::new(Default::default())`.
    pub fn new(backend_settings: B::Settings) -> Result<Self, B::Error> {
        let manager = AudioManager::new(AudioManagerSettings {
            capacities: Default::default(),
            main_track_builder: Default::default(),
            internal_buffer_size: 128,
            backend_settings,
        })?;
        Ok(Self { manager, volumes: Volumes::default(), playing: Vec::new(), ledger: Ledger::default(), music: None })
    }

    /// Applies to what is playing, too.
    pub fn set_volumes(&mut self, volumes: Volumes) {
        self.volumes = volumes;
        self.playing.iter_mut().for_each(|playing| playing.remix(volumes));
        if let Some((remote, own)) = &self.music {
            remote.change(|music| music.level = within_one(own * volumes.music).max(0.0));
        }
    }

    /// Plays a sound by its group and number. It is dropped if it is missing, or if every voice is busy.
    pub fn play(&mut self, sounds: &Sounds, number: [i32; 2], voice: Voice) {
        let Some(sound) = sounds.get(number) else { return };
        self.playing.retain(|playing| playing.handle.state() != PlaybackState::Stopped);
        if let Some(channel) = voice.channel {
            let holds =
                |playing: &Playing| playing.voice.channel == Some(channel) && !self.ledger.doubts(playing.serial);
            if voice.low_priority && self.playing.iter().any(holds) {
                return;
            }
            self.stop(channel);
        }
        let identity = (sound.frames.as_ptr().addr(), voice.channel);
        if self.ledger.claim(identity) {
            return;
        }
        let serial = self.ledger.note(identity);
        if self.playing.len() >= MAX_VOICES {
            return;
        }
        let pitch = if voice.pitch > 0.0 { voice.pitch.clamp(0.01, 16.0) } else { 1.0 };
        let (volume, panning) = voice.mix(self.volumes);
        let sound = sound.volume(volume).panning(panning);
        let sound = sound.playback_rate(f64::from(pitch)).loop_region(voice.looping.then(|| Region::from(..)));
        if let Ok(handle) = self.manager.play(sound) {
            self.playing.push(Playing { voice, handle, serial });
        }
    }

    pub fn pan(&mut self, channel: Channel, pan: f32) {
        for playing in self.playing.iter_mut().filter(|playing| playing.voice.channel == Some(channel)) {
            playing.voice.pan = pan;
            playing.remix(self.volumes);
        }
    }

    pub fn stop(&mut self, channel: Channel) {
        self.stop_where(|voice| voice.channel == Some(channel));
    }

    /// Stops everything but the music.
    pub fn stop_sounds(&mut self) {
        self.stop_where(|_| true);
    }

    /// Stops the sounds of undone ticks that have not come again.
    pub fn stop_undone(&mut self) {
        for mut playing in self.playing.extract_if(.., |playing| self.ledger.doubts(playing.serial)) {
            playing.handle.stop(AT_ONCE);
        }
        self.ledger.forget_doubts();
    }

    pub fn end_match(&mut self) {
        self.stop_undone();
        self.stop_sounds();
        self.ledger.set_tick(0);
    }

    pub fn backend_mut(&mut self) -> &mut B {
        self.manager.backend_mut()
    }

    /// A sound in doubt is of a later tick than the one that is being played again.
    fn stop_where(&mut self, should_stop: impl Fn(&Voice) -> bool) {
        let stops = |playing: &mut Playing| should_stop(&playing.voice) && !self.ledger.doubts(playing.serial);
        for mut playing in self.playing.extract_if(.., stops) {
            playing.handle.stop(AT_ONCE);
        }
    }

    /// Holds or resumes the sounds that are playing now. The music and later sounds, such as a menu's, still play.
    pub fn pause_sounds(&mut self, paused: bool) {
        for Playing { handle, .. } in &mut self.playing {
            if paused { handle.pause(AT_ONCE) } else { handle.resume(AT_ONCE) }
        }
    }

    /// Replaces the music.
    pub fn play_music(&mut self, music: &Music) -> Result<(), LoadError> {
        self.stop_music();
        let remote = self.manager.play(music.open()?).map_err(|error| LoadError::in_file(&music.file, error))?;
        self.music = Some((remote, music.volume));
        self.set_volumes(self.volumes);
        Ok(())
    }

    pub fn pause_music(&mut self, paused: bool) {
        self.music.iter().for_each(|(remote, _)| remote.change(|music| music.is_paused = paused));
    }

    pub fn stop_music(&mut self) {
        self.music.take().iter().for_each(|(remote, _)| remote.change(|music| music.is_stopped = true));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::place::Place;
    use crate::format::samples::{self, wave};
    use crate::format::snd::SoundFile;

    const CHANNEL: Option<Channel> = Some(Channel { owner: 1, number: 0 });

    /// Sound 0,0 holds 0.5 for 600 samples, and sound 0,1 holds 0.25.
    fn setup() -> (Mixer<Offline>, Sounds) {
        let mut mixer = Mixer::offline(6000);
        mixer.set_volumes(Volumes { sounds: 1.0, music: 1.0 });
        let file = samples::sounds(&[wave(&[192; 600]), wave(&[160; 600])]);
        (mixer, Sounds::new(SoundFile::parse(file.into()).unwrap()))
    }

    /// Left and right in hundredths of what a centred sound has, after so many samples.
    fn level(mixer: &mut Mixer<Offline>, after: usize) -> [i32; 2] {
        let mut samples = vec![0.0; after * 2];
        mixer.render(&mut samples);
        samples.last_chunk().unwrap().map(|sample| (sample * 200.0).round() as i32)
    }

    #[test]
    fn a_channel_holds_one_sound_and_low_priority_gives_way() {
        for (channel, low_priority, expected) in [(None, false, 75), (CHANNEL, false, 25), (CHANNEL, true, 50)] {
            let (mut mixer, sounds) = setup();
            mixer.play(&sounds, [0, 0], Voice { channel, ..Voice::default() });
            mixer.play(&sounds, [0, 1], Voice { channel, low_priority, ..Voice::default() });
            assert_eq!(level(&mut mixer, 300), [expected; 2]);
        }
    }

    #[test]
    fn a_tick_that_is_played_again_is_heard_once_and_an_undone_one_falls_silent() {
        for (again, expected) in [(&[0, 1][..], 75), (&[1], 25), (&[], 0), (&[1, 1], 50)] {
            let (mut mixer, sounds) = setup();
            mixer.ledger.set_tick(5);
            [0, 1].into_iter().for_each(|number| mixer.play(&sounds, [0, number], Voice::default()));
            level(&mut mixer, 300);
            mixer.ledger.doubt_after(4);
            mixer.ledger.set_tick(6);
            mixer.stop_sounds();
            again.iter().for_each(|&number| mixer.play(&sounds, [0, number], Voice::default()));
            mixer.stop_undone();
            assert_eq!(level(&mut mixer, 200), [expected; 2]);
            assert_eq!(level(&mut mixer, 200), [if again == [1, 1] { 25 } else { 0 }; 2]);
        }
    }

    #[test]
    fn volume_pan_and_pitch_apply() {
        let (mut mixer, sounds) = setup();
        mixer.play(&sounds, [0, 0], Voice { volume: 0.5, pan: -1.0, pitch: 2.0, ..Voice::default() });
        assert_eq!(level(&mut mixer, 250), [50, 0]);
        assert_eq!(level(&mut mixer, 100), [0, 0]);
    }

    #[test]
    fn a_loop_plays_until_it_is_stopped() {
        let (mut mixer, sounds) = setup();
        mixer.play(&sounds, [0, 0], Voice { channel: CHANNEL, looping: true, ..Voice::default() });
        assert_eq!(level(&mut mixer, 2000), [50, 50]);
        mixer.stop(CHANNEL.unwrap());
        assert_eq!(level(&mut mixer, 300), [0, 0]);
    }

    #[test]
    fn no_voice_spoils_the_mix() {
        let (mut mixer, sounds) = setup();
        for value in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, f32::MIN_POSITIVE, 0.0, -1.0] {
            let plain = Voice { looping: true, channel: CHANNEL, ..Voice::default() };
            for voice in
                [Voice { volume: value, ..plain }, Voice { pan: value, ..plain }, Voice { pitch: value, ..plain }]
            {
                mixer.play(&sounds, [0, 0], voice);
                let mut samples = [0.0; 200];
                mixer.render(&mut samples);
                assert!(samples.iter().all(|sample| sample.abs() <= 1.0), "{voice:?}");
            }
        }
    }

    #[test]
    fn music_is_heard_until_it_is_stopped() {
        let (mut mixer, _) = setup();
        let tone = Place::on_disk(env!("CARGO_MANIFEST_DIR")).find("tests/fixtures/tone.mp3").unwrap();
        mixer.play_music(&Music::new(tone)).unwrap();

        let is_heard = |mixer: &mut Mixer<Offline>| level(mixer, 7)[0] > 30;
        assert!((0..200).any(|_| is_heard(&mut mixer)));
        mixer.stop_music();
        level(&mut mixer, 300);
        assert!(!(0..200).any(|_| is_heard(&mut mixer)));
    }
}
