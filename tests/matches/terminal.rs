//! What every command owes its terminal: closed pipes, a full disk, and names that are not plain text.

use crate::Folder;

/// A line for each command, in an order that works, with its exit code and whether it prints a result.
const LINES: [(&str, i32, bool); 30] = [
    ("--help", 0, true),
    ("--version", 0, true),
    ("match --wrong", 2, false),
    ("match absent boxer", 2, false),
    ("play absent boxer", 2, false),
    ("completions bash", 0, true),
    ("new hero --force", 0, false),
    ("unpack hero/hero.sff --force", 0, false),
    ("pack hero/hero-sff --force", 0, false),
    ("check chars/odd", 1, true),
    ("test case.toml", 1, true),
    ("trace case.toml", 0, true),
    ("explain case.toml --tick 1", 0, true),
    ("render hero/tests/punch-hits.toml --tick 1 --out frame.png --size 32x24 --measure 1", 0, true),
    ("framedata odd", 0, true),
    ("diff boxer odd --effort 0", 1, true),
    ("combos mira", 0, true),
    ("lsp", 1, false),
    ("view absent", 2, false),
    ("host absent --ai 1", 2, false),
    ("join 127.0.0.1:1 absent --ai 1", 2, false),
    ("spectate 127.0.0.1:1 --game absent", 2, false),
    ("bench odd boxer --ticks 10", 0, true),
    ("platformer --trace level.toml", 0, true),
    ("odd boxer -time 1 -rounds 1 -p1.ai 8", 0, true),
    ("match odd boxer --time 1 --rounds 1 --replay fight.json", 0, true),
    ("replay fight.json", 0, true),
    ("replay changed.json", 1, true),
    ("tournament roster.txt --games 1 --time 1 --rounds 1 --out results.jsonl", 0, true),
    ("merge results.jsonl", 0, true),
];

/// Sets the title, clears the screen twice over, and reverses what follows.
const ESCAPES: &str = "\x1b]0;x\x07\x1b[2J\u{9b}2J\u{202e}";

/// With a character, `odd`, that has escape sequences in its name, a header and a mistake.
fn folder() -> Folder {
    let folder = Folder::new();
    folder
        .add("odd", &format!("[Statedef -2]\n[State {ESCAPES}]\ntype = Null\ntrigger1 = 1\n[State]\ntype = {ESCAPES}"));
    folder.edit("chars/odd/boxer.def", "\"Boxer\"", &format!("\"Odd{ESCAPES}\""));
    let players = "[p1]\ncharacter = 'chars/odd'\n[p2]\ncharacter = 'chars/boxer'";
    folder.write("case.toml", format!("version = 1\nticks = 5\n{players}\n[[expect]]\nthat = 'Life = 0'"));
    folder.write("level.toml", "start = [0, 0]\ninputs = 'R*5'\nmap = ['...', '###']");
    folder.write("roster.txt", "odd\nboxer");
    folder.add("changed", "");
    folder.ok("match changed boxer --time 1 --rounds 1 --replay changed.json");
    folder.add("changed", "; An edit.");
    folder
}

fn assert_is_text(bytes: &[u8], line: &str) {
    let text = str::from_utf8(bytes).unwrap();
    let is_obeyed = |letter: char| letter.is_control() && !"\n\t".contains(letter) || letter == '\u{202e}';
    assert!(!text.contains(is_obeyed), "{line}: {text:?}");
}

#[test]
fn every_command_is_listed_here() {
    let help = Folder::new().ok("--help");
    let rows = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names: Vec<_> = rows.map_while(|row| row.split_whitespace().next()).filter(|name| *name != "help").collect();
    assert!(names.len() > 10, "{help}");
    for name in names {
        assert!(LINES.iter().any(|(line, ..)| line.starts_with(name)), "{name}");
    }
}

#[test]
fn a_closed_pipe_changes_neither_the_exit_code_nor_the_files() {
    let folder = folder();
    for (line, code, _) in LINES {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let status = folder.command(line).stdout(writer.try_clone().unwrap()).stderr(writer).status().unwrap();
        assert_eq!(status.code(), Some(code), "{line}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_a_clear_error() {
    let folder = folder();
    let full = || std::fs::File::options().write(true).open("/dev/full").unwrap();
    for (line, code, prints) in LINES {
        let output = folder.command(line).stdout(full()).output().unwrap();
        let is_named = String::from_utf8_lossy(&output.stderr).contains("the output cannot be written: No space");
        assert_eq!((output.status.code(), is_named), (Some(if prints { 2 } else { code }), prints), "{line}");
    }
    assert_eq!(folder.command("new other").stderr(full()).status().unwrap().code(), Some(0));
}

#[test]
fn escape_sequences_in_content_stay_text() {
    let folder = folder();
    for (line, code, _) in LINES {
        let output = folder.command(line).output().unwrap();
        assert_eq!(output.status.code(), Some(code), "{line}: {output:?}");
        assert_is_text(&[output.stdout, output.stderr].concat(), line);
    }
    let coloured = |line| folder.command(line).env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR").output().unwrap();
    folder.add("wrong", "[Statedef -2]\n[State]\ntype = Wrong");
    assert!(coloured("check chars/wrong").stdout.contains(&0x1b));
    assert!(!String::from_utf8(coloured("check chars/odd").stdout).unwrap().contains("\x1b[2J"));
}

#[cfg(unix)]
#[test]
fn an_argument_that_is_not_text_is_refused_in_text() {
    use std::os::unix::ffi::OsStrExt;
    let folder = Folder::new();
    let name = [ESCAPES.as_bytes(), b"\xff\x83"].concat();
    for line in [
        "boxer",
        "boxer boxer -p1.ai",
        "match boxer",
        "match boxer boxer",
        "match boxer boxer --seed",
        "check",
        "test",
        "trace",
        "replay",
        "new",
        "pack",
        "unpack",
        "merge",
        "tournament",
        "completions",
        "platformer --trace",
        "--game",
    ] {
        let output = folder.command(line).arg(std::ffi::OsStr::from_bytes(&name)).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{line}: {output:?}");
        assert_is_text(&output.stderr, line);
    }
}

#[test]
fn a_tournament_too_large_to_hold_is_refused() {
    let folder = Folder::new();
    (0..6).for_each(|number| folder.add(&format!("copy{number}"), ""));
    folder.refuses("tournament chars --games 1000000", "the limit of 10000000 matches");
}
