use super::*;

fn codes(workshop: &Workshop) -> Vec<String> {
    let problems: Vec<serde_json::Value> = serde_json::from_str(&statedef(&workshop.0, "check --json hero").1).unwrap();
    problems.iter().map(|problem| problem["code"].as_str().unwrap().into()).collect()
}

/// Each text has one problem, and the reference lists its code.
#[track_caller]
fn assert_finds(file: &str, before: &str, cases: &[(&str, &str)]) {
    let workshop = Workshop::new();
    let clean = workshop.read(file);
    let reference = fs::read_to_string(Path::new(ROOT).join("docs/reference.md")).unwrap();
    for (code, text) in cases {
        workshop.write(file, &clean);
        workshop.append(file, &format!("{before}{text}"));
        assert_eq!(codes(&workshop), [*code], "{text}");
        assert!(reference.contains(&format!("| `{code}` |")), "{code}");
    }
}

#[test]
fn mistakes_in_controllers() {
    let cases = [
        ("unknown-controller", "type = VelSett"),
        ("unknown-trigger", "type = Null\ntrigger1 = Lief"),
        ("unknown-command", "type = Null\ntrigger1 = Command = \"Punch\""),
        ("unknown-parameter", "type = VelSet\ntriggerll = 1"),
        ("unknown-keyword", "type = AssertSpecial\nflag = nothing"),
        ("duplicate-parameter", "type = VelSet\nx = 1\nx = 2"),
        ("trigger-gap", "type = Null\ntrigger3 = 1"),
        ("stray-line", "type = Turn\nignorehitpause"),
        ("stray-line", "type = Turn\n[State 1, x = 2] turn"),
        ("missing-parameter", "type = CtrlSet"),
        ("missing-state", "type = Helper\nstateno = 77"),
        ("missing-action", "type = Explod\nanim = 77"),
        ("missing-sound", "type = PlaySnd\nvalue = 7, 7"),
        ("variable-range", "type = VarSet\nvar(60) = 1"),
        ("variable-range", "type = VelSet\nx = FVar(40)"),
        ("no-attack-box", "type = Projectile\nattr = S, SP\nprojanim = 0"),
        ("hitdef-without-attack", "type = HitDef\nattr = S, NA"),
        ("state-loop", "type = ChangeState\nvalue = 300"),
        ("misread-value", "type = Projectile\nanimtype = High"),
        ("misread-value", "type = Turn\nignorehitpause = Var(1)"),
        ("misread-value", "type = LifeAdd\nvalue = 99999999999"),
        ("real-for-integer", "type = LifeAdd\nvalue = 1.5"),
        ("stops-when-run", "type = LifeAdd\nvalue = Vel X % 2"),
        ("syntax", "type = Null\ntrigger1 = Time = [1, 2] && Alive"),
        ("controller-outside-state", "type = Null\n[State300]\n[State 300]"),
        ("duplicate-state", "type = Null\n[Statedef 200]"),
        ("empty-state", "type = Null\n[Statedef 301]"),
    ];
    assert_finds("hero/hero.cns", "[Statedef 300]\n[State 300]\ntrigger1 = Time = 0\n", &cases);
}

#[test]
fn mistakes_in_animations() {
    let cases = [
        ("missing-sprite", "7,7, 0,0, 1"),
        ("short-element", "0,0, 0,0"),
        ("box-count", "Clsn1: 2\nClsn1[0] = 0,0, 1,1\n0,0, 0,0, 1"),
        ("misread-animation", "Clsn2: 1\nClsn1[0] = 0,0, 1,1\n0,0, 0,0, 1"),
        ("misread-animation", "0,0, 0,0, 1, A1"),
        ("misread-animation", "0,0, 0,0, -1\n0,0, 0,0, 1"),
        ("misread-animation", "Loopstart"),
        ("stray-line", "Turning"),
        ("duplicate-action", "[Begin Action 0]\n0,0, 0,0, 1"),
    ];
    assert_finds("hero/hero.air", "[Begin Action 300]\n0,0, 0,0, 1\n", &cases);
}

#[test]
fn mistakes_in_commands() {
    let cases = [("misread-command", "BD, x"), ("unknown-command-symbol", "Q"), ("unknown-parameter", "x\ntiem = 3")];
    assert_finds("hero/hero.cmd", "[Command]\nname = \"odd\"\ncommand = ", &cases);
}

