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

fn channel_of(actor: Handle, number: i32) -> Channel {
    Channel { owner: actor.id, number }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::content::game_folder::GameFolder;
    use crate::fight::event::Observer;
    use crate::session::case::Case;

    const SAMPLES_PER_TICK: usize = 100;

    /// The peak of each side's samples on each tick of a case in which p1 runs `states`.
    fn peaks(states: &str) -> Vec<[f32; 2]> {
        let probe = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/conformance/probe");
        let animations = "[Begin Action 0]\nClsn1: 1\nClsn1[0] = 0, 0, 300, -50\n0,0, 0,0, -1";
        let source = format!(
            "stage = 'stage/grid.def'\nticks = 320\n[p2]\ncharacter = 'probe.def'\n\
             [p1]\ncharacter = 'probe.def'\nanimations = {animations:?}\nstates = {states:?}"
        );
        let case = Case::parse(
            &crate::format::document::Document::new("case.toml", source.as_bytes()),
            &probe.join("case.toml"),
            &GameFolder::default(),
        )
        .unwrap();
        let (mut fight, mut soundtrack) = (Fight::new(case.setup.clone()), Soundtrack::new(&case.setup));
        assert_eq!(soundtrack.problems, []);
        let mut mixer = Mixer::offline(SAMPLES_PER_TICK as u32 * 60);
        let peak = |tick| {
            let (mut observer, mut samples) = (Observer::default(), [[0.0_f32; 2]; SAMPLES_PER_TICK]);
            fight.step(&case.inputs(tick), Some(&mut observer));
            soundtrack.play(&fight, &observer.events, &mut mixer);
            mixer.render(samples.as_flattened_mut());
            [0, 1].map(|side| samples.iter().fold(0.0, |peak, frame| frame[side].abs().max(peak)))
        };
        (0..case.file.ticks).map(peak).collect()
    }

    fn first_sound_from(peaks: &[[f32; 2]], tick: usize) -> Option<usize> {
        (tick..peaks.len()).find(|&tick| peaks[tick] != [0.0; 2])
    }

    #[test]
    fn the_mix_holds_a_hits_sound_at_its_tick_and_on_its_side() {
        let peaks = peaks(
            "[Statedef -2]\n[State -2]\ntype = StateTypeSet\ntrigger1 = GameTime = 300\nmovetype = A\n\
             [State -2]\ntype = HitDef\ntrigger1 = GameTime = 300\nattr = S, NA\nhitsound = 5, 0",
        );
        assert_eq!(first_sound_from(&peaks, 250), Some(300));
        assert!(peaks[300][0] > peaks[300][1] && peaks[300][1] > 0.01, "{:?}", peaks[300]);
    }

    #[test]
    fn the_announcer_speaks_when_the_round_is_called() {
        let peaks = peaks("");
        assert_eq!(first_sound_from(&peaks, 0), Some(40));
        assert_eq!(first_sound_from(&peaks, 250), None);
    }

    #[test]
    fn a_looped_sound_is_panned_and_stopped_by_its_channel() {
        let peaks = peaks(
            "[Statedef -2]\n[State -2]\ntype = PlaySnd\ntrigger1 = GameTime = 200\nvalue = F5, 0\nchannel = 3\nloop = 1\n\
             [State -2]\ntype = SndPan\ntrigger1 = GameTime = 250\nchannel = 3\nabspan = 999\n\
             [State -2]\ntype = StopSnd\ntrigger1 = GameTime = 300\nchannel = 3",
        );
        assert!(peaks[255..300].iter().all(|peak| peak[0] == 0.0) && peaks[270..300].iter().any(|peak| peak[1] > 0.01));
        assert_eq!(first_sound_from(&peaks, 303), None);
    }
}
