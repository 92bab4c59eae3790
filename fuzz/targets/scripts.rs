//! A character's text files, and the ticks that run them.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use super::generator::Generator;
use super::{Target, bundled, in_memory};
use crate::authoring::explain::attacks::Journal;
use crate::fight::Fight;
use crate::fight::event::{Detail, Event, Observer};
use crate::fight::world::setup::{Entrant, Setup};
use crate::fight::world::slot::{Side, Slot};
use crate::format::cmd::Keys;
use crate::format::text::Text;
use crate::render::{Canvas, Renderer};
use crate::script::character::Character;
use crate::script::parser::compile;
use crate::script::stage::Stage;
use crate::session::bout::Bout;
use crate::session::clipboard::Clipboard;
use crate::session::game::{Game, GameOptions};

pub const TARGETS: &[Target] = &[
    Target { name: "expression", run: expression, seeds: expression_seeds },
    Target { name: "character", run: character, seeds: character_seeds },
    Target { name: "tick", run: tick, seeds: tick_seeds },
];

/// One file serves as a character's DEF, CNS, CMD and AIR.
const FILES: &str = "[Files]\ncmd = all.def\ncns = all.def\nst = all.def\nanim = all.def\n";
/// A slow tick is no fault, so a match is given up when it has reported this much.
const MOST_EVENTS: usize = 40_000;

struct Content {
    game: Game,
    opponent: Arc<Character>,
    stages: [Arc<Stage>; 3],
}

static CONTENT: LazyLock<Content> = LazyLock::new(|| {
    let mut game = Game::bundled(&GameOptions::default()).expect("the bundled game");
    game.rules.timing.start_wait = 0;
    game.rules.timing.control = 0;
    game.rules.timing.over = 30;
    let stages = ["shrine", "harbour", "terraces"].map(|name| game.stage(Some(Path::new(name))).expect("a stage"));
    Content { opponent: game.character(Path::new("mira")).expect("a character"), stages, game }
});

/// Two CPU players, of whom the second is bundled.
fn setup(character: Arc<Character>, stage: usize) -> Setup {
    let entrant = |character, side| Entrant { ai_level: 8, ..Entrant::new(character, side) };
    let entrants = vec![entrant(character, Side::Left), entrant(CONTENT.opponent.clone(), Side::Right)];
    CONTENT.game.setup(entrants, CONTENT.stages[stage].clone(), 1)
}

fn expression_seeds() -> Vec<Vec<u8>> {
    let noise = bundled("chars/mira/mira.sff");
    noise.chunks(64).step_by(20).take(200).map(|choices| Generator::new(choices).expression(4).into()).collect()
}

fn expression(input: &[u8]) {
    static START: LazyLock<Fight> = LazyLock::new(|| Fight::new(setup(CONTENT.opponent.clone(), 0)));
    let Ok(expression) = compile(input, CONTENT.opponent.vocabulary()) else { return };
    expression.spell(&CONTENT.opponent.commands);
    let (value, (explained, parts)) =
        (START.clone().evaluate(Slot::P1, &expression), START.clone().evaluate_parts(Slot::P1, &expression));
    assert_eq!(value.to_string(), explained.to_string());
    assert_eq!(parts.len(), expression.parts().len());
}

fn character_seeds() -> Vec<Vec<u8>> {
    let settings = "[Config]\nHelperMax = 4\nExplodMax = 2\nGameWidth = 4\nGameHeight = 3\n[Options]\nLife = 10\nTime = 1\n\
                    [Round]\nover.time = 3\nmatch.wins = 1\n[Time]\nframespercount = 2\n[Remap]\nx = a\n";
    let generated = |choices: &Vec<u8>| [FILES, &Generator::new(choices).character(), settings].concat().into_bytes();
    let written = ["mira.air", "mira.cmd", "mira.cns", "specials.cns"]
        .map(|name| [FILES.as_bytes(), &bundled(&format!("chars/mira/{name}"))[..2000]].concat());
    tick_seeds().iter().take(8).map(generated).chain(written).collect()
}

