//! Replays, GIFs and videos.

use serde_json::{Value, json};

use crate::{Folder, LOOP, copy, here};

const RECORD: &str = "match boxer boxer --stage ring --seed 3 --replay match.json";

#[test]
fn each_stored_version_verifies() {
    let folder = Folder::new();
    for version in 1..=2 {
        let finding = folder.json(&format!("replay replay-version-{version}.json"));
        assert!(finding["verified"] == true && finding["result"]["rounds"][1]["ko"] == true, "{version}");
    }
}

#[test]
fn another_seed_differs_from_the_first_tick_on() {
    let folder = Folder::new();
    folder.ok(RECORD);
    folder.edit("match.json", "\"seed\": 3", "\"seed\": 12345");
    let ran = folder.run("replay match.json");
    assert!(ran.code == 1 && ran.err.contains("from tick 0 on"), "{}", ran.err);
}

#[test]
fn a_replay_ends_as_its_match_did_wherever_it_is_moved() {
    let folder = Folder::new();
    folder.add("looper", LOOP);
    for players in ["boxer boxer --p3 boxer --p4 boxer --turns", "looper boxer", "mira bram --time 5 --rounds 1"] {
        let played = folder.json(&format!("match {players} --replay match.json"));
        let replayed = &folder.json("replay match.json")["result"];
        assert!(["winner", "rounds", "ticks", "forfeit"].iter().all(|key| played[key] == replayed[key]));
    }
    folder.ok(RECORD);
    folder.write("elsewhere/match.json", folder.read("match.json").replace("\"chars/", "\"/gone/mugen/chars/"));
    copy(&folder.path("stages"), &folder.path("elsewhere/stages"));
    copy(&folder.path("data"), &folder.path("elsewhere/data"));
    assert!(folder.ok("replay elsewhere/match.json").contains("Verified"));
}

#[test]
fn changed_content_is_named_with_the_first_tick_that_differs() {
    let folder = Folder::new();
    folder.ok(RECORD);
    folder.edit("chars/boxer/boxer.cmd", "\n", "\r\n");
    folder.ok("replay match.json");

    folder.edit("chars/boxer/boxer.cns", "[Size]", "[Size] ; a remark");
    let ran = folder.run("replay match.json");
    assert!(ran.code == 1 && ran.err.contains("boxer.cns of") && ran.out.contains("has changed, but all"));

    let poke = "[Statedef -2]\n[State -2]\ntype = VarSet\ntrigger1 = GameTime = 123\nvar(0) = 1\n[Statedef 200]";
    folder.edit("chars/boxer/boxer.cns", "[Statedef 200]", poke);
    let ran = folder.run("replay match.json");
    assert!(ran.code == 1 && ran.err.contains("from tick 123 on"), "{}", ran.err);

    std::fs::remove_dir_all(folder.path("chars")).unwrap();
    folder.refuses("replay match.json", "chars/boxer/boxer.def: the replay needs this file");
}

#[test]
fn damaged_and_newer_files_are_refused() {
    let folder = Folder::new();
    let text = std::fs::read_to_string(here().join("game/replay-version-1.json")).unwrap();
    for (pointer, value, message) in [
        ("/version", json!(3), "version 3 is newer"),
        ("/format", json!("other"), "not a statedef replay"),
        ("/players", json!([]), "each side needs a player"),
        ("/players/0/side", json!(3), "out of range"),
        ("/rules/timing/ticks_per_count", json!(0), "out of range"),
        ("/rules/helper_limit", json!(1_u64 << 40), "out of range"),
        ("/inputs/0/keys", json!("Q*3"), "`Q*3` is not"),
        ("/inputs/0/commands", json!("999"), "`999` is not"),
        ("/checks", json!("!"), "damaged"),
    ] {
        let mut replay: Value = serde_json::from_str(&text).unwrap();
        *replay.pointer_mut(pointer).unwrap() = value;
        folder.write("bad.json", replay.to_string());
        folder.refuses("replay bad.json", message);
    }
    folder.write("bad.json", &text[..text.len() / 2]);
    folder.refuses("replay bad.json", "damaged");
    folder.refuses("match boxer boxer --replay absent/match.json", "cannot be written");
}

#[test]
fn a_gif_shows_the_ticks_asked_for() {
    let folder = Folder::new();
    std::fs::remove_dir_all(folder.path("data")).unwrap();
    folder.ok("match mira bram --seed 1 --time 2 --rounds 1 --replay match.json");
    folder.ok("replay match.json --gif clip.gif --ticks 100-106");
    let decoder = gif::Decoder::new(std::fs::File::open(folder.path("clip.gif")).unwrap()).unwrap();
    assert_eq!((decoder.width(), decoder.height()), (320, 240));
    let frames: Vec<_> = decoder.into_iter().map(Result::unwrap).collect();
    assert_eq!(frames.len(), 3);
    assert!(frames[0].buffer.iter().collect::<std::collections::HashSet<_>>().len() > 32);
    folder.refuses("replay match.json --gif clip.gif --ticks 90000-90001", "nothing to draw");
}

#[test]
fn a_video_has_a_frame_and_a_sixtieth_of_a_second_of_sound_for_each_tick() {
    let folder = Folder::new();
    std::fs::remove_dir_all(folder.path("data")).unwrap();
    folder.ok("match mira bram --seed 1 --time 2 --rounds 1 --replay match.json");
    let line = "replay match.json --video clip.mp4 --ticks 100-159 --size 65x49";
    let without = folder.command(line).env("PATH", "").output().unwrap();
    assert!(without.status.code() == Some(2) && String::from_utf8_lossy(&without.stderr).contains("install ffmpeg"));
    if std::process::Command::new("ffprobe").arg("-version").output().is_err() {
        return eprintln!("skipped the rest: there is no ffmpeg");
    }
    folder.ok(line);
    folder.ok(line);
    let mut probe = std::process::Command::new("ffprobe");
    probe.args("-v error -of csv=p=0 -show_entries stream=width,height,r_frame_rate,duration".split(' '));
    let streams = String::from_utf8(probe.arg(folder.path("clip.mp4")).output().unwrap().stdout).unwrap();
    assert_eq!(streams.lines().collect::<Vec<_>>(), ["66,50,60/1,1.000000", "0/0,1.000000"]);
    folder.refuses("replay match.json --video match.json", "is not an MP4 video");
}
