//! Plays what happens in a match: its sound events, the announcer and the stage's music.

use kira::backend::Backend;

use super::mixer::{Channel, Mixer, Music, Voice};
use super::sounds::Sounds;
use crate::fight::Fight;
use crate::fight::actor::Handle;
use crate::fight::event::{Event, Sound};
use crate::fight::setup::Setup;
use crate::format::file::Place;
use crate::format::lifebar::{Layout, POWER_PER_LEVEL};
use crate::format::nearby;
use crate::format::problem::{LoadError, Problem};
use crate::format::text::section;
use crate::script::parameter::Origin;
use crate::script::stage::Stage;
use crate::script::words::Assertion;

/// M.U.G.E.N's `PanningWidth`: a sound this far from the middle of the screen is all on one side.
const PANNING_WIDTH: f32 = 240.0;

/// The sounds of one match. Call `play` after every tick.
#[derive(Debug)]
pub struct Soundtrack {
    /// By entrant.
    characters: Vec<Sounds>,
    common: Sounds,
    announcer: Sounds,
    layout: Layout,
    /// The stage's, for `Mixer::play_music`.
    pub music: Option<Music>,
    /// What could not be loaded, and is silent.
    pub problems: Vec<Problem>,
    /// The match's `Show::ticks` and each side's bars of power when it was last heard.
    heard: Option<(i32, [i32; 2])>,
}

impl Soundtrack {
    pub fn new(setup: &Setup) -> Self {
        let (common, mut problems) = (&setup.common, Vec::new());
        let sections = common.text.sections();
        let files = section(&sections, "files");
        let mut load = |place: Option<Result<Place, LoadError>>| {
            let sounds = place.map_or(Ok(Sounds::default()), |place| Sounds::load(&place?));
            sounds.map_err(|error| problems.push(error.into_warning("unusable-sounds"))).unwrap_or_default()
        };
        Self {
            characters: setup.entrants.iter().map(|entrant| load(entrant.character.sounds.clone().map(Ok))).collect(),
            common: load(Some(Ok(common.sounds.clone()))),
            announcer: load(nearby::named(&common.definition, &common.text, files, "snd")),
            layout: Layout::parse(&common.text, &sections, &mut Vec::new()),
            music: music(&setup.stage)
                .and_then(|music| music.map_err(|error| problems.push(error.into_warning("missing-music"))).ok()),
            problems,
            heard: None,
        }
    }

    /// Plays the tick that gave these events.
    pub fn play<B: Backend>(&mut self, fight: &Fight, events: &[Event], mixer: &mut Mixer<B>) {
        let world = &fight.world;
        if world.round.is_starting() {
            mixer.stop_where(|voice| voice.looping);
        }
        mixer.mute_music(world.is_asserted(Assertion::NoMusic));
        for event in events {
            match *event {
                Event::Sound(sound) => self.play_sound(sound, mixer),
                Event::StopSound { channel: ..0, .. } => mixer.stop_sounds(),
                Event::StopSound { actor, channel } => mixer.stop(channel_of(actor, channel)),
                Event::PanSound { actor, channel, x } => mixer.pan(channel_of(actor, channel), x / PANNING_WIDTH),
                _ => {}
            }
        }
        self.announce(fight, mixer);
    }

    fn play_sound<B: Backend>(&self, sound: Sound, mixer: &mut Mixer<B>) {
        let Sound { id, actor, channel, low_priority, volume, pitch, looped: looping, x } = sound;
        let sounds = if id.origin == Origin::Own { self.characters.get(id.entrant) } else { Some(&self.common) };
        let channel = (channel >= 0).then(|| channel_of(actor, channel));
        if let Some(sounds) = sounds {
            let voice = Voice { channel, low_priority, volume, pan: x / PANNING_WIDTH, pitch, looping };
            mixer.play(sounds, [id.group, id.number], voice);
        }
    }

    fn announce<B: Backend>(&mut self, fight: &Fight, mixer: &mut Mixer<B>) {
        let (show, levels) = (&fight.world.show, fight.world.power.map(|power| power / POWER_PER_LEVEL));
        // In slow motion most ticks repeat the last one.
        let before = self.heard.replace((show.ticks, levels));
        if before.is_some_and(|(ticks, _)| ticks == show.ticks) {
            return;
        }
        let calls = show.calls().into_iter().flatten().filter_map(|(call, age)| {
            let announcement = self.layout.announcement(call);
            announcement.sound.filter(|_| age == announcement.sound_delay.max(0))
        });
        let risen = (0..2).filter(|&side| before.is_some_and(|(_, before)| levels[side] > before[side]));
        let level_ups = risen.filter_map(|side| *self.layout.level_sounds.get(levels[side] as usize - 1)?);
        calls.chain(level_ups).for_each(|number| mixer.play(&self.announcer, number, Voice::default()));
    }
}

fn channel_of(actor: Handle, number: i32) -> Channel {
    Channel { owner: actor.id, number }
}

fn music(stage: &Stage) -> Option<Result<Music, LoadError>> {
    let sections = stage.text.sections();
    let settings = section(&sections, "music");
    let samples = |key| settings.number::<i32>(key).and_then(|samples| usize::try_from(samples).ok());
    Some(nearby::named(&stage.definition, &stage.text, settings, "bgmusic")?.map(|file| Music {
        file,
        volume: settings.number("bgmvolume").unwrap_or(100.0) / 100.0,
        loop_start: samples("bgmloopstart").unwrap_or(0),
        loop_end: samples("bgmloopend"),
    }))
}
