use super::*;

const PLAYERS: &str = "skip_intro = true\nticks = 20\np2 = { character = 'hero', x = 25 }\n\
                       p1 = { character = 'hero', x = -25, actions = [{ command = 'punch' }] }\n";

#[test]
fn hit_order_and_every_version_of_the_format() {
    let (code, output) = statedef(ROOT, "test tests/scenarios");
    assert_eq!(code, 0, "{output}");
}

#[test]
fn a_failure_shows_values_and_events() {
    let workshop = Workshop::new();
    for (expectation, phrase) in [
        ("tick = 6\nactor = 'p2'\nthat = 'StateNo = 5000 && Life = 977'", "on tick 6, StateNo is 5000, Life is 970"),
        ("always = 'MoveHit = 0'", "always in ticks 0-19"),
        ("never = 'MoveType = A'", "on tick 0, MoveType = A is true"),
        ("to = 3\neventually = 'MoveHit'", "at some time in ticks 0-3"),
        ("hits = []", "+ 4: p1 hits p2 for 30"),
        ("hits = ['5: p1 hits p2']", "- 5: p1 hits p2"),
    ] {
        workshop.write("case.toml", format!("{PLAYERS}[[expect]]\n{expectation}"));
        workshop.expect("test case.toml --junit out.xml", 1, &["case.toml:5", phrase, "tick 4: p1 hits p2 for 30"]);
    }
    workshop.write("case.toml", format!("{PLAYERS}[[expect]]\nthat = 'Life < 0 && 1'"));
    workshop.expect("test case.toml --junit out.xml", 1, &[]);
    let xml = String::from_utf8(workshop.read("out.xml")).unwrap();
    assert!(xml.contains("failures=\"1\"") && xml.contains("Life &lt; 0 &amp;&amp; 1"), "{xml}");
}

#[test]
fn a_scenario_that_cannot_fail_is_an_error() {
    let workshop = Workshop::new();
    for (text, phrase) in [
        (PLAYERS.into(), "expects nothing"),
        (format!("{PLAYERS}tiks = 3"), "case.toml:5:1: unknown key `tiks`"),
        (PLAYERS.replace("x = 25", "lief = 25"), "unknown key `p2.lief`"),
        (PLAYERS.replace("punch", "pinch"), "no command named `pinch`"),
        (format!("version = 3\n{PLAYERS}"), "version 3 is not known"),
        (format!("{PLAYERS}[[expect]]\ntick = 3"), "exactly one of"),
        (format!("{PLAYERS}[[expect]]\nthta = '1'"), "unknown field `thta`"),
        (format!("{PLAYERS}[[expect]]\nfrom = 20\nnever = '1'"), "not ticks of the scenario"),
        (format!("{PLAYERS}[[expect]]\nthat = 'Lief'"), "`Lief` is not a trigger"),
        (format!("{PLAYERS}[[expect]]\nthat = 'Random'"), "would change the match"),
        (format!("{PLAYERS}[[expect]]\nactor = 'p3'\nthat = '1'"), "there is no p3"),
    ] {
        workshop.write("case.toml", text);
        workshop.expect("test case.toml", 2, &[phrase]);
    }
}

#[test]
fn a_snapshot_notices_an_edit() {
    let workshop = Workshop::new();
    workshop.write("case.toml", PLAYERS);
    workshop.expect("test case.toml --bless", 0, &[]);
    workshop.expect("test case.toml", 0, &[]);
    workshop.replace("hero/hero.cns", "damage = 30", "damage = 31");
    workshop.expect("test case.toml", 1, &["- 4: p1 hits p2 for 30", "+ 4: p1 hits p2 for 31"]);
}

