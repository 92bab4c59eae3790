//! Swiss, knockout and random tournaments, and what a roster's lines can say.

use std::collections::HashSet;

use serde_json::json;

use crate::Folder;
use crate::tournament::{STRONG, results};

const RUN: &str = "tournament chars --rounds 1 --stage ring";

/// Two of them do not load, and so can only draw.
fn seven() -> Folder {
    let folder = Folder::new();
    folder.add("champion", &format!("{STRONG}\n[State -2]\ntype = NotHitBy\ntrigger1 = 1\nvalue = SCA"));
    ["c", "d", "e"].iter().for_each(|name| folder.add(name, ""));
    ["f", "g"].iter().for_each(|name| folder.write(&format!("chars/{name}/{name}.def"), "[Files]\ncmd = gone"));
    folder
}

#[test]
fn each_format_carries_on_from_any_line_and_merges_to_itself() {
    let folder = seven();
    for format in ["swiss", "knockout"] {
        let run = |out| folder.ok(&format!("{RUN} --format {format} --out {format}-{out}"));
        let (standings, whole) = (run("whole"), folder.read(&format!("{format}-whole")));
        for (end, _) in whole.match_indices('\n') {
            folder.write(&format!("{format}-cut"), &whole[..end - 9]);
            assert_eq!((run("cut"), folder.read(&format!("{format}-cut"))), (standings.clone(), whole.clone()));
        }
        assert_eq!(folder.ok(&format!("merge {format}-whole --out {format}-merged --html page.html")), standings);
        assert_eq!(folder.read(&format!("{format}-merged")), whole);
        assert!(standings.lines().nth_back(6).unwrap().contains("1  champion"), "{standings}");
        assert!(folder.read("page.html").contains("<h3>Round 3</h3>"));
        folder.refuses(&format!("{RUN} --format {format} --games 3 --out {format}-whole"), "other entrants or --games");
    }
    assert_eq!(results(&folder, "swiss-whole").len(), 3 * 3 * 2);
    folder.refuses(&format!("{RUN} --out swiss-whole"), "other settings");
    folder.refuses(&format!("{RUN} --format swiss --shard 1/2"), "only a round robin");
}

#[test]
fn a_level_tie_in_a_knockout_has_deciders_and_then_a_lot() {
    let folder = Folder::new();
    folder.write("list.txt", "absent\nmissing");
    let text = folder.ok("tournament list.txt --format knockout --out results.jsonl");
    assert!(text.contains(" beats ") && results(&folder, "results.jsonl").len() == 2 + 5, "{text}");
}

#[test]
fn random_pairs_go_on_where_they_stopped() {
    let folder = seven();
    folder.ok(&format!("{RUN} --format random --matches 30 --out whole.jsonl"));
    (0..3).for_each(|_| _ = folder.ok(&format!("{RUN} --format random --matches 10 --out parts.jsonl")));
    assert_eq!(folder.read("parts.jsonl"), folder.read("whole.jsonl"));
    let all = results(&folder, "whole.jsonl");
    let pairs: HashSet<_> = all.iter().map(|own| format!("{} {}", own["p1"], own["p2"])).collect();
    assert!(all.len() == 30 && pairs.len() > 15 && all.iter().all(|own| own["p1"] != own["p2"]));
    folder.refuses(&format!("{RUN} --show"), "--show needs a window");
}

#[test]
fn a_line_gives_a_palette_a_level_or_a_team() {
    let folder = Folder::new();
    let spy = "[Statedef -2]\n[State -2]\ntype = LifeSet\ntrigger1 = RoundState = 2\n\
               value = 1 + PalNo * 10 + AILevel + 40 * NumPartner\n[State -2]\ntype = NotHitBy\ntrigger1 = 1\nvalue = SCA";
    folder.add("spy", spy);
    let run = "tournament list.txt --games 1 --rounds 1 --time 1 --stage ring --out results.jsonl";
    folder.write("list.txt", "spy, palette = 3, ai = 2\nspy, partner = spy, name = Twins, ai = 0, palette = 2");
    folder.ok(run);
    let result = &results(&folder, "results.jsonl")[0];
    assert_eq!(
        [&result["p1"], &result["p2"], &result["version"]],
        [&json!("Twins"), &json!("spy (palette 3, ai 2)"), &json!(2)]
    );
    assert_eq!(result["rounds"][0]["life"], json!([61 + 51, 33]));
    folder.ok("replay results.jsonl");
    folder.edit("list.txt", "ai = 0", "ai = 5");
    folder.refuses(run, "Twins, whose files have changed");
    folder.edit("list.txt", "ai = 5", "level = 5");
    folder.refuses(run, "list.txt:2:1: `level` is none of");
}

#[test]
fn the_stored_version_2_opens_and_carries_on() {
    let folder = Folder::new();
    folder.write("list.txt", "boxer\nboxer, ai = 3\nboxer, partner = boxer, mode = turns\nboxer, palette = 4");
    let before = folder.read("results-version-2.jsonl");
    assert!(folder.ok("merge results-version-2.jsonl").contains("4 characters, 2 matches"));
    let run = "tournament list.txt --format swiss --games 1 --rounds 1 --stage ring --out results-version-2.jsonl";
    assert!(folder.ok(run).contains("4 characters, 4 matches"));
    assert!(folder.read("results-version-2.jsonl").starts_with(&before));
}
