//! A motif, a storyboard, a roster and a `mugen.cfg`. Each is loaded, walked through and drawn.

use std::sync::LazyLock;

use super::{Target, bundled};
use crate::authoring::check;
use crate::content::place::Place;
use crate::format::cmd::Keys;
use crate::format::config::Config;
use crate::format::text::Text;
use crate::render::Canvas;
use crate::screens::{Call, Director, Parting, Presses, Purpose};
use crate::session::game::Game;
use crate::session::roster::Roster;

pub const TARGETS: &[Target] = &[
    Target {
        name: "motif",
        run: motif,
        seeds: || vec![[bundled("data/extras.def"), bundled("data/system.def")].concat()],
    },
    Target { name: "storyboard", run: storyboard, seeds: || vec![include_bytes!("seeds/storyboard.def").into()] },
    Target { name: "game", run: game, seeds: || vec![include_bytes!("seeds/game.def").into()] },
];

const ROSTER: &[u8] = b"[Characters]\nmira\n/\nrandomselect";
/// Into a team mode and on to its fight; then what follows a fight; then the options.
const KEYS: &[u8] = b"DDDaDRaRDaLUasaRaaaaUaaasaaUUa";

static GAME: LazyLock<Game> = LazyLock::new(|| Game::bundled(&Default::default()).expect("the bundled game"));

fn walk(game: Game, roster: &[u8]) {
    let roster = Roster::of_select(&Text::new("select.def", roster));
    let (mut director, mut canvas) =
        (Director::new(game, roster, Purpose::Comparison).expect("a motif"), Canvas::new(32, 24));
    for frame in 0..KEYS.len() * 8 {
        let key = Keys::from_letter(KEYS[frame / 8]).filter(|_| frame % 8 == 0).unwrap_or_default();
        if let Some(Call::Fight(engagement)) =
            director.tick(Presses { pressed: [key, Keys::empty()], ..Presses::default() })
        {
            let mut fight = crate::fight::Fight::new(engagement.setup);
            fight.world.round.wins[frame % 2] = 1;
            director.resume(Parting::Fought(fight.into()));
        }
        if frame % 8 == 0 {
            director.draw(&mut canvas);
        }
    }
}

/// The first of the files is checked too.
fn with_motif(files: &[(&str, &[u8])]) {
    let root = Place::bundled().with_files(files);
    check::check(&check::Target::Screens(root.find(files[0].0).expect("a file that was just added")), &GAME.folder);
    let mut game = GAME.clone();
    game.motif = root.find("own/system.def");
    walk(game, ROSTER);
}

fn motif(input: &[u8]) {
    with_motif(&[("own/system.def", input)]);
}

fn storyboard(input: &[u8]) {
    with_motif(&[("own/logo.def", input), ("own/system.def", b"[Files]\nlogo.storyboard = logo.def")]);
}

/// The input is both the roster and the settings.
fn game(input: &[u8]) {
    let mut game = GAME.clone();
    game.config = Config::parse(&Text::new("mugen.cfg", input).sections());
    walk(game, input);
}
