use gilrs::Button::{DPadDown, DPadLeft, DPadUp, East, LeftTrigger, South, Start};
use winit::keyboard::KeyCode::*;

use super::Player;
use crate::app::Storage;
use crate::app::input::Event;
use crate::fight::world::slot::Side;
use crate::session::replay::Replay;

const SHORT: (&str, &str) = ("settings.toml", "rounds_to_win = 1\nround_time = 30\ncpu_level = 8");

fn replay(player: &Player, name: &str) -> Replay {
    Replay::open(&player.home.path().join(format!("replays/{name}.replay")), &Default::default()).unwrap()
}

#[test]
fn from_the_title_through_a_whole_match_its_replay_and_back() {
    let mut player = Player::with_files(&[SHORT]);
    player.sees("Title");
    player.press(&[ArrowDown, Enter]);
    player.sees("Select");
    // A team mode, Mira and her second colour; a team mode, Bram and his first; any stage.
    player.press(&[Enter, ArrowRight, Enter, ArrowRight, Enter, Enter, ArrowLeft, Enter, Enter, Enter]);
    player.sees("Versus");
    player.press(&[Enter]);
    player.hold(ArrowRight, 400);
    player.sits_out_the_match("Victory");
    player.press(&[Enter, Escape]);
    player.sees("Title");

    let played = replay(&player, "mira-vs-bram");
    assert_eq!(played.verify().unwrap().unwrap().winner, 2);
    let entrants: Vec<_> = played.setup.entrants.iter().map(|own| (own.palette, own.ai_level)).collect();
    assert_eq!(entrants, [(2, 0), (1, 8)]);

    player.press(&[ArrowUp, ArrowUp, ArrowUp, ArrowUp, Enter]);
    player.sees("Replays");
    player.press(&[Enter, ArrowRight, ArrowRight, ArrowRight]);
    player.wait(played.inputs.len() as u32 / 8 + 30);
    player.sees("Results");
    player.press(&[ArrowUp, Enter, Escape, Enter]);
    assert_eq!(player.screen(), "nothing");
}

#[test]
fn two_pads_choose_teams_pause_and_leave() {
    let mut player = Player::with_files(&[]);
    player.push(0, &[DPadDown, DPadDown, DPadDown, DPadDown, South]);
    player.sees("Select");
    // A simul team against one of three that takes turns.
    player.push(1, &[DPadDown, DPadLeft]);
    player.push(1, &[South; 7]);
    player.push(0, &[South; 6]);
    player.sees("Versus");
    player.push(0, &[Start]);
    player.wait(600);
    player.stack.controls.pad(1, gilrs::EventType::Disconnected, &player.stack.shell.settings.controls);
    player.sees("Arena");
    player.push(0, &[East, Start, DPadUp, South]);
    player.sees("Title");
    let setup = replay(&player, "bram-bram-vs-mira-mira-mira").setup;
    let entrants: Vec<_> = setup.entrants.iter().map(|own| (own.side.index(), own.palette, own.ai_level)).collect();
    assert_eq!(entrants, [(0, 1, 0), (0, 2, 3), (1, 1, 0), (1, 2, 0), (1, 3, 0)]);
    assert_eq!(setup.take_turns, [false, true]);
}

#[test]
fn arcade_follows_the_roster_and_the_games_rules_and_offers_to_continue() {
    let select = "[Characters]\nmira, order=0\nbram, shrine, order=2\n[Options]\narcade.maxmatches = 0,1";
    let config = "[Options]\nDifficulty = 8\nTime = -1\n[P1 Keys]\nA = 106";
    let lifebar =
        include_str!("../../../data/fight.def").replace("match.wins = 2", "match.wins = 1").replace("\nsff =", "\n;");
    let mut player =
        Player::with_files(&[("data/select.def", select), ("data/mugen.cfg", config), ("data/fight.def", &lifebar)]);
    player.press(&[KeyJ; 4]);
    player.sits_out_the_match("Continue");
    let setup = replay(&player, "mira-vs-bram").setup;
    assert_eq!((&*setup.stage.definition.stem(), setup.home, setup.entrants[1].ai_level), ("shrine", Side::Right, 8));
    assert_eq!((setup.rules.time, setup.rules.rounds_to_win), (None, Some(1)));
    player.press(&[Enter]);
    player.sees("Select");
}

#[test]
fn a_challenger_breaks_in_with_start() {
    let mut player = Player::with_files(&[]);
    player.press(&[Enter; 4]);
    player.sees("Arena");
    player.press(&[KeyP]);
    player.sees("Select");
}

#[test]
fn any_key_ends_the_demo() {
    let mut player = Player::with_files(&[]);
    player.wait(1900);
    player.sees("Arena");
    player.press(&[ArrowUp]);
    player.sees("Title");
}

#[test]
fn a_thousand_characters_can_be_searched_and_a_broken_one_is_only_refused() {
    let names: String = (0..1000).map(|number| format!("missing{number}\n")).collect();
    let select = format!("[Characters]\nann\n{names}mira\nbram");
    let mut player = Player::with_files(&[("data/select.def", &select), ("chars/ann/ann.def", "[Files]\ncmd = gone")]);
    player.press(&[ArrowUp; 7]);
    player.press(&[Enter, Enter, Enter, PageDown, Tab]);
    "MIR".chars().for_each(|letter| player.stack.controls.report(Event::Text(letter)));
    player.press(&[Enter, Enter, Enter]);
    // With a pad: "a", then "b".
    player.push(0, &[LeftTrigger, DPadDown, DPadDown, South]);
    player.sees("Select");
    player.push(0, &[South, South, South]);
    player.sees("Versus");
}

#[test]
fn a_new_key_and_a_volume_are_saved_and_used_and_the_rest_stays_the_games() {
    let mut player = Player::with_files(&[("data/mugen.cfg", "[Options]\nDifficulty = 7")]);
    player.press(&[ArrowUp, ArrowUp, Enter, Enter, Enter]);
    player.sees("LayoutPage");
    player.press(&[ArrowDown, ArrowDown, Enter]);
    player.sees("LayoutPage");
    player.press(&[KeyG, Escape, Escape]);
    assert!(player.stack.shell.notices.latest().starts_with("G was player 2's"));
    player.press(&[KeyG; 9]);
    player.press(&[ArrowLeft]);
    player.sees("Options");
    let saved = Storage::at(player.home.path(), player.home.path()).load().0;
    assert_eq!((&saved.controls.keyboard[0].down[..], saved.music_volume), (&[KeyG][..], 60));
    assert_eq!((player.stack.shell.settings.cpu_level, saved.cpu_level), (7, 3));
}

#[test]
fn the_platformer_opens_and_leaves_with_a_pad() {
    let mut player = Player::with_files(&[]);
    player.push(0, &[DPadUp, DPadUp, DPadUp, DPadUp, South]);
    player.sees("Platformer");
    player.push(0, &[Start, DPadUp, South]);
    player.sees("Title");
}
