//! However an editor saved a file, it means the same.

use encoding_rs::{EUC_KR, Encoding, GBK, SHIFT_JIS};

use crate::Folder;

type Form = (&'static str, fn(&str) -> Vec<u8>);

fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.replace('\n', "\r\n").encode_utf16().flat_map(order).collect()
}

fn code_page(page: &'static Encoding, text: &str) -> Vec<u8> {
    let (bytes, _, is_lossy) = page.encode(text);
    assert!(!is_lossy);
    bytes.into()
}

fn outside_quotes(text: &str, change: impl Fn(&str) -> String) -> String {
    let line = |line: &str| {
        let pieces = line.split('"').enumerate();
        let pieces: Vec<_> =
            pieces.map(|(index, piece)| if index % 2 == 0 { change(piece) } else { piece.into() }).collect();
        pieces.join("\"") + "\n"
    };
    text.lines().map(line).collect()
}

fn spaced(text: &str, space: &str) -> String {
    let text = outside_quotes(text, |piece| piece.replace(' ', space));
    text.lines().map(|line| format!("{space}{line}{space}\n")).collect()
}

fn mixed_line_ends(text: &str) -> Vec<u8> {
    text.lines().zip(["\r", "\r\n", "\n"].iter().cycle()).flat_map(|(line, end)| [line, end]).collect::<String>().into()
}

const ENCODINGS: &[Form] = &[
    ("CRLF", |text| text.replace('\n', "\r\n").into()),
    ("CR", |text| text.replace('\n', "\r").into()),
    ("mixed line ends", mixed_line_ends),
    ("no final newline", |text| text.trim_end().into()),
    ("BOM", |text| format!("\u{feff}{text}").into()),
    ("UTF-16LE", |text| utf16(&format!("\u{feff}{text}"), u16::to_le_bytes)),
    ("UTF-16BE", |text| utf16(&format!("\u{feff}{text}"), u16::to_be_bytes)),
    ("UTF-16LE with no BOM", |text| utf16(text, u16::to_le_bytes)),
    ("UTF-16BE with no BOM", |text| utf16(text, u16::to_be_bytes)),
];

const TYPING: &[Form] = &[
    ("tabs", |text| spaced(text, "\t").into()),
    ("full-width spaces", |text| spaced(text, "\u{3000}").into()),
    ("Shift-JIS", |text| code_page(SHIFT_JIS, &spaced(text, "\u{3000}"))),
    ("GBK", |text| code_page(GBK, &spaced(text, "\u{3000}"))),
    ("CP949", |text| code_page(EUC_KR, &spaced(text, "\u{3000}"))),
    ("upper case", |text| recased(text, str::to_uppercase)),
    ("lower case", |text| recased(text, str::to_lowercase)),
];

/// In a command `B` is back and `b` a button.
fn recased(text: &str, change: fn(&str) -> String) -> Vec<u8> {
    let keep_keys = |piece: &str| match piece.strip_prefix("command = ") {
        Some(keys) => change("command = ") + keys,
        None => change(piece),
    };
    outside_quotes(text, keep_keys).into()
}

/// Saves the files in each form, and compares what the command prints with what it printed for the clean ones.
#[track_caller]
fn assert_same(folder: &Folder, files: &[&str], forms: &[&[Form]], command: &str) {
    let (clean, expected): (Vec<_>, _) = (files.iter().map(|file| folder.read(file)).collect(), folder.ok(command));
    for (name, form) in forms.concat() {
        files.iter().zip(&clean).for_each(|(file, text)| folder.write(file, form(text)));
        let (code, output) = folder.run(command);
        let difference = output.lines().zip(expected.lines()).find(|(found, expected)| found != expected);
        assert!(code == 0 && output == expected, "{name}: code {code}, {difference:?}");
    }
}

#[test]
fn a_character() {
    let folder = Folder::new();
    folder.ok("test case.toml");
    let files = ["hero/hero.def", "hero/hero.cns", "hero/hero.cmd", "hero/hero.air"];
    assert_same(&folder, &files, &[ENCODINGS, TYPING], "trace case.toml");
}

