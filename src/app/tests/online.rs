use winit::keyboard::KeyCode::*;

use super::Player;
use crate::app::input::Event;
use crate::session::replay::Replay;

fn fill_in(player: &mut Player, text: &str) {
    player.press(&[Enter, Escape, Enter]);
    text.chars().for_each(|letter| player.stack.controls.report(Event::Text(letter)));
    player.press(&[Enter]);
}

#[test]
fn two_players_meet_from_the_menus_and_each_keeps_a_replay() {
    let address = std::net::UdpSocket::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string();
    let mut players = [(); 2].map(|()| Player::with_files(&[]));
    for (player, row) in players.iter_mut().zip([4, 3]) {
        (player.stack.shell.settings.rounds_to_win, player.stack.shell.settings.round_time) = (1, 2);
        player.press(&[ArrowUp, ArrowUp, ArrowUp, ArrowUp, ArrowUp, Enter]);
        player.sees("Online");
        player.press(&vec![ArrowDown; row]);
        fill_in(player, &address);
        player.press(&[ArrowUp; 5][..2 * row - 4]);
        player.press(&[Enter]);
        player.sees("Lounge");
    }
    for _ in 0..2 {
        players.iter_mut().for_each(|player| player.hold(Enter, 1));
        for screen in ["Arena", "Lounge"] {
            let has_come = (0..20_000).any(|_| {
                players.iter_mut().for_each(|player| player.wait(1));
                players.iter().all(|player| player.screen() == screen)
            });
            assert!(has_come, "{screen}");
            (0..40).for_each(|_| players.iter_mut().for_each(|player| player.wait(1)));
            players.iter_mut().for_each(|player| player.sees(screen));
        }
    }
    for player in &players {
        let replays: Vec<_> = std::fs::read_dir(player.home.path().join("replays")).unwrap().flatten().collect();
        assert_eq!(replays.len(), 2);
        assert!(Replay::open(&replays[0].path(), &Default::default()).unwrap().verify().unwrap().is_some());
    }
}
