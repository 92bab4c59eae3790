//! Plays what happens in a match: its sound events, the announcer and the stage's music.

use kira::backend::Backend;

use super::mixer::{Channel, Mixer, Voice};
use super::music::{Music, stage_music};
use super::sounds::Sounds;
use crate::content::place::Place;
use crate::content::search::Referrer;
use crate::fight::Fight;
use crate::fight::actor::Handle;
use crate::fight::event::{Event, Sound};
use crate::fight::world::setup::Setup;
use crate::format::lifebar::{Layout, POWER_PER_LEVEL};
use crate::format::problem::{LoadError, Problem};
use crate::format::text::section;
use crate::script::parameter::Origin;
use crate::script::words::Assertion;

/// How far from the middle of the screen a sound leaves the centre, and is all on one side (`sound/abspan`).
const PANNING: [f32; 2] = [40.0, 260.0];
/// A higher number is no channel (`sound/channel-numbers`).
const CHANNELS: std::ops::Range<i32> = 0..32;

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
    /// Each side's bars of power on the last tick.
    levels: Option<[i32; 2]>,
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
            announcer: load(Referrer::alone(&common.definition, &common.text).named(files, "snd")),
            layout: Layout::parse(&common.text, &sections, &mut Vec::new()),
            music: stage_music(&setup.stage)
                .and_then(|music| music.map_err(|error| problems.push(error.into_warning("missing-music"))).ok()),
            problems,
            levels: None,
        }
    }

    /// Plays the tick that gave these events.
    pub fn play<B: Backend>(&mut self, fight: &Fight, events: &[Event], mixer: &mut Mixer<B>) {
        let world = &fight.world;
        mixer.ledger.set_tick(world.time);
        if world.round.is_starting() {
            mixer.stop_sounds();
        }
        mixer.pause_music(world.is_asserted(Assertion::NoMusic));
        for event in events {
            match *event {
                Event::Sound(sound) => self.play_sound(sound, mixer),
                Event::StopSound { channel: -1, .. } => mixer.stop_sounds(),
                Event::StopSound { actor, channel } => mixer.stop(channel_of(actor, channel)),
                Event::PanSound { actor, channel, x } => mixer.pan(channel_of(actor, channel), pan(x)),
                _ => {}
            }
        }
        self.announce(fight, mixer);
    }

    /// The match has returned to this state. The sounds since then go on if they are played again before
    /// `Mixer::stop_undone`.
    pub fn go_back<B: Backend>(&mut self, fight: &Fight, mixer: &mut Mixer<B>) {
        self.levels = Some(fight.world.power.map(|power| power / POWER_PER_LEVEL));
        mixer.ledger.doubt_after(fight.world.time);
    }

    fn play_sound<B: Backend>(&self, sound: Sound, mixer: &mut Mixer<B>) {
        let Sound { id, actor, channel, low_priority, volume, pitch, looped: looping, x } = sound;
        let sounds = if id.origin == Origin::Own { self.characters.get(id.entrant) } else { Some(&self.common) };
        let channel = CHANNELS.contains(&channel).then(|| channel_of(actor, channel));
        if let Some(sounds) = sounds {
            let voice = Voice { channel, low_priority, volume, pan: pan(x), pitch, looping };
            mixer.play(sounds, [id.group, id.number], voice);
        }
    }

    fn announce<B: Backend>(&mut self, fight: &Fight, mixer: &mut Mixer<B>) {
        let (show, levels) = (&fight.world.show, fight.world.power.map(|power| power / POWER_PER_LEVEL));
        let before = self.levels.replace(levels);
        let calls = show.calls(fight.world.time).into_iter().flatten().filter_map(|(call, age)| {
            let announcement = self.layout.announcement(call);
            announcement.sound.filter(|_| age == announcement.sound_delay.max(0))
        });
        let risen = (0..2).filter(|&side| before.is_some_and(|before| levels[side] > before[side]));
        let level_ups =
            risen.filter_map(|side| *self.layout.level_sounds.get(usize::try_from(levels[side] - 1).ok()?)?);
        calls.chain(level_ups).for_each(|number| mixer.play(&self.announcer, number, Voice::default()));
    }
}

fn pan(x: f32) -> f32 {
    ((x.abs() - PANNING[0]) / (PANNING[1] - PANNING[0])).clamp(0.0, 1.0).copysign(x)
}

fn channel_of(actor: Handle, number: i32) -> Channel {
    Channel { owner: actor.id, number }
}
