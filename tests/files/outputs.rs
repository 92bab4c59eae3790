//! An output replaces an earlier one of its kind, and nothing else.

use std::fs;

use crate::Folder;

const MATCH: &str = "match hero hero --seed 1 --rounds 1 --time 1";
const TOURNAMENT: &str = "tournament list.txt --games 1 --rounds 1 --time 1";

/// Each command that writes a file, up to its name. They work in this order.
fn writers() -> [String; 10] {
    [
        format!("{MATCH} --replay"),
        format!("{MATCH} --log"),
        "replay 0.out --ticks 0-2 --gif".into(),
        format!("{TOURNAMENT} --out"),
        format!("{TOURNAMENT} --csv"),
        "merge 3.out --html".into(),
        "merge 3.out --out".into(),
        "test case.toml --junit".into(),
        "render case.toml --tick 0 --out".into(),
        "pack hero/hero-sff --force --out".into(),
    ]
}

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("list.txt", "hero\nmira");
    folder.ok("unpack hero/hero.sff");
    for (index, writer) in writers().iter().enumerate() {
        folder.write(format!("{index}.out"), "");
        (0..2).for_each(|_| _ = folder.ok(&format!("{writer} {index}.out")));
    }
    folder
}

#[test]
fn a_file_of_another_kind_is_refused_before_the_work_starts() {
    let folder = folder();
    for (index, writer) in writers().iter().enumerate() {
        let others = (0..10).filter(|&other| other != index && ![[3, 6], [6, 3]].contains(&[index, other]));
        for name in others.map(|other| format!("{other}.out")).chain(["hero/hero.def".into(), "case.toml".into()]) {
            let before = fs::read(folder.path(&name)).unwrap();
            let output = folder.expect(&format!("{writer} {name}"), 2, &name);
            assert!(output.lines().count() == 1 && fs::read(folder.path(&name)).unwrap() == before, "{writer} {name}");
        }
    }
    folder.refuses(&format!("{MATCH} --replay new --gif ./new"), "named for two outputs");
}

#[test]
fn a_file_that_is_locked_or_read_only_is_refused() {
    let folder = folder();
    for (index, writer) in writers().iter().enumerate() {
        let (name, file) = (format!("{index}.own"), folder.path(format!("{index}.own")));
        fs::copy(folder.path(format!("{index}.out")), &file).unwrap();
        let locked = fs::File::open(&file).unwrap();
        locked.lock().unwrap();
        folder.refuses(&format!("{writer} {name}"), "another tournament is writing");
        let mut permissions = locked.metadata().unwrap().permissions();
        drop(locked);
        permissions.set_readonly(true);
        fs::set_permissions(&file, permissions).unwrap();
        folder.refuses(&format!("{writer} {name}"), "read-only");
    }
}

#[test]
fn a_match_too_long_for_a_replay_is_not_played() {
    let output = Folder::new().expect("match hero hero --rounds 200 --replay long.json", 2, "fewer --rounds");
    assert!(!output.contains("Round 1"));
}
