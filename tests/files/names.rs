//! Names of characters, commands and files, in any language and encoding.

use std::fs;

use encoding_rs::{EUC_KR, GBK, SHIFT_JIS, WINDOWS_1252};

use crate::Folder;

#[test]
fn files_are_found_whatever_a_file_seems_to_be_in() {
    // In Shift-JIS the second byte of `表` and of `ソ` is a backslash, and in GBK that of `淺`.
    for (page, name) in
        [(SHIFT_JIS, "表ソル"), (GBK, "春丽"), (GBK, "李淺"), (EUC_KR, "김갑환"), (WINDOWS_1252, "José")]
    {
        let folder = Folder::new();
        let clean = folder.play("hero");
        folder.write(format!("hero/{name} 2/{name}.cns"), folder.read("hero/hero.cns"));
        fs::remove_file(folder.path("hero/hero.cns")).unwrap();
        let definition = folder.read("hero/hero.def").replace("hero.cns", &format!("{name} 2\\{name}.CNS"));
        folder.write("hero/hero.def", page.encode(&definition).0);
        assert_eq!(folder.play("hero"), clean);
    }
}

#[test]
fn comments_tell_the_encoding_of_a_name() {
    let folder = Folder::new();
    let clean = folder.read("hero/hero.def");
    for (page, name, comment) in [
        (SHIFT_JIS, "表ソル", "キャラクターの名前"),
        (GBK, "隆", "人物的名字"),
        (EUC_KR, "김갑환", "캐릭터의 이름"),
        (WINDOWS_1252, "José", "o herói"),
    ] {
        folder.write("hero/hero.def", page.encode(&clean.replace("\"hero\"", &format!("\"{name}\" ; {comment}"))).0);
        assert!(folder.play("hero").contains(&format!(r#"["{name}","{name}"]"#)), "{name}");
    }
}

#[test]
fn a_command_is_found_from_a_file_in_another_encoding() {
    let folder = Folder::new();
    folder.append(
        "hero/hero.cns",
        "[Statedef -2]\n[State -2]\ntype = VarSet\ntrigger1 = Command = \"波動拳\"\nvar(7) = 1",
    );
    let commands = "[Command]\nname = \"波動拳\"\ncommand = s\n".to_owned() + &folder.read("hero/hero.cmd");
    folder.write("hero/hero.cmd", SHIFT_JIS.encode(&commands).0);
    folder.edit("case.toml", "x = 40", "x = 40\nactions = [{ tick = 50, command = '波動拳' }]");
    folder.append("case.toml", "[[expect]]\nthat = 'Var(7) = 1'");
    folder.ok("test case.toml");
}

#[test]
fn a_path_in_a_scenario_or_a_list_may_be_written_as_on_windows() {
    let folder = Folder::new();
    let clean = folder.ok("trace case.toml");
    fs::create_dir(folder.path("My Games")).unwrap();
    // Decomposed, as macOS stores it.
    fs::rename(folder.path("hero"), folder.path("My Games/He\u{301}ro")).unwrap();
    folder.edit("case.toml", "\"hero/hero.def\"", r"'my games\héro\HERO.def'");
    assert!(folder.ok("trace case.toml") == clean);
    folder.write("lists/list.txt", "\"..\\my games\\héro\"\nmira");
    assert!(!folder.ok("tournament lists/list.txt --games 1 --rounds 1 --time 1").contains("Forfeits"));
    folder.edit("case.toml", "'", "\"");
    folder.refuses("trace case.toml", "single quotes");
}

/// As `unzip` leaves them. Other systems' file names are always Unicode.
#[cfg(target_os = "linux")]
#[test]
fn names_on_disk_may_be_in_a_code_page() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    let folder = Folder::new();
    let (clean, on_disk) = (folder.play("hero"), |name| folder.path(OsStr::from_bytes(&SHIFT_JIS.encode(name).0)));
    folder.edit("hero/hero.def", "hero.air", "表示.air");
    fs::rename(folder.path("hero/hero.air"), on_disk("hero/表示.air")).unwrap();
    fs::create_dir(folder.path("chars")).unwrap();
    fs::rename(folder.path("hero"), on_disk("chars/ソル")).unwrap();
    assert_eq!(folder.play("ソル"), clean);
    folder.ok("match ソル mira --rounds 1 --time 1 --replay replay.json");
    folder.ok("replay replay.json --verify");
    folder.ok("new chars/other");
    assert!(folder.ok("tournament chars --games 1 --rounds 1 --time 1").contains("ソル"));
}

#[test]
fn a_name_stays_text_in_every_report() {
    const NAME: &str = "=<b>&\u{1b}[2J\u{202e}\u{ffff}";
    let folder = Folder::new();
    folder.edit("hero/hero.def", "\"hero\"", &format!("\"{NAME}\""));
    folder.edit("hero/hero.cmd", "[State -1, ", &format!("[State -1, {NAME}"));
    folder.edit("case.toml", "p1 hits p2", "<b>&\\u001b[2J\\u202e\\uffff");
    folder.expect("test case.toml --junit junit.xml", 1, "<b>");
    let (html, xml, csv) =
        (folder.ok("framedata hero --html"), folder.read("junit.xml"), folder.ok("framedata hero --csv"));
    for markup in [&html, &xml] {
        assert!(markup.contains("&lt;b&gt;&amp;") && !markup.contains("<b>") && !markup.contains('\u{ffff}'));
    }
    assert!(csv.contains(",'=<b>") && !csv.contains(",="), "{csv}");
    for report in [html, xml, csv, folder.play("hero"), folder.ok("explain case.toml --state 200")] {
        assert!(!report.contains(['\u{1b}', '\u{202e}']));
    }
}
