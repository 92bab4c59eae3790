use super::inspection::Form;
use super::message::{Choice, Farewell, Message, Named};
use super::packet::{Packet, encode};
use super::simulation::{Meeting, address, short_game};
use super::*;
use crate::content::game_folder::GameFolder;
use crate::content::place::Place;
use crate::session::game::Game;
use crate::session::replay::{self, Replay};

fn meeting(is_bad: bool, guests_game: Game) -> Meeting {
    let mut meeting = Meeting::new(is_bad);
    meeting.add(Role::Host, short_game(), "mira", "secret");
    meeting.add(Role::Guest, guests_game, "bram", "secret");
    meeting
}

impl Meeting {
    fn wait(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.tick());
    }

    /// The first news of each of these parties.
    #[track_caller]
    fn hear<const N: usize>(&mut self, parties: [usize; N]) -> [News; N] {
        for _ in 0..20_000 {
            if parties.iter().all(|&party| !self.news[party].is_empty()) {
                return parties.map(|party| self.news[party].remove(0));
            }
            // ggrs has a timer of its own for what both sides have missed.
            if self.parties[0].rollback().is_some_and(|rollback| rollback.compared > 0 && rollback.stalled_ticks > 40) {
                std::thread::sleep(std::time::Duration::from_millis(2));
            }
            self.tick();
        }
        panic!("no news: {:?}", self.news);
    }

    fn contest(&self, party: usize) -> &Contest {
        self.parties[party].contest.as_ref().unwrap()
    }
}

#[test]
fn a_bad_network_gives_both_sides_and_a_late_spectator_one_match_and_then_a_rematch() {
    let mut meeting = meeting(true, short_game());
    meeting.wait(400);
    meeting.add(Role::Spectator, short_game(), "", "secret");
    let folder = tempfile::tempdir().unwrap();
    for _ in 0..2 {
        assert_eq!(meeting.hear([0, 1, 2]), [const { News::Finished }; 3]);
        assert!(meeting.contest(0).rollbacks > 0 && meeting.contest(1).rollbacks > 0);
        for party in 0..3 {
            assert_eq!(meeting.contest(party).checksum(), meeting.contest(0).checksum());
            let path = folder.path().join("match.replay");
            meeting.contest(party).save_replay(&replay::OUTPUT.claim(&path).unwrap()).unwrap();
            let verdict = Replay::open(&path, &Default::default()).unwrap().verify();
            assert_eq!(verdict, Ok(Some(meeting.contest(0).verdict())));
        }
        for party in &mut meeting.parties[..2] {
            let pick = party.catalogue.pick("mira".as_ref(), 8, Some("harbour".as_ref())).unwrap();
            party.choose(pick);
        }
    }
}

#[test]
fn a_difference_in_a_file_or_a_rule_is_named_to_both_and_nothing_starts() {
    let text = Place::bundled().find("chars/mira/mira.cns").unwrap().read().unwrap();
    let edited = [("chars/mira/mira.cns", [&text[..], b"\n; An edit."].concat())];
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir_all(folder.path().join("chars/mira")).unwrap();
    for file in Place::bundled().find("chars/mira").unwrap().children().iter().filter(|file| !file.is_folder()) {
        std::fs::write(folder.path().join("chars/mira").join(&*file.name()), file.read().unwrap()).unwrap();
    }
    edited.iter().for_each(|(name, bytes)| std::fs::write(folder.path().join(name), bytes).unwrap());
    let mut other_file = short_game();
    other_file.folder = GameFolder::at(folder.path());
    let mut other_rule = short_game();
    other_rule.rules.life_percent = 50;
    for (game, expected) in [
        (other_file, "mira.cns of the character `mira` is not the same on both sides"),
        (other_rule, "the rule `life_percent` is 100 for the host and 50 for the guest"),
    ] {
        let mut meeting = meeting(false, game);
        assert_eq!(meeting.hear([0, 1]), [(); 2].map(|()| News::Objection(expected.into())));
        assert!(meeting.parties.iter().all(|party| party.contest.is_none() && party.has_company()));
    }
}

