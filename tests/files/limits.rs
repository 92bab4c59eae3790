//! Files that are huge, or that ask for something huge.

use std::fs::File;

use crate::Folder;

#[test]
fn a_large_file_is_refused_by_its_size() {
    for (file, size, command, limit) in [
        ("hero/hero.cns", 65 << 20, "match hero hero", "64 MiB for a text file"),
        ("hero/hero.def", 65 << 20, "match hero hero", "64 MiB for a text file"),
        ("list.txt", 65 << 20, "tournament list.txt", "64 MiB for a text file"),
        ("case.toml", 5 << 20, "test case.toml", "4 MiB for a TOML file"),
        ("replay.json", 33 << 20, "replay replay.json", "32 MiB for a replay"),
        // Elsewhere the file would really be written.
        #[cfg(unix)]
        ("hero/hero.sff", 3 << 30, "unpack hero/hero.sff", "2 GiB for a file"),
    ] {
        let folder = Folder::new();
        File::create(folder.path(file)).unwrap().set_len(size).unwrap();
        folder.refuses(command, &format!("larger than the limit of {limit}"));
    }
}

#[test]
fn too_many_lines_or_tables_are_refused() {
    let folder = Folder::new();
    folder.write("case.toml", format!("a = [{}]", "{},".repeat(250_000)));
    folder.refuses("trace case.toml", "the limit of 250000 tables");
    folder.write("list.txt", "hero\n".repeat(50_001));
    folder.refuses("tournament list.txt", "the limit of 50000 lines");
    folder.append("hero/hero.air", &"\n".repeat(3_000_000));
    folder.refuses("match hero hero", "the limit of 3000000 lines");
}

#[test]
fn a_count_takes_neither_time_nor_memory() {
    let folder = Folder::new();
    folder.edit("case.toml", "x*2", &"x*4294967295 ".repeat(100));
    folder.ok("test case.toml");
    folder.edit("case.toml", "ticks = 60", "ticks = 4294967295");
    folder.refuses("trace case.toml", "case.toml:2:9: more than the limit of 10000000 ticks");
}

#[test]
fn a_replay_may_not_ask_for_too_much() {
    let folder = Folder::new();
    folder.ok("match hero hero --rounds 1 --time 1 --replay replay.json");
    let sound: serde_json::Value = serde_json::from_str(&folder.read("replay.json")).unwrap();
    let crowd = vec![sound["players"][0].clone(); 17];
    for (key, value, limit) in
        [("players", crowd.into(), "16 players"), ("checks", "AAAA".repeat(700_000).into(), "2000000 ticks")]
    {
        let mut replay = sound.clone();
        replay[key] = value;
        folder.write("replay.json", replay.to_string());
        folder.refuses("replay replay.json", &format!("more than the limit of {limit}"));
    }
}

#[test]
fn the_standings_of_a_huge_field_have_no_matchups() {
    let folder = Folder::new();
    let result = include_str!("../matches/game/results-version-1.jsonl").lines().next().unwrap();
    let renamed =
        |pair| result.replace("\"boxer\"", &format!("\"a{pair}\"")).replace("\"twin\"", &format!("\"b{pair}\""));
    folder.write("results.jsonl", (0..1001).map(renamed).collect::<Vec<_>>().join("\n"));
    let standings = folder.expect("merge results.jsonl", 0, "left out past the limit of 2000 characters");
    assert!(standings.contains("2002 characters, 1001 matches") && standings.len() < 200_000);
}

#[test]
fn a_match_of_endless_draws_is_given_up() {
    let folder = Folder::new();
    folder.write(
        "fight.def",
        "[Files]\nsff = fight.sff\n[Time]\nframespercount = 1\n[Round]\nmatch.maxdrawgames = -1\nover.time = 1",
    );
    folder.expect("match hero hero --ai 0 --time 1 --fight fight.def", 0, "100 rounds were drawn");
}

/// Were any of these quadratic, it would outlast the test's patience.
#[test]
fn check_copes_with_long_sections() {
    let folder = Folder::new();
    let boxes = "Clsn2[0] = 0,0, 1,1\n".repeat(40_000);
    folder.append("hero/hero.air", &format!("[Begin Action 900]\nClsn2: 40000\n{boxes}0,0, 0,0, 1"));
    let state =
        |number| format!("[Statedef {number}]\n[State 0]\ntype = ChangeState\ntrigger1 = 1\nvalue = {}\n", number + 1);
    folder.append("hero/hero.cns", &(10_000..20_000).map(state).collect::<String>().replace("= 20000", "= 10000"));
    folder.expect("check hero", 1, "10000 -> 10001");
}

#[test]
fn check_stops_at_a_file_of_noise() {
    let folder = Folder::new();
    folder.append("hero/hero.air", &"noise\n".repeat(250_001));
    folder.expect("check hero", 1, "stopped at the limit of 250000 problems");
}

#[test]
fn sounds_that_share_their_data_do_not_fill_the_disk() {
    const SOUND_BYTES: u32 = 1 << 20;
    let folder = Folder::new();
    let words = |words: &[u32]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
    let sounds =
        (0..300).flat_map(|number| [words(&[24 + 28 * (number + 1), SOUND_BYTES, 0, number]), b"RIFF....WAVE".into()]);
    let start = [b"ElecbyteSnd\0".into(), words(&[0, 300, 24])].into_iter().chain(sounds).flatten();
    folder.write("shared.snd", start.chain(vec![0; SOUND_BYTES as usize]).collect::<Vec<_>>());
    folder.refuses("unpack shared.snd --out sounds", "more than the limit of 256 MiB");
    assert!(!folder.path("sounds").exists());
}
