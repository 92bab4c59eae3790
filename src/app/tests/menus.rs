use gilrs::Button::{DPadDown, DPadRight, DPadUp, East, LeftTrigger, South, Start};
use winit::keyboard::KeyCode::*;

use super::Player;
use crate::app::Storage;
use crate::app::input::Event;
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
    player.sees("Teams");
    player.press(&[Enter, Enter, ArrowRight]);
    player.sees("Select");
    player.press(&[Enter, Enter, Enter]);
    player.sees("Stages");
    player.press(&[Enter]);
    player.sees("Splash");
    player.press(&[Enter]);
    player.hold(ArrowRight, 400);
    player.sees("Arena");
    player.sits_out_the_match();
    player.press(&[ArrowUp, Enter]);
    player.sees("Title");

    let played = replay(&player, "bram-vs-mira");
    assert_eq!(played.verify().unwrap().unwrap().winner, 2);
    let entrants: Vec<_> = played.setup.entrants.iter().map(|own| (own.palette, own.ai_level)).collect();
    assert_eq!(entrants, [(2, 0), (1, 8)]);

    player.press(&[ArrowDown, ArrowDown, ArrowDown, ArrowDown, Enter]);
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
    player.push(0, &[DPadDown, South]);
    // Player 2; a simul team against one that takes turns.
    player.push(
        0,
        &[DPadDown, DPadRight, DPadDown, DPadRight, DPadDown, DPadRight, DPadRight, DPadUp, DPadUp, DPadUp, Start],
    );
    player.push(1, &[South; 4]);
    player.sees("Select");
    player.push(0, &[South; 4]);
    player.push(1, &[South, South]);
    player.push(0, &[South]);
    player.wait(120);
    player.stack.controls.pad(1, gilrs::EventType::Disconnected, &player.stack.shell.settings.controls);
    player.wait(2);
    player.sees("Arena");
    player.push(0, &[East, Start, DPadUp, South]);
    player.sees("Title");
    let setup = replay(&player, "bram-bram-vs-mira-mira").setup;
    let entrants: Vec<_> = setup.entrants.iter().map(|own| (own.side.index(), own.palette, own.ai_level)).collect();
    assert_eq!((entrants, setup.take_turns), (vec![(0, 1, 0), (0, 2, 3), (1, 1, 0), (1, 2, 0)], [false, true]));
}

#[test]
fn arcade_follows_the_roster_and_offers_to_continue() {
    let select = "[Characters]\nmira, order=0\nbram, shrine, order=2\n[Options]\narcade.maxmatches = 0,1";
    let mut player = Player::with_files(&[SHORT, ("data/select.def", select)]);
    player.press(&[Enter; 5]);
    player.sits_out_the_match();
    assert!(replay(&player, "mira-vs-bram").setup.stage.definition.stem() == "shrine");
    player.press(&[Enter]);
    player.sees("Splash");
}

#[test]
fn a_thousand_characters_can_be_searched_and_a_broken_one_is_only_refused() {
    let names: String = (0..1000).map(|number| format!("missing{number}\n")).collect();
    let mut player = Player::with_files(&[("data/select.def", &format!("[Characters]\n{names}mira\nbram"))]);
    player.press(&[ArrowDown, ArrowDown, ArrowDown, Enter, Enter, Enter, PageDown]);
    player.sees("Select");
    player.press(&[Tab]);
    "MIR".chars().for_each(|letter| player.stack.controls.report(Event::Text(letter)));
    player.press(&[Enter, Enter, Enter]);
    // With a pad: "a", then "b".
    player.push(0, &[LeftTrigger, DPadDown, DPadDown, South]);
    player.sees("Select");
    player.push(0, &[South, South]);
    player.sees("Stages");
}

#[test]
fn a_new_key_and_a_volume_are_saved_and_used() {
    let mut player = Player::with_files(&[]);
    player.press(&[ArrowUp, ArrowUp, Enter, Enter, Enter]);
    player.sees("LayoutPage");
    player.press(&[ArrowDown, ArrowDown, Enter]);
    player.sees("LayoutPage");
    player.press(&[KeyN, Escape, Escape]);
    player.press(&[KeyN; 8]);
    player.press(&[ArrowLeft]);
    player.sees("Options");
    let saved = Storage::at(player.home.path(), player.home.path()).load().0;
    assert_eq!((&saved.controls.keyboard[0].down[..], saved.music_volume), (&[KeyN][..], 60));
}

#[test]
fn the_platformer_opens_and_leaves_with_a_pad() {
    let mut player = Player::with_files(&[]);
    player.push(0, &[DPadDown, DPadDown, DPadDown, DPadDown, South, Start]);
    player.sees("Platformer");
    player.push(0, &[DPadUp, South]);
    player.sees("Title");
}
