//! The text files that say what is drawn: stages, lifebars and platformer levels. Each is loaded, played and drawn.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use super::{Target, bundled, in_memory};
use crate::audio::{Mixer, Soundtrack};
use crate::content::game_folder::GameFolder;
use crate::content::place::Place;
use crate::fight::Fight;
use crate::fight::world::setup::{Entrant, Setup};
use crate::fight::world::slot::Side;
use crate::format::cmd::Keys;
use crate::format::document::Document;
use crate::format::samples;
use crate::platform_game::{self, Assets, Level, Overlay};
use crate::platformer::Buttons;
use crate::render::{Canvas, Renderer};
use crate::script::common::Common;
use crate::script::stage::Stage;
use crate::session::game::Game;

pub const TARGETS: &[Target] = &[
    Target { name: "stage", run: stage, seeds: || vec![include_bytes!("seeds/stage.def").into()] },
    Target { name: "lifebar", run: lifebar, seeds: || vec![include_bytes!("seeds/fight.def").into()] },
    Target { name: "level", run: level, seeds: level_seeds },
];

/// A match of bundled content, with no wait before the fight.
static SETUP: LazyLock<Setup> = LazyLock::new(|| {
    let game = Game::bundled(&Default::default()).expect("the bundled game");
    let character = game.character(Path::new("mira")).expect("a bundled character");
    let entrants = Side::BOTH.map(|side| Entrant::new(character.clone(), side)).into();
    let mut setup = game.setup(entrants, game.stage(None).expect("a bundled stage"), 1);
    (setup.rules.timing.start_wait, setup.rules.timing.control) = (0, 0);
    setup
});

/// The input as `fuzzed.def`, beside the files that the seeds name.
fn definition(input: &[u8]) -> Place {
    in_memory(&[
        ("fuzzed.def", input),
        ("a.sff", &samples::sprites_version2(2, [2, 8], [9, 7], &[0, 0, 0, 0, 0x7F, 1])),
        ("a.fnt", &samples::small_font()),
        ("a.snd", &samples::sounds(&[samples::wave(&[0, 255])])),
    ])
}

fn stage(input: &[u8]) {
    let Ok(stage) = Stage::load(&definition(input)) else { return };
    let mut fight = Fight::new(Setup { stage: Arc::new(stage), ..SETUP.clone() });
    let Ok(mut renderer) = Renderer::new(&fight.setup) else { return };
    for tick in 0..=240 {
        let up = if tick % 50 == 0 { Keys::UP } else { Keys::empty() };
        fight.step(&[Keys::LEFT | up, Keys::LEFT, up, up].map(Into::into), None);
        if tick % 120 == 0 {
            renderer.draw(&fight, &mut Canvas::new(32, 18));
        }
    }
}

/// The lifebar is shown a combo, a gain of power, a knock-out and a win.
fn lifebar(input: &[u8]) {
    let Ok(common) = Common::load(&definition(input), &GameFolder::default()) else { return };
    let stage = Stage::load(&in_memory(&[("bare.def", b"[Camera]")])).expect("a stage");
    let mut setup = Setup { common: Arc::new(common), stage: Arc::new(stage), ..SETUP.clone() };
    setup.rules.read_lifebar(&setup.common.text);
    let Ok(mut renderer) = Renderer::new(&setup) else { return };
    let (mut soundtrack, mut mixer) = (Soundtrack::new(&setup), Mixer::offline(6000));
    let mut fight = Fight::new(setup);
    for tick in 0..=240 {
        fight.step(&Default::default(), None);
        (fight.world.show.combos, fight.world.power) = ([tick / 9; 2], [tick * 20 - 2000; 2]);
        fight.world.actors[1].life = (1000 - tick * 7).max(0);
        renderer.follow(&fight);
        soundtrack.play(&fight, &[], &mut mixer);
        if tick % 40 == 0 {
            renderer.draw(&fight, &mut Canvas::new(32, 18));
        }
    }
}

fn level_seeds() -> Vec<Vec<u8>> {
    vec![
        include_bytes!("../../tests/platformer/level-version-1.toml").into(),
        bundled("data/platformer/dusk-ridge.toml"),
    ]
}

fn level(input: &[u8]) {
    static ASSETS: LazyLock<Assets> = LazyLock::new(|| Assets::load().expect("the bundled assets"));
    let Ok(level) = Level::parse(&Document::new("fuzzed.toml", input), "fuzzed") else { return };
    let stored = level.inputs.clone().unwrap_or_default();
    let arbitrary = input.iter().flat_map(|&byte| [Buttons::from_bits_truncate(byte); 5]);
    let mut game = platform_game::Game::new(Arc::new(level));
    for held in stored.frames().take(100).chain(arbitrary).take(200) {
        game.tick(held);
    }
    game.draw(
        &mut Canvas::new(48, 36),
        &ASSETS,
        &Overlay { debug: input.len().is_multiple_of(2), ..Overlay::default() },
    );
}