#[test]
fn a_peer_cannot_name_a_path() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/chars/bram/bram.def");
    let mut meeting = Meeting::new(false);
    meeting.add(Role::Host, short_game(), "mira", "");
    meeting.add(Role::Guest, short_game(), "", "");
    let guest = &mut meeting.parties[1];
    let files = guest.catalogue.pick(path.as_ref(), 0, None).unwrap().choice.fighter.files;
    meeting.wait(2);
    let fighter = Named { names: [path; 3].map(String::from), files };
    meeting.parties[1].network.links[0].send(&Message::Choice(Choice { fighter, ai_level: 0 }));
    let [News::Objection(why)] = meeting.hear([0]) else { panic!() };
    assert!(why.ends_with("is not in the host's roster"), "{why}");
}

#[test]
fn a_mismatch_stops_both_sides_at_its_tick() {
    let mut meeting = meeting(false, short_game());
    meeting.wait(100);
    let contest = meeting.parties[1].contest.as_mut().unwrap();
    contest.bout.fight.world.actors[0].variables.ints[59] = 7;
    let expected = News::Parted(Break::Drift(contest.played() as u32));
    assert_eq!(meeting.hear([0, 1]), [expected.clone(), expected]);
}

#[test]
fn silence_pauses_the_match_and_then_ends_it() {
    let mut meeting = meeting(false, short_game());
    meeting.wait(100);
    meeting.parties.pop();
    meeting.wait(30);
    let played = meeting.contest(0).played();
    meeting.wait(500);
    assert_eq!((meeting.contest(0).played(), &meeting.news[0][..]), (played, &[][..]));
    assert_eq!(meeting.hear([0]), [News::Parted(Break::Silence)]);
}

#[test]
fn a_third_party_gets_no_seat_and_ends_nothing() {
    let mut meeting = meeting(false, short_game());
    meeting.wait(50);
    meeting.add(Role::Guest, short_game(), "bram", "secret");
    meeting.add(Role::Spectator, short_game(), "", "guess");
    let refused = |why: &str| News::Parted(Break::Refused(why.into()));
    let expected = ["the host already has a guest, but you can spectate", "the password is not the host's"];
    assert_eq!(meeting.hear([2, 3]), expected.map(refused));
    // The guest's own farewell, from elsewhere; and from its address, unsealed.
    let link = &meeting.parties[1].network.links[0];
    let stream = encode(&Message::Farewell(Farewell::Left));
    for offset in 0..900 {
        let body = encode(&link::Body { offset, stream: stream.clone(), ..Default::default() });
        let forged = Packet::Sealed { ticket: link.ticket, seal: [0; 32], body: body.clone() };
        for (from, packet) in [(9, link.seal(body)), (1, forged)] {
            let letter = simulation::Letter { from: address(from), to: address(0), bytes: encode(&packet), due: 0 };
            meeting.wire.borrow_mut().letters.push(letter);
        }
    }
    meeting.wait(3);
    meeting.wire.borrow_mut().letters.retain(|letter| letter.to != address(9));
    assert_eq!(meeting.hear([0, 1]), [News::Finished, News::Finished]);
}

#[test]
fn another_release_is_refused_by_name() {
    let mut meeting = meeting(false, short_game());
    let ticket = meeting.parties[1].network.ticket;
    let knock = encode(&Packet::Knock { ticket, version: "0.0.1+0".into(), padding: Default::default() });
    meeting.deliver(1, 0, knock);
    let [News::Parted(Break::Refused(why))] = meeting.hear([1]) else { panic!() };
    assert!(why.starts_with("the host has statedef "), "{why}");
}

#[test]
fn the_form_of_ggrs_messages_is_theirs() {
    let (mut meeting, mut kinds) = (meeting(true, short_game()), std::collections::HashSet::new());
    for _ in 0..300 {
        meeting.tick();
        for letter in &meeting.wire.borrow().letters {
            let Ok(Packet::Sealed { body, .. }) = postcard::from_bytes(&letter.bytes) else { continue };
            for (_, bytes) in postcard::from_bytes::<link::Body>(&body).unwrap().parcels {
                let form: Form = postcard::from_bytes(&bytes).unwrap();
                assert_eq!(encode(&form), bytes);
                kinds.insert(std::mem::discriminant(&form.body));
            }
        }
    }
    assert!(kinds.len() >= 4);
}
