//! Fighters on the bundled stage with tiles.

use std::path::Path;

use statedef::{Game, Keys, Match, Options};

use crate::{Folder, corpus};

/// The stage's walled terrace, and the underside of its hanging ledge.
const WALL: f64 = 144.0;
const TERRACE: f64 = -48.0;
const CEILING: f64 = -80.0;
const IDLE: Keys = Keys::empty();

fn start(game: &Game, name: impl AsRef<Path>, options: &Options) -> Match {
    let mut fight = game.start([&game.character(name).unwrap(); 2], &game.stage("terraces").unwrap(), options);
    until(&mut fight, [IDLE; 2], |fight| fight.is_fighting());
    fight
}

fn human(name: impl AsRef<Path>) -> Match {
    start(&Game::bundled().unwrap(), name, &Options::default())
}

fn hold(fight: &mut Match, keys: [Keys; 2], ticks: u32) {
    for _ in 0..ticks {
        fight.step(keys);
    }
}

#[track_caller]
fn until(fight: &mut Match, keys: [Keys; 2], done: impl Fn(&Match) -> bool) {
    for _ in 0..2000 {
        if done(fight) {
            return;
        }
        fight.step(keys);
    }
    panic!("stuck at {:?}", fight.players().map(|player| (player.state(), player.position())));
}

fn at(fight: &Match, player: usize) -> [f64; 2] {
    fight.players()[player].position()
}

/// Both walk to the wall and jump onto the terrace, p2 first.
fn climb(fight: &mut Match) {
    hold(fight, [Keys::RIGHT; 2], 120);
    assert!((WALL - 17.0..WALL).contains(&at(fight, 1)[0]) && at(fight, 1)[1] == 0.0);
    hold(fight, [IDLE, Keys::RIGHT | Keys::UP], 8);
    until(fight, [IDLE; 2], |fight| fight.players()[1].state() == 52);
    assert_eq!(at(fight, 1)[1], TERRACE);
    hold(fight, [IDLE; 2], 10);
}

#[test]
fn a_fighter_climbs_a_wall_and_walks_off_it() {
    let mut fight = human("mira");
    climb(&mut fight);
    until(&mut fight, [Keys::LEFT; 2], |fight| fight.players()[1].state() == 50);
    until(&mut fight, [IDLE; 2], |fight| fight.players()[1].state() == 52);
    assert_eq!(at(&fight, 1)[1], 0.0);
}

#[test]
fn a_fighter_walks_up_and_down_a_slope() {
    let mut fight = human("mira");
    for (key, ground) in [(Keys::LEFT, -32.0), (Keys::RIGHT, 0.0)] {
        hold(&mut fight, [key; 2], 1);
        until(&mut fight, [key; 2], |fight| {
            assert_eq!(fight.players()[0].state(), 20);
            at(fight, 0)[1] == ground
        });
    }
}

#[test]
fn a_ceiling_cuts_a_jump_short() {
    let mut fight = human("mira");
    until(&mut fight, [IDLE, Keys::RIGHT], |fight| at(fight, 1)[0] > 80.0);
    until(&mut fight, [IDLE, Keys::UP], |fight| at(fight, 1)[1] < 0.0);
    until(&mut fight, [IDLE; 2], |fight| {
        assert!(at(fight, 1)[1] > CEILING + 40.0);
        fight.players()[1].state() == 52
    });
}

#[test]
#[ignore = "needs the corpus"]
fn kung_fu_man_is_hit_off_a_platform_and_gets_up_below() {
    let corpus = corpus();
    let mut fight = human(corpus.join("elecbyte/chars/kfm"));
    climb(&mut fight);
    until(&mut fight, [IDLE, Keys::RIGHT], |fight| at(fight, 1)[0] > WALL + 70.0);
    hold(&mut fight, [Keys::RIGHT, IDLE], 30);
    hold(&mut fight, [Keys::RIGHT | Keys::UP, IDLE], 8);
    hold(&mut fight, [IDLE; 2], 60);
    assert_eq!(at(&fight, 0)[1], TERRACE);
    until(&mut fight, [IDLE, Keys::LEFT], |fight| at(fight, 0)[0] < WALL + 22.0);
    hold(&mut fight, [IDLE; 2], 5);
    hold(&mut fight, [IDLE, Keys::Y], 2);
    for state in [5050, 5110, 5120, 0] {
        until(&mut fight, [IDLE; 2], |fight| fight.players()[0].state() == state);
    }
    assert!(at(&fight, 0)[0] < WALL && at(&fight, 0)[1] == 0.0);
}

#[test]
#[ignore = "needs the corpus"]
fn community_characters_finish_matches_without_sticking() {
    let corpus = corpus();
    let (game, mut options) = (Game::bundled().unwrap(), Options::default());
    (options.ai, options.rounds) = ([8; 2], Some(1));
    for name in ["kusanagi-jmorphman", "mary-reixseiryu", "sean-misterr07", "ralf-mouser", "sf3-ken-gm"] {
        let mut fight = start(&game, corpus.join("community/chars").join(name), &options);
        let mut ticks_off_ground = [0; 2];
        while fight.is_fighting() {
            fight.step([IDLE; 2]);
            for (player, ticks) in fight.players().into_iter().zip(&mut ticks_off_ground) {
                let [x, y] = player.position();
                let is_in_wall = x > WALL && x < 300.0 && y > TERRACE;
                *ticks = if is_in_wall || player.state_type() == "A" { *ticks + 1 } else { 0 };
                assert!(*ticks < 600, "{name} is stuck in state {} at {x}, {y}", player.state());
            }
        }
    }
}

const PLATFORMER: &str = "[Velocity]\nwalk.fwd = 2.4\njump.neu = 0, -8\n\
    [Statedef 300]\ntype = S\nphysics = P\nctrl = 0\n[State 300]\ntype = Null\ntrigger1 = 1\n\
    [Statedef -3]\n[State -3]\ntype = ChangeState\ntrigger1 = Ctrl\nvalue = 300";

#[test]
fn platformer_physics_jumps_higher_when_held_and_only_once() {
    let folder = Folder::new();
    folder.add("hopper", PLATFORMER);
    let peak = |held| {
        let mut fight = human(folder.path("chars/hopper"));
        hold(&mut fight, [IDLE; 2], 5);
        let heights = (0..120).map(|tick| {
            fight.step([if tick < held { Keys::UP } else { IDLE }, IDLE]);
            at(&fight, 0)[1]
        });
        let peak = heights.fold(0.0, f64::min);
        assert_eq!((fight.players()[0].state(), at(&fight, 0)[1]), (300, 0.0));
        peak
    };
    assert!(peak(2) < 0.0 && peak(120) < 1.5 * peak(2));
    let ran = folder.run("check chars/hopper");
    assert!((ran.out + &ran.err).contains("only statedef has `physics = P`"));
}

#[test]
fn a_bad_tile_is_refused_with_its_place() {
    let folder = Folder::new();
    folder.write("stages/bad.def", "[Camera]\n[Platforms]\nrow = \"....\"\nrow = \"..?.\"\n");
    folder.refuses("match boxer boxer --stage bad", "bad.def:4:10: map row 1, column 2");
}
