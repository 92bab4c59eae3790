//! Playing in someone's game folder, and M.U.G.E.N's own command line.

use std::io::Write;

use serde_json::json;

use crate::Folder;

/// The ticks on which `RoundState` or control changes, with p2 knocked out 20 ticks into the first round.
fn turning_points(round: &str) -> Vec<u32> {
    let folder = Folder::new();
    std::fs::remove_dir_all(folder.path("data")).unwrap();
    folder.write("data/fight.def", format!("[Round]\n{}", round.replace(", ", "\n")));
    let probe = crate::here().join("../conformance/probe/probe.def");
    let states = "[Statedef -2]\n[State -2]\ntype = VarAdd\ntrigger1 = RoundState = 2 && ctrl\nvar(1) = 1\n\
                  [State -2]\ntype = LifeSet\ntrigger1 = var(1) = 20 && RoundNo = 1\nvalue = 0";
    let players = format!("[p1]\ncharacter = {probe:?}\n[p2]\ncharacter = {probe:?}\nstates = {states:?}");
    folder.write("case.toml", format!("ticks = 900\n{players}"));
    let trace = folder.ok("trace case.toml --game .");
    let rows: Vec<Vec<_>> = trace.lines().skip(1).step_by(2).map(|row| row.split('\t').collect()).collect();
    let changes = rows.windows(2).filter(|pair| [2, 3, 10].iter().any(|&column| pair[0][column] != pair[1][column]));
    changes.map(|pair| pair[1][0].parse().unwrap()).collect()
}

/// The figures are from M.U.G.E.N 1.1b1, given these keys in its `fight.def`.
#[test]
fn a_lifebar_times_the_round() {
    let stock =
        "start.waittime = 30, ctrl.time = 30, slow.time = 60, over.waittime = 45, over.wintime = 45, over.time = 210";
    for (keys, ticks) in [
        (
            "round.time = 100, round.default.displaytime = 100, fight.time = 50",
            &[30, 100, 130, 150, 280, 490, 521, 591, 621][..],
        ),
        ("ctrl.time = 90", &[30, 100, 190, 210, 340, 550, 581, 651, 741]),
        ("slow.time = 20", &[30, 100, 130, 150, 232, 442, 473, 543, 573]),
        ("over.waittime = 100", &[30, 100, 130, 150, 340, 550, 581, 651, 681]),
        ("over.time = 5", &[30, 100, 130, 150, 280, 285, 316, 386, 416]),
        ("start.waittime = 0, ctrl.time = 0, over.wintime = 0", &[70, 90, 220, 430, 431, 501]),
    ] {
        assert_eq!(turning_points(&format!("{keys}, {stock}")), ticks, "{keys}");
    }
    assert_eq!(turning_points(""), [30, 100, 120, 230, 380, 411, 481]);
}

/// As in M.U.G.E.N 1.1b1 with `-rounds 1`.
#[test]
fn match_over_waits_out_the_last_hits() {
    let folder = Folder::new();
    folder.edit("data/fight.def", "slow.time", "over.hittime = 15\nslow.time");
    folder.add(
        "counter",
        "[Statedef -2]\n[State -2]\ntype = VarAdd\ntrigger1 = RoundState = 3 && !MatchOver\nvar(0) = 1",
    );
    let mut fight = crate::cpu::cpu_match(&statedef::Game::open(folder.path("")).unwrap(), "counter", [8, 0], 1);
    while !fight.is_over() {
        fight.step([statedef::Keys::empty(); 2]);
    }
    assert_eq!(fight.players()[0].var(0), 14);
}

#[test]
fn the_config_chooses_the_motif_the_stage_and_the_rules() {
    let folder = Folder::new();
    let config =
        "[Options]\nLife = 50\nTime = 1\nmotif = data\\Short\\system.def\n[Debug]\nStartStage = stages/ring.def";
    folder.write("data/mugen.cfg", config);
    folder.write("data/short/system.def", "[Files]\nfight = one.def");
    folder.write("data/short/one.def", folder.read("data/fight.def").replace("wins = 2", "wins = 1"));
    folder.write("data/plain/system.def", "[Files]\nfight = fight.def");
    let idle = folder.json("match boxer boxer --ai 0");
    assert_eq!((&idle["stage"], &idle["rounds"][0]["life"]), (&json!("Ring"), &json!([50, 50])));
    let rounds =
        |flags| folder.json(&format!("boxer boxer -p1.ai 8 -time 99{flags}"))["rounds"].as_array().unwrap().len();
    assert_eq!(["", " -r plain", " --fight data/fight.def", " -rounds 3"].map(rounds), [1, 2, 2, 3]);

    folder.refuses("boxer boxer -r absent", "absent: no such motif");
    folder.refuses("match boxer boxer --fight stages/ring.def", "not a fight.def");
    folder.edit("data/short/system.def", "one", "two");
    folder.refuses("match boxer boxer", "system.def:2:9: cannot find `two.def`");
}