#[test]
fn explain_names_the_check_and_its_line() {
    let workshop = Workshop::new();
    workshop.write("case.toml", PLAYERS.replace("x = 25", "x = 50"));
    workshop.expect("explain case.toml", 0, &["p1 misses p2 (no overlap)", "apart by 12 sideways"]);
    workshop.write("case.toml", PLAYERS);
    workshop.expect("explain case.toml --tick 4", 0, &["p1 runs", "[State 200, Hit] HitDef", "resolve hits"]);
    workshop.expect("explain case.toml --state 210 --actor p1", 0, &["is false: triggerall = Command = \"kick\""]);
    workshop.expect("explain case.toml --controller end --tick 2", 0, &["AnimTime is -14"]);
    workshop.replace("hero/hero.cns", "hitflag = MAF", "hitflag = LA");
    workshop.expect("explain case.toml", 0, &["ticks 4-6: p1 is refused by p2 (hitflag)", "lacks H", "hitflag = LA"]);
    let json: serde_json::Value = serde_json::from_str(&workshop.expect("explain case.toml --json", 0, &[])).unwrap();
    assert_eq!(json["attacks"][0]["check"], "hitflag");
}

#[test]
fn a_scenario_blessed_whole_notices_what_its_hits_do_not() {
    let workshop = Workshop::new();
    workshop.write("case.toml", PLAYERS.replace("20", "40"));
    workshop.expect("test case.toml --bless --whole", 0, &[]);
    let phrases = ["state 210 was never entered", "[State -1, Kick] ChangeState never fired"];
    workshop.expect("test case.toml --coverage --lcov lines.info", 0, &phrases);
    assert!(String::from_utf8(workshop.read("lines.info")).unwrap().contains("FNDA:0,state_210"));
    workshop.replace("hero/hero.cns", "ground.hittime = 12", "ground.hittime = 40");
    workshop.expect("test case.toml", 1, &["the timeline has changed", "on tick 25, p1 had targets 0, now 1"]);
    workshop.replace("hero/hero.cns", "ground.hittime = 40", "ground.hittime = 12\ntrigger2 = Lief");
    workshop.expect("test case.toml", 1, &["`Lief` is not a trigger"]);
}

#[test]
fn what_waits_for_ever_fails() {
    let workshop = Workshop::new();
    workshop.write("case.toml", format!("{PLAYERS}[[expect]]\nwhen = 'MoveGuarded'\nthat = '1'"));
    workshop.expect("test case.toml", 1, &["case.toml:5"]);
    workshop.write("case.toml", PLAYERS.replace("command", "when = 'Life = 1', command") + "[[expect]]\nthat = '1'");
    workshop.expect("test case.toml", 1, &["case.toml:4"]);
}

#[test]
fn explain_tells_of_commands_dropped_combos_and_warnings() {
    let workshop = Workshop::new();
    let ball = "[Command]\nname = \"ball\"\ncommand = ~D, DF, F, x\n[Statedef -1]\n";
    workshop.replace("hero/hero.cmd", "[Statedef -1]\n", ball);
    workshop.append(
        "hero/hero.cmd",
        "[State -1, Ball]\ntype = ChangeState\ntrigger1 = Command = \"ball\"\nvalue = 210 + Target, Life",
    );
    let case = |p1: &str| {
        workshop.write("case.toml", format!("skip_intro = true\nticks = 60\np2 = {{ character = 'hero', x = 25 }}\np1 = {{ character = 'hero', x = -5, {p1} }}"))
    };
    case("inputs = 'D*2 D+R*2 R R+x*3'");
    workshop.expect(
        "explain case.toml --controller ball --actor p1",
        0,
        &["an earlier controller changed the state first", "[State -1, Punch]"],
    );
    case("inputs = 'D*2 D+R*2 R*20 R+x*3'");
    workshop.expect("explain case.toml --command ball", 0, &["the last step was 8 ticks late"]);
    case("actions = [{ command = 'punch' }, { when = 'Ctrl && PrevStateNo = 200', command = 'punch' }]");
    workshop.expect("explain case.toml", 0, &["no combo: p2 had recovered from the last hit"]);
    case("actions = [{ command = 'ball' }]");
    workshop.expect("explain case.toml", 0, &["there is no such target", "[State -1, Ball]"]);
    workshop.expect("match hero hero --seed 1 --time 5 --rounds 1 --replay match.json", 0, &[]);
    workshop.expect("explain match.json --tick 3", 0, &["p1 runs"]);
}
