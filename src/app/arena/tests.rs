use std::fs;

use tempfile::TempDir;

use super::dummy::{Behaviour, Guard};
use super::*;
use crate::app::Storage;
use crate::fight::actor::Actor;
use crate::fight::world::slot::{Side, Slot};
use crate::render::Canvas;
use crate::session::game::{self, Game};

/// Training with a copy of Mira that can be edited, against Bram.
struct Gym {
    arena: Arena,
    shell: Shell,
    folder: TempDir,
}

impl Gym {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        for file in fs::read_dir("chars/mira").unwrap().flatten().filter(|file| file.path().is_file()) {
            fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
        }
        let mut shell = Shell::new(Game::bundled(&Default::default()).unwrap(), Storage::default()).unwrap();
        let mut entrants = Vec::new();
        for (side, name) in Side::BOTH.into_iter().zip([&*folder.path().join("mira.def"), "bram".as_ref()]) {
            game::enter(&mut entrants, shell.game.character(name).unwrap(), side, 0);
        }
        let setup = shell.game.setup(entrants, shell.game.stage(None).unwrap(), 1);
        let mut gym = Self { arena: Arena::new(setup, Purpose::Training, &mut shell).unwrap(), shell, folder };
        gym.hold(Keys::empty(), 1);
        gym
    }

    fn hold(&mut self, keys: Keys, ticks: u32) {
        let input = Input { held: [keys, Keys::empty()], ..Input::default() };
        (0..ticks).for_each(|_| drop(self.arena.tick(&input, &mut self.shell)));
    }

    fn tool(&mut self, tool: Shortcut) {
        self.arena.use_tool(tool, &Input::default(), &mut self.shell);
    }

    /// Walks up, and strikes once.
    fn strike(&mut self, keys: Keys) {
        self.hold(Keys::RIGHT, 80);
        self.hold(keys - Keys::BUTTONS, 10);
        self.hold(keys, 1);
        self.hold(Keys::empty(), 45);
    }

    fn actor(&self, slot: Slot) -> &Actor {
        &self.arena.timeline.fight().world.actors[slot]
    }

    fn dummy(&mut self) -> &mut dummy::Dummy {
        &mut self.arena.training.as_mut().unwrap().dummy
    }

    fn edit(&mut self, file: &str, change: impl Fn(String) -> String) {
        let path = self.folder.path().join(file);
        fs::write(&path, change(fs::read_to_string(&path).unwrap())).unwrap();
        self.hold(Keys::empty(), 25);
    }
}

#[test]
fn a_hit_is_measured_and_life_comes_back() {
    let mut gym = Gym::new();
    gym.strike(Keys::X);
    let meters = gym.arena.timeline.notes.meters.clone();
    assert_eq!((meters.combo_hits, meters.damage), (1, gym.actor(Slot::P2).life_max - gym.actor(Slot::P2).life));
    assert!(meters.damage > 0 && meters.advantage.is_some());
    // The hit's own rumble, and then the ForceFeedback of the common get-hit state.
    assert_eq!(gym.shell.rumbles.iter().map(|rumble| rumble.player).collect::<Vec<_>>(), [1, 1]);
    gym.hold(Keys::empty(), 60);
    assert_eq!(gym.actor(Slot::P2).life, gym.actor(Slot::P2).life_max);
    gym.tool(Shortcut::HitBoxes);
    gym.arena.draw(&mut Painter::new(&mut Canvas::new(160, 90), &gym.shell));
}

#[test]
fn the_dummy_guards_high_and_low() {
    for keys in [Keys::X, Keys::DOWN | Keys::A, Keys::DOWN | Keys::B] {
        let mut gym = Gym::new();
        gym.dummy().guard = Guard::Always;
        gym.strike(keys);
        gym.hold(Keys::empty(), 40);
        let meters = &gym.arena.timeline.notes.meters;
        assert!(meters.damage == 0 && meters.advantage.is_some(), "{keys:?}");
    }
}