#[test]
fn every_quick_versus_flag_reaches_the_match() {
    let folder = Folder::new();
    let ran = folder.run(
        "-p2 boxer -p1 boxer -s ring -p4 boxer -p3 boxer -p1.ai 8 -p2.ai 3 -P4.AI 5 -p2.color 7 -p1.life 60 -p2.power 500 \
         -rounds 1 -nosound -nomusic -nojoy --replay match.json",
    );
    assert!(ran.code == 0 && ran.err.contains("played unseen") && ran.out.contains("at Ring"), "{}", ran.err);
    let replay: serde_json::Value = serde_json::from_str(&folder.read("match.json")).unwrap();
    let each = |key| json!([0, 1, 2, 3].map(|slot| &replay["players"][slot][key]));
    assert_eq!(
        [each("side"), each("ai"), each("palette")],
        [json!([1, 2, 1, 2]), json!([8, 3, 8, 5]), json!([1, 7, 3, 4])]
    );
    assert_eq!([each("life"), each("power")], [json!([60, null, null, null]), json!([null, 500, null, null])]);
    assert_eq!(replay["rules"]["rounds_to_win"], 1);
}

#[test]
fn quick_versus_mistakes_are_named() {
    let folder = Folder::new();
    folder.refuses("boxer boxer -p1.color 13", "-p1.color takes a number from 1 to 12");
    folder.refuses("boxer boxer -p1.life", "-p1.life needs a value");
    folder.refuses("boxer boxer -speed 2", "-speed is not a flag");
    folder.refuses("trcae case.toml", "nor is it a command");
}

#[test]
fn a_zip_plays_as_its_folder_does() {
    let folder = Folder::new();
    let mut zip = zip::ZipWriter::new(std::fs::File::create(folder.path("chars/packed.zip")).unwrap());
    let mut add = |name: &str, text: String| {
        zip.start_file(format!("Boxer/{name}"), zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    };
    for name in ["boxer.def", "boxer.cmd", "boxer.cns", "boxer.air"] {
        add(&name.to_uppercase(), folder.read(&format!("chars/boxer/{name}")));
    }
    add("other.def", folder.read("chars/boxer/boxer.def").replace("\"Boxer\"", "\"Other\""));
    zip.finish().unwrap();

    let trace = |name: &str| {
        let players = format!("[p1]\ncharacter = '{name}'\ninputs = '-*90 R*35 x*5'\n[p2]\ncharacter = '{name}'");
        folder.write("case.toml", format!("ticks = 160\n{players}"));
        folder.ok("trace case.toml --game .")
    };
    assert!(trace("chars/packed.zip") == trace("chars/boxer") && trace("chars/boxer").contains("\t5000\t"));
    assert_eq!(
        folder.json("match packed packed.zip:other.def --replay zip.json")["players"],
        json!(["Boxer", "Other"])
    );
    folder.ok("replay zip.json");
    folder.refuses("match packed.zip:absent.def boxer", "holds no `absent.def`");
}

#[test]
fn scripts_for_mugen_get_a_log_its_difficulty_and_help() {
    let folder = Folder::new();
    folder.write("data/mugen.cfg", "[Options]\nDifficulty = 6");
    for start in ["-log log.txt boxer boxer", "boxer boxer -LOG log.txt"] {
        folder.ok(&format!("{start} -p1.ai 1 -p2.ai 2 -rounds 1 --replay match.json"));
    }
    let lines: Vec<serde_json::Value> =
        folder.read("log.txt").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(lines.len() == 2 && lines[1]["players"][0] == "Boxer" && lines[1]["winner"] != 0);
    let replay: serde_json::Value = serde_json::from_str(&folder.read("match.json")).unwrap();
    assert_eq!([0, 1].map(|slot| replay["players"][slot]["ai"].as_i64()), [Some(6), Some(2)]);
    assert!(["-?", "boxer boxer -?"].iter().all(|line| folder.ok(line).contains("-log FILE")));
}

#[test]
fn a_7z_plays_as_its_folder_does_and_what_cannot_be_read_says_why() {
    let (folder, archive) = (Folder::new(), include_bytes!("../fixtures/boxer.7z"));
    folder.write("chars/packed.7z", archive);
    let play = |name: &str| folder.ok(&format!("match {name} boxer --seed 1 --replay match.json"));
    assert!(["packed", "packed.7z:boxer.def", "chars/packed.7z"].iter().all(|name| play("boxer") == play(name)));
    folder.ok("replay match.json");
    folder.write("chars/cut.7z", &archive[..archive.len() / 2]);
    folder.write("chars/halved.zip", b"PK\x03\x04\x14\0\0\0");
    folder.write("chars/shared.rar", b"Rar!\x1a\x07\0");
    let text = folder.ok("tournament chars --games 1 --rounds 1");
    for (name, why) in [
        ("cut.7z", "the archive is cut short"),
        ("halved.zip", "the archive is cut short"),
        ("shared.rar", "a RAR archive cannot be read: it must be unpacked"),
    ] {
        assert!(text.contains(&format!("{name}: {why}")), "{text}");
        folder.refuses(&format!("match {name} boxer"), why);
    }
}

#[test]
fn stage_fit_gives_the_screen_the_shape_of_the_stage() {
    let height = |video: &str| {
        let folder = Folder::new();
        folder.write("data/mugen.cfg", format!("[Config]\nGameWidth = 1280\nGameHeight = 720\n[Video]\n{video}"));
        folder.ok("match boxer boxer --stage shrine --time 1 --rounds 1 --replay fight.json");
        serde_json::from_str::<serde_json::Value>(&folder.read("fight.json")).unwrap()["rules"]["screen_height"]
            .as_f64()
    };
    let settings = ["StageFit = 1", "StageFit = 0", "StageFit = 1\nRenderMode = System"];
    assert_eq!(settings.map(height), [240.0, 180.0, 180.0].map(Some));
}
