use std::fs;

use super::*;
use crate::content::place::Place;
use crate::session::game::GameOptions;

/// A tournament of short matches between the entrants of a list.
pub fn of_list(list: &Place, format: Format, is_shown: bool) -> Tournament {
    let mut game = Game::bundled(&GameOptions::default()).unwrap();
    (game.rules.rounds_to_win, game.rules.time) = (Some(1), Some(1));
    let (stage, roster) = (game.stage(None).unwrap(), Roster::read(list).unwrap());
    let terms = Terms::new(&game, &GameOptions::default(), &stage, [8; 2], 1, format);
    let plan = Plan {
        games: 1,
        swiss_rounds: None,
        shard: Shard { index: 1, count: 1 },
        jobs: NonZero::<usize>::MIN,
        is_shown,
    };
    Tournament::new(game, stage, &roster, terms, plan, &Results::default()).unwrap()
}

#[test]
fn an_entrant_that_is_not_kept_and_changes_in_mid_run_plays_no_more() {
    let folder = tempfile::tempdir().unwrap();
    let (definition, out) = (folder.path().join("last.def"), folder.path().join("results.jsonl"));
    let text = "[Files]\ncmd = last.def\ncns = last.def\nanim = last.def";
    let others: String = (0..field::KEPT + 1).map(|number| format!("absent {number}\n")).collect();
    fs::write(folder.path().join("list.txt"), others + "last.def\nlast.def, name = later").unwrap();
    let tournament = || of_list(&Place::on_disk(folder.path().join("list.txt")), Format::RoundRobin, false);
    for edit in [Some(format!("{text}\n; edited")), None] {
        fs::write(&definition, text).unwrap();
        fs::write(&out, "").unwrap();
        let (tournament, (ledger, mut results)) = (tournament(), Ledger::open(&out).unwrap());
        let mut count = 0;
        let changed = tournament.run(&mut results, Some(ledger), &mut |_| {
            count += 1;
            match &edit {
                Some(edited) if count == 150 => fs::write(&definition, edited).unwrap(),
                None if count == 150 => fs::remove_file(&definition).unwrap(),
                _ => {}
            }
            ControlFlow::Continue(())
        });
        assert_eq!(Vec::from_iter(changed.unwrap()), ["last", "later"]);
        assert!(!fs::read_to_string(&out).unwrap().contains("last does not load"));
    }
    fs::write(&definition, text).unwrap();
    let (tournament, (ledger, mut results)) = (tournament(), Ledger::open(&out).unwrap());
    tournament.already_played(&results).unwrap();
    assert!(tournament.run(&mut results, Some(ledger), &mut |_| ControlFlow::Continue(())).unwrap().is_empty());
    assert_eq!(merge::merge(&[out], None).unwrap().matches.len(), 99 * 98 / 2);
}
