//! `match`, `bench` and the CPU.

use std::collections::HashSet;

use statedef::{Event, Game, Keys, Match, Options};

use crate::{ENDLESS_INTRO, Folder, LOOP, corpus};

pub fn cpu_match(game: &Game, name: impl AsRef<std::path::Path>, ai: [u8; 2], seed: u32) -> Match {
    let mut options = Options::default();
    (options.ai, options.seed, options.rounds) = (ai, seed, Some(1));
    game.start([&game.character(name).unwrap(); 2], &game.stage("shrine").unwrap(), &options)
}

#[test]
fn a_seed_gives_the_same_match_and_others_differ() {
    let folder = Folder::new();
    let play = |seed| folder.ok(&format!("match boxer boxer --stage ring --seed {seed}"));
    assert_eq!(play(1), play(1));
    assert_ne!(play(1).split_once('\n').unwrap().1, play(2).split_once('\n').unwrap().1);
    assert!(play(1).starts_with("Boxer vs Boxer at Ring, seed 1\nRound 1: Boxer (p"));
}

#[test]
fn json_has_the_winner_rounds_ticks_and_seed() {
    let result = Folder::new().json("match boxer boxer --seed 5 --ai 0,8 --rounds 3");
    assert_eq!((result["winner"].as_u64(), result["seed"].as_u64()), (Some(2), Some(5)));
    let rounds = result["rounds"].as_array().unwrap();
    assert!(rounds.len() == 3 && rounds.iter().all(|round| round["ko"] == true && round["life"][0] == 0));
    assert!(result["ticks"].as_u64() > rounds[2]["tick"].as_u64());
}

#[test]
fn idle_players_draw_on_time() {
    let result = Folder::new().json("match boxer boxer --ai 0 --time 1 --rounds 1");
    assert!(result["winner"] == 0 && result["rounds"][0]["ko"] == false && result["forfeit"].is_null());
}

#[test]
fn a_match_that_cannot_end_is_forfeited() {
    let folder = Folder::new();
    folder.add("looper", LOOP);
    folder.add("diva", ENDLESS_INTRO);
    for (arguments, winner, reason) in [
        ("looper boxer", 2, "Boxer loops without end in states 0, 7"),
        ("boxer diva", 1, "Boxer never ends its intro, in state 0"),
        ("boxer boxer --ai 0 --time -1", 0, "nobody can end the round"),
    ] {
        let result = folder.json(&format!("match {arguments}"));
        assert_eq!((result["winner"].as_u64(), result["forfeit"].as_str()), (Some(winner), Some(reason)));
    }
    folder.refuses("bench looper boxer --ticks 500", "loops without end");
}

#[test]
fn bad_lines_are_folded_warnings_and_missing_files_are_errors() {
    let folder = Folder::new();
    folder.add("sloppy", &format!("[Statedef 9]\n{}", "[State 9]\ntype = Nonsense\ntrigger1 = 1\n".repeat(10)));
    let ran = folder.run("match sloppy sloppy");
    assert_eq!((ran.code, ran.err.lines().count()), (0, 4), "{}", ran.err);
    assert!(ran.err.contains("boxer.cns:13:8: `Nonsense` is not a controller") && ran.err.contains("and 7 more"));
    std::fs::remove_file(folder.path("chars/sloppy/boxer.air")).unwrap();
    folder.refuses("match boxer sloppy", "boxer.def:11:8: cannot find `boxer.air`");
    folder.refuses("match boxer nobody", "nobody: no such character");
    folder.refuses("match boxer boxer --ai 9", "a level from 1 to 8");
}

#[test]
fn bench_plays_round_after_round() {
    let figures = Folder::new().json("bench boxer boxer --ticks 4000");
    assert!(figures["ticks"] == 4000 && figures["rounds"].as_u64() > Some(3) && figures["hits"].as_u64() > Some(15));
}

#[test]
fn a_character_can_tell_the_cpu_in_each_of_the_three_ways() {
    let folder = Folder::new();
    let signs = ["command = \"absurd\"", "command = \"jab\" ^^ command = \"twin\"", "AILevel"];
    let watch = |(index, sign)| format!("[State -2]\ntype = VarSet\ntrigger1 = {sign}\nvar({index}) = 1\n");
    folder.add("old", &format!("[Statedef -2]\n{}", signs.iter().enumerate().map(watch).collect::<String>()));
    let commands =
        "[Command]\nname = \"absurd\"\ncommand = U, D, F, B\ntime = 1\n[Command]\nname = \"twin\"\ncommand = x";
    folder.edit("chars/old/boxer.cmd", "[Statedef -1]", &format!("{commands}\n[Statedef -1]"));
    let mut fight = cpu_match(&Game::open(folder.path("")).unwrap(), "old", [0, 1], 1);
    while !fight.is_fighting() {
        fight.step([Keys::X, Keys::empty()]);
    }
    let signs = |fight: &Match| fight.players().map(|player| [0, 1, 2].map(|index| player.var(index)));
    assert_eq!(signs(&fight), [[0; 3], [0, 0, 1]], "an old AI sleeps through the intro");
    (0..900).for_each(|_| fight.step([Keys::X, Keys::empty()]));
    assert_eq!(signs(&fight), [[0; 3], [1; 3]]);
}

#[test]
fn the_cpu_moves_guards_and_uses_every_kind_of_move() {
    let (game, mut states) = (Game::bundled().unwrap(), HashSet::new());
    for seed in 0..4 {
        let mut fight = cpu_match(&game, "mira", [8, 8], seed);
        while !fight.is_over() {
            fight.step([Keys::empty(); 2]);
            states.extend(fight.events().filter_map(|event| match event {
                Event::StateChanged { to, .. } => Some(to),
                _ => None,
            }));
        }
    }
    // Walking, jumping, guarding, standing and crouching normals, specials and supers.
    for kind in [20..21, 40..41, 150..156, 200..300, 400..500, 1000..3000, 3000..5000] {
        assert!(states.iter().any(|state| kind.contains(state)), "never in {kind:?}");
    }
}

fn level_8_beats_level_1(name: &std::path::Path) {
    let game = Game::bundled().unwrap();
    let wins = |seed: &u32| {
        let (ai, strong) = [([8, 1], 1), ([1, 8], 2)][*seed as usize % 2];
        let mut fight = cpu_match(&game, name, ai, *seed);
        while !fight.is_over() {
            fight.step([Keys::empty(); 2]);
        }
        fight.verdict().is_some_and(|verdict| verdict.winner == strong && verdict.rounds[0].ko)
    };
    assert!((0..10).filter(wins).count() >= 9);
}

#[test]
fn level_8_beats_level_1_with_a_bundled_fighter() {
    level_8_beats_level_1("bram".as_ref());
}

#[test]
#[ignore = "needs the corpus"]
fn level_8_beats_level_1_with_kung_fu_man() {
    level_8_beats_level_1(&corpus().join("elecbyte/chars/kfm"));
}
