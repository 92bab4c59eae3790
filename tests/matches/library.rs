//! The facade's promises.

use statedef::{Actor, Canvas, Character, Event, Game, Keys, Match, Snapshot, Stage};

use crate::cpu::cpu_match;

fn play_out(mut fight: Match) -> (Vec<Event>, statedef::Verdict) {
    let mut events = Vec::new();
    while !fight.is_over() {
        fight.step([Keys::empty(); 2]);
        events.extend(fight.events());
    }
    (events, fight.verdict().unwrap())
}

#[test]
fn everything_can_cross_threads() {
    fn is_shared<T: Send + Sync>() {}
    is_shared::<(Game, Character, Stage, Snapshot, Actor, Event, Canvas)>();

    let mut fight = cpu_match(&Game::bundled().unwrap(), "mira", [8, 8], 1);
    (0..500).for_each(|_| fight.step([Keys::empty(); 2]));
    let clone = fight.clone();
    let (events, verdict) = std::thread::spawn(|| play_out(clone)).join().unwrap();
    assert!(events.iter().any(|event| matches!(event, Event::KnockedOut { .. })));
    assert_eq!((events, verdict), play_out(fight));
}

#[test]
fn a_restored_match_plays_and_looks_the_same() {
    let game = Game::bundled().unwrap();
    let mut fight = cpu_match(&game, "bram", [8, 8], 2);
    let picture = |fight: &mut Match| {
        let mut canvas = Canvas::new(160, 120);
        fight.draw(&mut canvas).unwrap();
        canvas.rgba().to_vec()
    };
    (0..100).for_each(|_| fight.step([Keys::empty(); 2]));
    let (snapshot, before, ending) = (fight.snapshot(), picture(&mut fight), play_out(fight.clone()));
    (0..700).for_each(|_| fight.step([Keys::empty(); 2]));
    assert!(picture(&mut fight) != before);
    fight.restore(&snapshot).unwrap();
    assert!(picture(&mut fight) == before);
    assert_eq!(play_out(fight), ending);
    assert!(cpu_match(&game, "bram", [8, 8], 2).restore(&snapshot).is_err());
}
