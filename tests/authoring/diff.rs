use std::process::Command;

use serde_json::Value;

use super::*;

fn under_git() -> Workshop {
    let workshop = Workshop::new();
    for line in ["init -q", "add .", "-c user.name=a -c user.email=a@example.org commit -qm first"] {
        assert!(Command::new("git").current_dir(&workshop.0).args(line.split(' ')).status().unwrap().success());
    }
    workshop
}

#[test]
fn an_edit_is_told_in_frame_data_with_its_line_and_a_scenario() {
    let workshop = under_git();
    workshop.expect("diff HEAD hero", 0, &["their text is the same"]);
    workshop.replace("hero/hero.cmd", "-1, Punch", "-1, <b>Jab");
    workshop.replace("hero/hero.cns", "damage = 30", "damage = 15 * 2");
    workshop.append("hero/hero.cns", "[Statedef 900]\n[State 900]\ntype = Turn\ntrigger1 = 1");
    workshop.expect(
        "diff HEAD hero --effort 1",
        0,
        &["never ran:\n    hero/hero.cns:", "type = Turn  (added)", "No difference in"],
    );

    workshop.replace("hero/hero.cns", "ground.hittime = 12", "ground.hittime = 40");
    let phrases =
        ["Punch: on hit: +1, now +29", "ground.hittime = 40  (was: ground.hittime = 12)", "p1 presses -*6 x*3"];
    workshop.expect("diff HEAD hero --effort 1 --out found --junit diff.xml", 1, &phrases);
    assert!(String::from_utf8(workshop.read("diff.xml")).unwrap().contains("<failure message=\"Punch: on hit"));
    let report: Value = serde_json::from_str(&workshop.expect("diff HEAD hero --effort 1 --json", 1, &[])).unwrap();
    let shown = report["differences"][0]["first_difference"].as_str().unwrap();
    workshop.expect("test found", 1, &[shown]);
    workshop.replace("hero/hero.cns", "ground.hittime = 40", "ground.hittime = 12");
    workshop.expect("test found", 0, &["1 passed"]);
}

#[test]
fn what_mugen_would_refuse_fails_and_text_stays_text() {
    let workshop = under_git();
    workshop.replace("hero/hero.cns", "damage = 30", "<b> = 1\ndamage = 30.0");
    let page = workshop.expect("diff HEAD hero --effort 1 --html", 1, &["would now refuse", "&lt;b&gt; = 1"]);
    assert!(!page.contains("<b> = 1"));
    workshop.expect("diff nowhere hero", 2, &["nowhere: no such character, and not a git revision"]);
}

#[test]
fn a_planted_infinite_is_found_and_its_scenario_passes() {
    let workshop = Workshop::new();
    let infinites = || {
        let combos: Vec<Value> =
            serde_json::from_str(&workshop.expect("combos hero --json --out found --force", 0, &[])).unwrap();
        combos.into_iter().filter(|combo| combo["infinite"] == true).collect::<Vec<_>>()
    };
    workshop.replace("hero/hero.cns", "ground.hittime = 12", "ground.hittime = 22");
    assert_eq!(infinites().len(), 0, "the victim is pushed out of reach");
    workshop.replace("hero/hero.cns", "ground.hittime = 22", "ground.hittime = 40");
    let found = infinites();
    assert!(found.iter().any(|combo| combo["moves"][0] == "Punch" && combo["hits"].as_i64() > Some(20)), "{found:?}");
    workshop.expect("test found", 0, &[" 0 failed"]);
}

#[test]
fn the_bundled_fighters_have_no_infinite() {
    for name in ["mira", "bram"] {
        let (code, output) = statedef(ROOT, &format!("combos {name}"));
        assert!(code == 0 && output.contains("damage in") && !output.contains("INFINITE"), "{output}");
    }
}