#[test]
fn the_dummy_repeats_its_recording_from_a_saved_position() {
    let mut gym = Gym::new();
    gym.tool(Shortcut::SavePosition);
    let start = gym.actor(Slot::P2).position;
    gym.tool(Shortcut::RecordDummy);
    gym.hold(Keys::LEFT, 20);
    gym.tool(Shortcut::RecordDummy);
    let walked = gym.actor(Slot::P2).position;
    gym.tool(Shortcut::RestorePosition);
    assert_eq!((gym.actor(Slot::P2).position, gym.dummy().behaviour), (start, Behaviour::PlayBack));
    gym.hold(Keys::empty(), 20);
    assert!(gym.actor(Slot::P2).position == walked && walked.x < start.x);
}

#[test]
fn what_was_played_is_saved_as_a_scenario_that_passes() {
    use crate::authoring::scenario::{Runner, Status};
    let mut gym = Gym::new();
    gym.strike(Keys::X);
    gym.tool(Shortcut::SaveScenario);
    let path = gym.folder.path().join("tests/mira-vs-bram.toml");
    assert!(fs::read_to_string(&path).unwrap().contains(&format!("Life = {}", gym.actor(Slot::P2).life)));
    assert!(gym.actor(Slot::P2).life < gym.actor(Slot::P2).life_max);
    assert_eq!(Runner::default().run(&path).status, Status::Passed);
}

#[test]
fn a_step_back_undoes_a_step() {
    let mut gym = Gym::new();
    gym.hold(Keys::UP, 10);
    let (before, ticks) = (gym.arena.timeline.fight().world.clone(), gym.arena.timeline.inputs.len());
    [Shortcut::Step, Shortcut::Step, Shortcut::StepBack].into_iter().for_each(|tool| gym.tool(tool));
    assert!(gym.arena.timeline.fight().world != before);
    gym.tool(Shortcut::StepBack);
    gym.hold(Keys::UP, 10);
    assert!(gym.arena.timeline.fight().world == before && gym.arena.timeline.inputs.len() == ticks);
}

#[test]
fn a_saved_file_is_reloaded_and_a_broken_one_is_not() {
    const STATES: &str = "[Statedef -2]\n[State show]\ntype = DisplayToClipboard\ntrigger1 = 1\n\
        text = \"state %d, anim %d\"\nparams = StateNo, Anim\n[Statedef -7]\n[State idle]\ntype = Null\ntrigger1 = 1\n";
    let mut gym = Gym::new();
    let shown = |gym: &Gym| gym.arena.timeline.notes.clipboards.lines(gym.actor(Slot::P1).id).to_vec();
    // These move every state and action to another index.
    gym.edit("mira.air", |text| format!("[Begin Action -5]\n0,0, 0,0, 1\n{text}"));
    gym.edit("mira.cns", |text| format!("{STATES}{text}"));
    assert_eq!(shown(&gym), ["state 0, anim 0"]);
    let setup = gym.arena.setup().clone();
    assert_eq!(gym.actor(Slot::P1).state.index, setup.character(0).state_index(0));
    assert_eq!(gym.actor(Slot::P1).animation.action(&setup).unwrap().number, 0);

    gym.edit("mira.cns", |text| text.replacen("StateNo, Anim", "StateNumber, Anim", 1));
    assert!(gym.arena.watcher.error.as_ref().unwrap().contains("mira.cns:6:"));
    assert!(Arc::ptr_eq(gym.arena.setup(), &setup));
    gym.edit("mira.cns", |text| text.replacen("StateNumber, Anim", "5, 6", 1));
    assert_eq!((shown(&gym), &gym.arena.watcher.error), (vec!["state 5, anim 6".to_owned()], &None));

    gym.arena.timeline.rewind(200);
    assert_eq!(
        gym.actor(Slot::P1).state.index,
        gym.arena.setup().character(0).state_index(gym.actor(Slot::P1).state.number)
    );
}

#[test]
fn a_sprite_file_that_is_cut_short_is_named() {
    let Gym { arena, mut shell, folder } = Gym::new();
    assert_eq!(shell.notices.latest(), "");
    let sprites = fs::read(folder.path().join("mira.sff")).unwrap();
    for length in [300, sprites.len() / 2] {
        shell.notices = Default::default();
        fs::write(folder.path().join("mira.sff"), &sprites[..length]).unwrap();
        Arena::new(Setup::clone(arena.setup()), Purpose::Versus, &mut shell).unwrap();
        assert!(shell.notices.latest().contains("mira.sff: is cut short"), "at {length} bytes");
    }
}