#[test]
fn a_stage() {
    let folder = Folder::new();
    folder.write("ring.def", include_str!("../matches/game/stages/ring.def"));
    folder.edit("case.toml", "ticks", "stage = \"ring.def\"\nticks");
    assert_same(&folder, &["ring.def"], &[ENCODINGS, TYPING], "trace case.toml");
}

#[test]
fn a_scenario() {
    let folder = Folder::new();
    folder.ok("test case.toml --bless");
    folder.edit(
        "case.toml",
        "x = 40",
        "x = 40 # 前\nstates = \"\"\"\n[Statedef 900]\n[State 900]\ntype = Null\ntrigger1 = 1\n\"\"\"",
    );
    assert_same(&folder, &["case.toml"], &[ENCODINGS, TYPING], "test case.toml");
    assert_same(&folder, &["case.hits"], &[ENCODINGS], "test case.toml");
}

#[test]
fn a_level() {
    let folder = Folder::new();
    folder.write("level.toml", "# 丘\nmap = [\n  \"....\",\n  \"####\",\n]\nstart = [1, 0]\ninputs = \"R*9\"\n");
    assert_same(&folder, &["level.toml"], &[ENCODINGS, TYPING], "platformer --trace level.toml");
}

#[test]
fn a_roster() {
    let folder = Folder::new();
    folder.ok("new 春");
    let tournament = |roster| format!("tournament {roster} --games 1 --rounds 1 --time 1");
    folder.write("list.txt", "# 春\nhero\n\n春\n");
    assert_same(&folder, &["list.txt"], &[ENCODINGS, &TYPING[..3]], &tournament("list.txt"));
    folder.write("select.def", "[Characters]\nhero , random ; 春\n春 , order = 2\n");
    assert_same(&folder, &["select.def"], &[ENCODINGS, &TYPING[..3]], &tournament("select.def"));
}

#[test]
fn a_replay_and_results() {
    let folder = Folder::new();
    folder.ok("match hero hero --rounds 1 --time 1 --replay replay.json");
    assert_same(&folder, &["replay.json"], &[ENCODINGS], "replay replay.json --verify");
    folder.write("list.txt", "hero\nmira");
    let tournament = "tournament list.txt --rounds 1 --time 1 --out results.jsonl";
    folder.ok(tournament);
    assert_same(&folder, &["results.jsonl"], &[ENCODINGS], "merge results.jsonl");
    folder.refuses(tournament, "cannot be added to UTF-16");
}

#[test]
fn a_message_counts_lines_as_an_editor_does() {
    let folder = Folder::new();
    let (definition, case) = (folder.read("hero/hero.def").replace("hero.air", "gone.air"), folder.read("case.toml"));
    let line = definition.lines().position(|line| line.contains("gone.air")).unwrap() + 1;
    folder.write("hero/hero.def", definition.replace('\n', "\r"));
    folder.refuses("trace case.toml", &format!("hero.def:{line}:"));
    folder.write("case.toml", case.replace("x = 40", "x = 'far'").replace('\n', "\r"));
    folder.refuses("trace case.toml", "case.toml:6:5");
}

#[test]
fn check_tells_of_spaces_that_mugen_does_not_read() {
    let folder = Folder::new();
    folder.append("hero/hero.cns", "[State\t210]\ntype = VelSet\ntrigger1 = 1\n\u{3000}x = 1 ;\u{3000}");
    folder.append("hero/hero.cns", "[State 210,\tharmless]\ntype = Turn\ntrigger1\t=\t1");
    folder.expect("check hero", 0, "0 errors and 2 warnings");
    folder.edit("hero/hero.cns", "type = VelSet", "type = VelSet\u{3000}");
    folder.expect("check hero", 1, "error[odd-space]");
}

#[test]
fn full_width_punctuation_is_named_in_its_error() {
    let folder = Folder::new();
    let states = folder.read("hero/hero.cns") + "\n[State 210]\ntype = Turn\ntrigger1 = Time ＝ 1 ; ここで振り向く";
    folder.write("hero/hero.cns", code_page(SHIFT_JIS, &states));
    folder.expect("check hero", 1, "but found `＝`");
}
