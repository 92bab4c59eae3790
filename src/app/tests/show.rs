use std::ops::ControlFlow;
use std::sync::mpsc;

use super::Player;
use crate::app::Show;
use crate::app::screen::Stack;
use crate::content::place::Place;
use crate::tournament::pairing::Format;
use crate::tournament::results::Results;
use crate::tournament::tests::of_list;

#[test]
fn a_show_outlasts_characters_that_loop_or_do_not_load() {
    let looper = "[Files]\ncmd = loop.def\ncns = loop.def\nst = loop.def\nanim = loop.def\nsprite = loop.def\n\
                  [Statedef 0]\n[State 0]\ntype = ChangeState\ntrigger1 = 1\nvalue = 0";
    let player = Player::with_files(&[("list.txt", "mira\nbram\nabsent\nloop.def"), ("loop.def", looper)]);
    let ((offer, matches), (seen, acknowledged)) = (mpsc::channel(), mpsc::channel());
    let tournament = of_list(&Place::on_disk(player.home.path().join("list.txt")), Format::RoundRobin, true);
    let mut audience = |played: &crate::tournament::Played| {
        offer.send(played.clone()).unwrap();
        ControlFlow::Continue(())
    };
    tournament.run(&mut Results::default(), None, &mut audience).unwrap();
    drop(offer);

    let mut player = Player { stack: Stack::new(player.stack.shell, Box::new(Show::new(matches, seen, 8))), ..player };
    for _ in 0..40 {
        player.wait(10);
        if player.screen() == "Show" {
            player.stack.draw(&mut crate::render::Canvas::new(80, 60));
        }
    }
    assert_eq!((&*player.screen(), acknowledged.try_iter().count()), ("nothing", 6));
}
