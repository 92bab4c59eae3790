//! `tournament` and `merge`.

use serde_json::Value;

use crate::{ENDLESS_INTRO, Folder, LOOP};

pub const STRONG: &str = "[Statedef -2]\n[State -2]\ntype = AttackMulSet\ntrigger1 = 1\nvalue = 4";
const RUN: &str = "tournament chars --rounds 1 --stage ring";

fn four() -> Folder {
    let folder = Folder::new();
    folder.add("champion", STRONG);
    folder.add("twin", "");
    folder.add("looper", LOOP);
    folder
}

pub fn results(folder: &Folder, name: &str) -> Vec<Value> {
    folder.read(name).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn results_depend_on_neither_jobs_nor_shards() {
    let folder = four();
    let standings = folder.ok(&format!("{RUN} --jobs 1 --out one.jsonl"));
    assert_eq!(folder.ok(&format!("{RUN} --jobs 5 --out five.jsonl")), standings);
    assert_eq!(folder.read("five.jsonl"), folder.read("one.jsonl"));
    for index in 1..=3 {
        folder.ok(&format!("{RUN} --shard {index}/3 --out {index}.jsonl"));
    }
    assert!(folder.ok("merge 1.jsonl 2.jsonl").contains("with 4 still to play"));
    assert_eq!(folder.ok("merge 3.jsonl 1.jsonl 2.jsonl 1.jsonl --out all.jsonl"), standings);
    assert_eq!(folder.read("all.jsonl"), folder.read("one.jsonl"));

    let all = results(&folder, "one.jsonl");
    assert_eq!(all.len(), 12);
    assert!(all.chunks(2).all(|pair| pair[0]["p1"] == pair[1]["p2"] && pair[0]["seed"] != pair[1]["seed"]));
    let ranks: Vec<_> = standings.lines().rev().take(4).map(|row| row.split_whitespace().nth(1).unwrap()).collect();
    assert_eq!((ranks[3], ranks[0]), ("champion", "looper"));
}

#[test]
fn a_run_that_was_cut_anywhere_carries_on() {
    let folder = four();
    let standings = folder.ok(&format!("{RUN} --out whole.jsonl"));
    let whole = folder.read("whole.jsonl");
    let line = whole.find('\n').unwrap();
    for length in [0, 5, line, line + 1, whole.len() / 2 + 40, whole.len() - 1, whole.len()] {
        folder.write("cut.jsonl", &whole[..length]);
        assert_eq!(folder.ok(&format!("{RUN} --out cut.jsonl")), standings);
        assert_eq!(folder.read("cut.jsonl"), whole);
    }
    folder.add("newcomer", "");
    folder.ok(&format!("{RUN} --games 3 --out cut.jsonl"));
    assert!(folder.read("cut.jsonl").starts_with(&whole) && results(&folder, "cut.jsonl").len() == 30);
}

#[test]
fn files_that_are_not_this_tournament_s_are_left_alone() {
    let folder = four();
    folder.ok(&format!("{RUN} --games 1 --out results.jsonl"));
    let before = folder.read("results.jsonl");
    folder.refuses(&format!("{RUN} --ai 3 --out results.jsonl"), "other settings");
    folder.refuses(&format!("{RUN} --time 30 --out results.jsonl"), "other settings");
    folder.refuses(&format!("{RUN} --out results.jsonl --csv ./results.jsonl"), "would overwrite it");
    folder.ok(&format!("{RUN} --games 1 --seed 2 --out other.jsonl"));
    folder.refuses("merge other.jsonl --out results.jsonl", "other settings");
    folder.edit("chars/twin/boxer.cns", "damage = 30", "damage = 31");
    folder.refuses(&format!("{RUN} --out results.jsonl"), "twin, whose files have changed");
    let locked = std::fs::File::open(folder.path("results.jsonl")).unwrap();
    locked.lock().unwrap();
    folder.refuses(&format!("{RUN} --out results.jsonl"), "another tournament is writing");
    drop(locked);
    assert_eq!(folder.read("results.jsonl"), before);

    folder.write("notes.txt", "my notes");
    folder.refuses(&format!("{RUN} --out notes.txt"), "notes.txt:1: not a statedef result");
    assert_eq!(folder.read("notes.txt"), "my notes");
    folder.refuses(&format!("{RUN} --shard 0/4"), "I from 1 to N");
    folder.refuses("tournament stages/ring.def", "not a roster");
    folder.refuses("tournament notes.txt", "needs two characters");
}

#[test]
fn those_who_cannot_play_forfeit_with_the_reason() {
    let folder = four();
    folder.add("diva", ENDLESS_INTRO);
    folder.write("chars/absent/absent.def", "[Files]\ncmd = gone");
    folder.write(
        "data/select.def",
        "[Characters]\nboxer, stages/ring.def\nrandomselect\nlooper\n/\ndiva\nblankk\nabsent\nboxer",
    );
    let text = folder.ok("tournament data/select.def --games 1 --out results.jsonl");
    for reason in ["absent does not load", "loops without end in states 0, 7", "never ends its intro"] {
        assert!(text.contains(reason), "{text}");
    }
    let best: Vec<_> = text.lines().nth_back(3).unwrap().split_whitespace().collect();
    assert_eq!((best[1], &best[3..]), ("boxer", &["3", "3", "0", "0", "0"][..]));
    folder.refuses("replay results.jsonl --line 1", "never played");
}

#[test]
fn names_stay_plain_text() {
    let folder = Folder::new();
    folder.write("list.txt", "# hopefuls\nchars/boxer\n<img src=x onerror=alert(1)>\n=1+1,\"two\"\n\u{1b}[2J\n");
    let text = folder.ok("tournament list.txt --csv table.csv --html table.html");
    let html = folder.read("table.html");
    assert!(!text.contains('\u{1b}') && !html.contains("<img") && html.contains("&lt;img src=x"));
    let mut table = csv::Reader::from_path(folder.path("table.csv")).unwrap();
    let rows: Vec<_> = table.records().map(Result::unwrap).collect();
    assert!(rows.len() == 4 && &rows[0][1] == "boxer" && rows.iter().any(|row| &row[1] == "'=1+1,\"two\""));
    assert_eq!(rows[0].iter().skip(8).collect::<Vec<_>>(), ["", "2", "2", "2"]);
}

#[test]
fn a_result_can_be_played_again() {
    let folder = four();
    folder.ok(&format!("{RUN} --games 1 --out results.jsonl"));
    let result = &results(&folder, "results.jsonl")[2];
    let again = &folder.json("replay results.jsonl --line 3")["result"];
    let [p1, p2] = ["p1", "p2"].map(|side| result[side].as_str().unwrap());
    let by_hand = folder.json(&format!("match {p1} {p2} --rounds 1 --stage ring --seed {}", result["seed"]));
    assert!(result["rounds"] == again["rounds"] && result["rounds"] == by_hand["rounds"]);
    folder.refuses("replay results.jsonl", "holds 6 results; choose one");
}

#[test]
fn the_stored_version_1_opens_and_carries_on() {
    let folder = Folder::new();
    folder.add("twin", "");
    let before = folder.read("results-version-1.jsonl");
    assert!(folder.ok("merge results-version-1.jsonl").contains("2 characters, 2 matches"));
    assert!(folder.ok(&format!("{RUN} --games 3 --out results-version-1.jsonl")).contains("2 characters, 3 matches"));
    assert!(folder.read("results-version-1.jsonl").starts_with(&before));
}

#[test]
fn results_with_the_bundled_common_states_outlive_a_correction_to_those() {
    let folder = Folder::new();
    std::fs::remove_dir_all(folder.path("data")).unwrap();
    folder.write("list.txt", "mira\nbram");
    let run = "tournament list.txt --games 2 --rounds 1 --time 5 --out results-version-1-bundled.jsonl";
    assert!(folder.ok(run).contains("2 characters, 2 matches"));
}

#[test]
fn matches_that_were_never_played_are_played_once_a_character_is_mended() {
    let folder = four();
    let standings = folder.ok(&format!("{RUN} --out sound.jsonl"));
    folder.edit("chars/twin/boxer.def", "boxer.air", "gone.air");
    assert!(folder.ok(&format!("{RUN} --out results.jsonl")).contains("twin does not load"));
    folder.ok(&format!("{RUN} --out results.jsonl"));
    assert_eq!(results(&folder, "results.jsonl").len(), 12);
    folder.edit("chars/twin/boxer.def", "gone.air", "boxer.air");
    assert_eq!(folder.ok(&format!("{RUN} --out results.jsonl")), standings);
    assert_eq!(folder.ok("merge results.jsonl --out results.jsonl"), standings);
    assert_eq!(folder.read("results.jsonl"), folder.read("sound.jsonl"));
}

#[test]
fn results_move_with_their_folder_however_the_roster_was_named() {
    let folder = Folder::new();
    ["a", "b"]
        .iter()
        .for_each(|part| crate::copy(&folder.path("chars/boxer"), &folder.path(&format!("n/{part}/boxer"))));
    folder.write("n/list.txt", "a/boxer\n.\\b\\boxer\nb/../a/boxer");
    folder.write("out/results.jsonl", "");
    let run = |roster: &str| folder.ok(&format!("tournament {roster} --rounds 1 --stage ring --out out/results.jsonl"));
    let (standings, written) = (run("n/list.txt"), folder.read("out/results.jsonl"));
    assert!(standings.contains(" a/boxer") && standings.contains(" b/boxer") && standings.contains("2 characters"));
    for roster in ["./n/list.txt", folder.path("n/list.txt").to_str().unwrap()] {
        assert_eq!((run(roster), folder.read("out/results.jsonl")), (standings.clone(), written.clone()));
    }
    assert!(!written.contains(folder.path("").file_name().unwrap().to_str().unwrap()), "{written}");
    folder.ok("merge out/results.jsonl --out top.jsonl");
    assert!(folder.read("top.jsonl").contains("\"n/a/boxer/boxer.def\""));

    let elsewhere = Folder(tempfile::tempdir().unwrap());
    crate::copy(&folder.path(""), &elsewhere.path("moved"));
    folder.write(
        "old.jsonl",
        written.replace("\"a/boxer\"", "\"./n/a/boxer\"").replace("\"b/boxer\"", "\"./n/b/boxer\""),
    );
    folder.ok("tournament n/list.txt --rounds 1 --stage ring --out old.jsonl");
    assert_eq!(results(&folder, "old.jsonl").len(), 2, "version 1 has namesakes by longer paths");
    drop(folder);
    assert!(elsewhere.ok("replay moved/out/results.jsonl --line 2").contains("Verified"));
}

#[test]
fn a_result_that_ends_otherwise_is_not_said_to_agree() {
    let folder = four();
    folder.ok(&format!("{RUN} --games 1 --out results.jsonl"));
    folder.edit("chars/champion/boxer.cns", "value = 4", "value = 0");
    let ran = folder.run("replay results.jsonl --line 1");
    assert!(ran.code == 1 && ran.out.ends_with("ends otherwise than it did in the tournament\n"), "{}", ran.out);
}
