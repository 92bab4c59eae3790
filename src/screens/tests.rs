//! Modes played through, with fights that are settled in advance. Numbers of life are M.U.G.E.N's, as recorded.

use super::case::settle;
use super::*;
use crate::content::place::Place;
use crate::fight::Fight;
use crate::fight::world::slot::{Side, Slot};
use crate::format::cmd::Keys;
use crate::render::Canvas;
use crate::session::game::{Game, GameOptions};
use crate::session::roster::Roster;

const SELECT: &str = "[Characters]\nmira\nbram, order=2\n[Options]\narcade.maxmatches = 1,1";

struct Visit {
    director: Director,
    waiting: Option<Engagement>,
    _folder: tempfile::TempDir,
}

impl Visit {
    /// At the first screen of a game with the bundled motif but not its extras, and with these files.
    fn of(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir(folder.path().join("data")).unwrap();
        for (name, text) in
            [("system.def", include_str!("../../data/system.def")), ("select.def", SELECT)].iter().chain(files)
        {
            std::fs::write(folder.path().join("data").join(name), text).unwrap();
        }
        std::fs::write(folder.path().join("data/system.sff"), include_bytes!("../../data/system.sff")).unwrap();
        let mut problems = Vec::new();
        let game = Game::open_leniently(
            &GameOptions { game: Some(folder.path().into()), ..GameOptions::default() },
            &mut problems,
        )
        .unwrap();
        let mut director = Director::new(game.clone(), Roster::of_game(&game).unwrap(), Purpose::Comparison).unwrap();
        director.props.problems.append(&mut problems);
        let mut visit = Self { director, waiting: None, _folder: folder };
        visit.tick(Presses::default());
        visit
    }

    fn tick(&mut self, presses: Presses) {
        if let Some(Call::Fight(engagement)) = self.director.tick(presses) {
            self.waiting = Some(*engagement);
        }
    }

    /// Each letter is a key of that player, and a screen that it ends is waited out.
    fn press(&mut self, player: usize, letters: &str) -> Step {
        for letter in letters.bytes() {
            let mut presses = Presses::default();
            presses.pressed[player] = Keys::from_letter(letter).unwrap();
            self.tick(presses);
            self.director.draw(&mut Canvas::new(40, 30));
            self.go_on();
        }
        self.director.step
    }

    fn go_on(&mut self) -> Step {
        while self.director.is_leaving() && self.waiting.is_none() {
            self.tick(Presses::default());
        }
        self.director.step
    }

    fn engagement(&self) -> &Engagement {
        self.waiting.as_ref().unwrap()
    }

    fn fight(&mut self, winners: &[usize], after: impl Fn(&mut Fight)) -> Step {
        let mut fight = settle(self.waiting.take().unwrap(), &mut winners.iter().copied()).unwrap();
        after(&mut fight);
        self.director.resume(Parting::Fought(fight.into()));
        self.go_on()
    }

    fn problems(&self) -> Vec<String> {
        self.director
            .props
            .problems
            .iter()
            .map(|problem| problem.to_string().rsplit("data/").next().unwrap().into())
            .collect()
    }
}

#[test]
fn arcade_counts_matches_through_a_continue_and_ramps_the_cpu() {
    let mut visit = Visit::of(&[(
        "mugen.cfg",
        "[Options]\nDifficulty = 2\n[Arcade]\narcade.AIramp.start = 0,0\narcade.AIramp.end = 1,3",
    )]);
    let terms = |visit: &Visit| {
        let setup = &visit.engagement().setup;
        (setup.match_number, setup.home, setup.character(0).name(), setup.entrants[0].ai_level)
    };
    // Player 2 plays on the right.
    assert_eq!(visit.press(1, "aaa"), Step::Fight);
    assert_eq!(terms(&visit), (1, Side::Left, "Mira".into(), 2));
    assert_eq!(visit.fight(&[2, 2], |_| {}), Step::Victory);
    visit.press(1, "aa");
    assert_eq!(visit.fight(&[1, 1], |_| {}), Step::Continue);
    assert_eq!([visit.press(1, "a"), visit.press(1, "aa")], [Step::Select, Step::Fight]);
    assert_eq!(terms(&visit), (2, Side::Left, "Bram".into(), 5));
    assert_eq!(visit.fight(&[2, 2], |_| {}), Step::Win);
    assert_eq!(visit.problems(), [""; 0]);
}

#[test]
fn the_winner_of_a_challenge_carries_the_run_on() {
    let mut visit = Visit::of(&[]);
    visit.press(0, "aaa");
    visit.waiting = None;
    visit.director.resume(Parting::Challenged);
    assert_eq!(visit.go_on(), Step::Select);
    visit.press(1, "a");
    visit.press(0, "aaa");
    assert_eq!(visit.engagement().seats[..2], [Some(0), Some(1)]);
    visit.fight(&[2, 2], |_| {});
    visit.press(1, "aa");
    let Engagement { setup, seats, .. } = visit.engagement();
    assert_eq!((&seats[..2], setup.match_number, setup.character(1).name()), (&[None, Some(1)][..], 1, "Bram".into()));
}