#[test]
fn mistakes_in_the_whole() {
    let workshop = Workshop::new();
    workshop.replace("hero/hero.air", "Action 5300", "Action 5301");
    workshop.replace("hero/hero.def", "= 1.1", "= 1.0");
    workshop.replace("hero/hero.cns", "AnimTime = 0", "CameraZoom");
    assert_eq!(codes(&workshop), ["newer-trigger", "missing-required-action"]);
    workshop.replace("hero/hero.cns", "CameraZoom", "AnimTime = 0 !");
    workshop.expect("check hero", 0, &["warning[misread-value]"]);
    workshop.replace("hero/hero.cns", "AnimTime = 0 !", "AnimTime = 0 0");
    workshop.expect("check hero", 1, &["error[syntax]"]);
    workshop.replace("hero/hero.def", "hero.air", "gone.air");
    assert_eq!(codes(&workshop), ["unusable-file"]);
    workshop.write("stage.def", "[Camera]\n[BGdef]\nspr = hero/hero.sff\n[BG 1]\nspriteno = 7, 7");
    workshop.expect("check stage.def", 0, &["missing-sprite", "stage.def:5"]);
}

#[test]
fn a_report_suggests_folds_and_allows() {
    let workshop = Workshop::new();
    workshop.append("hero/hero.cns", &"[State 210]\ntype = VelSet\ntrigger1 = 1\ntriggerll = \u{1b}[2J\n".repeat(30));
    let report = workshop.expect("check hero", 0, &["did you mean `triggerall`?", "29 other places", "30 warnings"]);
    assert!(report.lines().count() < 12 && !report.contains('\u{1b}'), "{report}");
    workshop.expect("check --strict hero", 1, &[]);
    workshop.expect("check --strict --allow unknown-parameter hero", 0, &[]);
    workshop.replace("hero/hero.cns", "[2J", "1 ; allow: unknown-parameter");
    workshop.expect("check hero", 0, &["29 warnings"]);
    workshop.append("hero/hero.def", "; allow: stray-line, unknown-parameter");
    workshop.expect("check --strict hero", 0, &[]);
    workshop.expect("check nothing", 2, &["no such"]);
}

#[test]
fn json_has_ranges_and_fixes() {
    let workshop = Workshop::new();
    workshop.append("hero/hero.cns", "[State 210]\ntype = Turn\ntrigger1 = Tiem && Aliev\ntype = Null");
    let problems: Vec<serde_json::Value> = serde_json::from_str(&statedef(&workshop.0, "check --json hero").1).unwrap();
    let line = |problem: &serde_json::Value| {
        let fix = ["column", "end_column", "replacement", "safe"].map(|key| problem["fix"][key].to_string());
        format!("{} {}: {}", problem["column"], problem["end_column"], fix.join(" "))
    };
    let expected = [r#"12 16: 12 16 "Time" false"#, r#"20 25: 20 25 "Alive" false"#, r#"1 5: 1 12 "" true"#];
    assert_eq!(problems.iter().map(line).collect::<Vec<_>>(), expected);
}

#[test]
#[ignore = "needs the corpus"]
fn what_mugen_ships_has_no_errors() {
    let corpus = corpus();
    let (code, output) = statedef(corpus, "check elecbyte/chars/kfm elecbyte/stages/stage0.def");
    assert_eq!(code, 0, "{output}");
}

#[test]
fn fixes_keep_the_encoding_the_line_ends_and_every_other_byte() {
    let workshop = Workshop::new();
    let clean = String::from_utf8(workshop.read("hero/hero.cns")).unwrap();
    let with = |lines: &str| format!("{clean}; 波動拳です\n[State 210]\ntype = PalFX\n{lines}").replace('\n', "\r\n");
    let untidy = with("trigger1 = Time = 1, ; 表\ntime = 5.0\n  time = 9\ncolor =  ; none\n");
    let tidy = with("trigger1 = Time = 1 ; 表\ntime = 5\n  ; none\n");
    let shift_jis = |text: &str| encoding_rs::SHIFT_JIS.encode(text).0.into_owned();
    let wide = |text: &str| "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    for encode in [&shift_jis as &dyn Fn(&str) -> Vec<u8>, &wide] {
        workshop.write("hero/hero.cns", encode(&untidy));
        workshop.expect("check hero --fix --strict", 0, &["mended 4 problems"]);
        assert_eq!(workshop.read("hero/hero.cns"), encode(&tidy));
    }
}

#[test]
fn what_matters_comes_first_and_the_harmless_is_folded_away() {
    let workshop = Workshop::new();
    workshop.append("hero/hero.cns", "[State \t210]\ntype = Turn\ntype = Turn\ntrigger1 = Time = 1\nshine = 1\n[State 210]\ntype = Turn\ntrigger1 = AnimElem = 9");
    assert_eq!(codes(&workshop), ["never-runs", "unknown-parameter", "duplicate-parameter"]);
    assert!(
        !workshop.expect("check hero", 0, &["1 warning that can make no difference"]).contains("duplicate-parameter")
    );
    workshop.expect("check hero --all", 0, &["duplicate-parameter"]);
}
