use std::io::Read;

use serde_json::Value;

use super::*;

#[test]
fn the_starters_punch_measures_as_it_is_written() {
    let workshop = Workshop::new();
    workshop.replace("hero/hero.cmd", "-1, Punch", "-1, =<b>, \"x\"");
    workshop.expect("framedata hero --csv", 0, &["\n200,4,3,9,16,30,0,", ",both,\"'=<b>, \"\"x\"\"\",x,1,"]);
    workshop.expect("framedata hero --html", 0, &["=&lt;b&gt;, &quot;x&quot;", "data:image/png"]);
}

/// Start-up, damage and advantage, as the rows of a recording show them.
fn recorded(recording: &Path, state: i64) -> [i64; 3] {
    let mut text = String::new();
    flate2::read::GzDecoder::new(fs::File::open(recording).unwrap()).read_to_string(&mut text).unwrap();
    let rows: Vec<Vec<_>> = text.lines().map(|line| line.split('\t').collect()).collect();
    let column = |id: &str, name: &str| -> Vec<i64> {
        let index = rows[0].iter().position(|own| *own == name).unwrap();
        rows.iter().filter(|row| row[1] == id).map(|row| row[index].parse().unwrap()).collect()
    };
    let start = column("56", "state").iter().position(|&own| own == state).unwrap();
    let contacts = column("56", "movehit").into_iter().zip(column("56", "moveguarded"));
    let contact = contacts.into_iter().position(|contact| contact != (0, 0)).unwrap();
    let free =
        ["56", "57"].map(|id| column(id, "ctrl")[contact + 1..].iter().position(|&ctrl| ctrl == 1).unwrap() as i64);
    [(contact - start) as i64, 1000 - column("57", "life").last().unwrap(), free[1] - free[0]]
}

#[test]
#[ignore = "needs the corpus"]
fn kung_fu_mans_normal_moves_agree_with_the_recordings() {
    let corpus = corpus();
    let moves: Vec<Value> = serde_json::from_str(&statedef(&corpus, "framedata elecbyte/chars/kfm --json").1).unwrap();
    for (name, state) in [
        ("light-punch", 200),
        ("strong-punch", 210),
        ("strong-punch-against-guard", 210),
        ("light-kick", 230),
        ("strong-kick", 240),
        ("crouching-light-punch", 400),
        ("crouching-strong-punch", 410),
        ("crouching-light-kick", 430),
        ("sweep", 440),
        ("sweep-against-guard", 440),
    ] {
        let measured = moves.iter().find(|own| own["state"] == state).unwrap();
        let keys = if name.ends_with("guard") {
            ["startup", "guard_damage", "on_guard"]
        } else {
            ["startup", "damage", "on_hit"]
        };
        let recording = corpus.join(format!("../conformance/cases/kfm-moves/{name}.tsv.gz"));
        assert_eq!(keys.map(|key| measured[key].as_i64().unwrap()), recorded(&recording, state), "{name}");
    }
}

#[test]
fn moves_are_reached_by_their_commands() {
    let phrases = [
        "command: ~F, D, DF, x  |  invincible: 1-8 (all)",
        "hits: 3  |  power: 1000",
        "command: x  |  cancels: 6-17 (into 210, 1000, 1010, 1100, 3000)",
        "Parry\n       command: c  |  note: measured against an attack",
    ];
    let (_, output) = statedef(ROOT, "framedata tests/authoring/edits/ren");
    assert!(phrases.iter().all(|phrase| output.contains(phrase)), "{output}");
}