#[test]
fn survival_carries_life_and_the_round_on_to_the_next_rival() {
    let mut visit = Visit::of(&[("select.def", "[Characters]\nmira")]);
    assert_eq!(visit.press(0, "DDDDDaaaaaa"), Step::Fight);
    assert_eq!(visit.fight(&[1], |fight| fight.world.actors[Slot::P1].life = 100), Step::Fight);
    let next = Fight::new(visit.engagement().setup.clone());
    let player = &next.world.actors[Slot::P1];
    assert_eq!((player.life - 100) * 1000 / player.life_max / 10, 39);
    assert_eq!((next.world.round.number, player.rounds_existed), (2, 1));
    assert_eq!(visit.fight(&[2], |_| {}), Step::Results);
}

#[test]
fn the_stronger_team_has_less_life_each() {
    // In watch mode: single and simul, single and four who take turns, simul and four.
    for (keys, expected) in [("aaDaaa", [1000, 667]), ("aaULLaaaaa", [1000, 500]), ("DaaaULLaaaaa", [1000, 750])] {
        let mut visit = Visit::of(&[("select.def", "[Characters]\nmira\nmira")]);
        visit.press(0, &format!("UUUa{keys}aa"));
        let setup = &visit.engagement().setup;
        let thousandths = Side::BOTH.map(|side| {
            let first = setup.team(side).next().unwrap();
            setup.entrants[first].life.map_or(1000.0, |life| 1000.0 * life as f32 / setup.full_life(first) as f32)
        });
        assert!((0..2).all(|side| (thousandths[side] - expected[side] as f32).abs() < 1.0), "{keys}: {thousandths:?}");
    }
}

#[test]
fn a_simul_team_loses_with_its_leader_only_if_the_game_says_so() {
    for (setting, state) in [(0, 2), (1, 3)] {
        let mut visit = Visit::of(&[("mugen.cfg", &format!("[Options]\nTeam.LoseOnKO = {setting}"))]);
        visit.press(0, "DDaaaaaa");
        let mut fight = Fight::new(visit.engagement().setup.clone());
        crate::session::direction::skip_intro(&mut fight);
        fight.world.actors[Slot::P1].life = 0;
        (0..5).for_each(|_| fight.step(&Default::default(), None));
        assert_eq!(fight.world.round.state(), state);
    }
}

#[test]
fn in_co_op_the_second_player_chooses_and_plays_the_partner() {
    let mut visit = Visit::of(&[]);
    visit.press(0, "DDDDaa");
    visit.press(1, "Ra");
    visit.press(0, "aa");
    let Engagement { setup, seats, .. } = visit.engagement();
    assert_eq!(
        (*seats, setup.character(1).name(), setup.entrants[1].ai_level),
        ([Some(0), None, Some(1), None], "Bram".into(), 0)
    );
}

#[test]
fn a_button_chooses_a_palette_and_a_twin_takes_another() {
    let mut visit = Visit::of(&[]);
    visit.press(0, "Dab");
    visit.press(1, "Lbaa");
    assert_eq!(visit.engagement().setup.entrants.iter().map(|own| own.palette).collect::<Vec<_>>(), [2, 1]);
}

#[test]
fn padding_is_neither_a_cell_nor_a_rival() {
    let select = "[Characters]\nmira, order=0\n/\n== blank ==\nblankk\n..\nslot = {\nbram\nmira\n}";
    let mut visit = Visit::of(&[("select.def", select)]);
    visit.press(0, "aRaa");
    let setup = &visit.engagement().setup;
    assert_eq!([0, 1].map(|entrant| setup.character(entrant).name()), ["Bram", "Bram"]);
    assert_eq!((visit.director.props.gallery.cards.len(), visit.problems()), (6, vec![]));
}

#[test]
fn ours_stands_in_for_what_a_motif_lacks() {
    let mut visit = Visit::of(&[("system.def", "[Files]\nspr = gone.sff\nfight = gone.def")]);
    assert_eq!(visit.press(0, "a"), Step::Select);
    let [sprites, lifebar] = &visit.problems()[..] else { panic!("{:?}", visit.problems()) };
    assert!(sprites.starts_with("system.def:2:7: cannot find `gone.sff`") && lifebar.starts_with("system.def:3:9"));

    let title = "[Files]\nlogo.storyboard = select.def\n[Title Info]\nfadein.time = 1";
    let mut visit = Visit::of(&[("system.def", title)]);
    assert_eq!([visit.director.step, visit.press(0, "a")], [Step::Title, Step::Select]);
    assert!(visit.problems()[0].contains("no [Select Info]") && visit.problems()[2].contains("not a storyboard"));
}

#[test]
fn the_bundled_motif_has_nothing_wrong() {
    let (definition, mut problems) = (Place::bundled().find("data/system.def").unwrap(), Vec::new());
    motif::Motif::load(Some(&definition), &Default::default(), Purpose::Play, &mut problems).unwrap();
    assert_eq!(problems, []);
}