/// The file is the game's `mugen.cfg` and the lifebar's timings too.
fn character(input: &[u8]) {
    let Ok(character) = CONTENT.game.character_at(&in_memory(&[("all.def", input)])) else {
        return;
    };
    let (mut setup, text) = (setup(character, 0), Text::new("settings", input));
    setup.rules.read_lifebar(&text);
    setup.rules.read_config(&text.sections());
    assert!(setup.rules.is_in_range());
    // The tick's cost grows with the square of these.
    setup.rules.helper_limit = setup.rules.helper_limit.min(100);
    setup.rules.explod_limit = setup.rules.explod_limit.min(500);
    setup.rules.projectile_limit = setup.rules.projectile_limit.min(100);
    setup.rules.timing.start_wait = setup.rules.timing.start_wait.min(2);
    setup.entrants[1].character = setup.entrants[0].character.clone();
    play(setup, 110, &[], None);
}

fn tick_seeds() -> Vec<Vec<u8>> {
    // Compressed sound is as good as random.
    bundled("stages/shrine.ogg").chunks(1500).skip(4).take(40).map(Vec::from).collect()
}

fn tick(input: &[u8]) {
    let mut generator = Generator::new(input);
    let [stage, teams, people, draws] = [3, 6, 3, 12].map(|count| generator.below(count));
    let text = [FILES, "sprite = all.sff\n", &generator.character()].concat();
    let definition = in_memory(&[("all.def", text.as_bytes()), ("all.sff", &bundled("data/fightfx.sff"))]);
    let character = CONTENT.game.character_at(&definition).expect("every file is there");
    let mut setup = setup(character.clone(), stage);
    if teams != 5 {
        setup.entrants[1].character = character.clone();
    }
    if matches!(teams, 2 | 3) {
        setup.entrants.extend([Side::Right, Side::Left].map(|side| Entrant::new(character.clone(), side)));
    }
    (setup.take_turns, setup.rules.life_percent) = ([teams == 3; 2], 10);
    setup.entrants.iter_mut().take(people).for_each(|entrant| entrant.ai_level = 0);
    let renderer = (draws == 1).then(|| Renderer::new(&setup).expect("bundled pictures"));
    play(setup, 240, input, renderer);
}

/// Plays with the plain trees and with the optimised programs, which must agree.
fn play(setup: Setup, ticks: u32, keys: &[u8], mut renderer: Option<Renderer>) {
    let mut plain = Bout::new(setup);
    let mut optimised = plain.clone();
    let mut observer = Observer::new(Detail::Reasons);
    let (mut journal, mut clipboard, mut canvas) = (Journal::default(), Clipboard::default(), Canvas::new(80, 60));
    let mut reported = 0;
    for tick in 0..ticks {
        let held = keys.get(tick as usize / 3).map_or(0, |&byte| u16::from(byte) * 9);
        let inputs = [held, held >> 2, 0, 0].map(|keys| Keys::from_bits_truncate(keys).into());
        observer.events.clear();
        plain.step(inputs, Some(&mut observer));
        optimised.step(inputs, None);
        plain.watch();
        reported += observer.events.len();
        if plain.is_over() || reported > MOST_EVENTS {
            break;
        }
        if tick % 16 == 0 {
            journal.record(tick, &plain.fight, &observer.events);
        }
        for event in &observer.events {
            if let Event::Clipboard { source, values, .. } = event {
                clipboard.write(&plain.fight.setup, *source, values);
            }
        }
        match &mut renderer {
            Some(renderer) if tick % 40 == 39 => _ = renderer.draw(&plain.fight, &mut canvas),
            Some(renderer) => renderer.follow(&plain.fight),
            None => {}
        }
    }
    plain.verdict();
    let [plain, optimised] = [plain.fight.world, optimised.fight.world];
    // A world that holds a NaN does not equal itself.
    assert!(plain == optimised || format!("{plain:?}") == format!("{optimised:?}"));
}
