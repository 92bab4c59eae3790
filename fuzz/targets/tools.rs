//! The files that the tools read: scenarios, replays, results, rosters, manifests, zips, and whatever `check` is given.

use std::io::{Cursor, Write};
use std::path::PathBuf;
use std::sync::LazyLock;

use annotate_snippets::Renderer;
use serde_json::json;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{Folder, Target, in_memory};
use crate::authoring::check::{self, report};
use crate::authoring::{archive, lsp, scenario, starter};
use crate::content::game_folder::GameFolder;
use crate::content::output::Files;
use crate::format::document::Document;
use crate::format::limit::SizeLimit;
use crate::online::simulation;
use crate::session::bout::Bout;
use crate::session::case::{Case, CaseFile};
use crate::session::game::GameOptions;
use crate::session::replay::{self, Recorder, Replay};
use crate::session::roster::Roster;
use crate::tournament::ledger::Ledger;
use crate::tournament::merge::merge;
use crate::tournament::standings::Standings;

pub const TARGETS: &[Target] = &[
    Target { name: "scenario", run: scenario, seeds: scenario_seeds },
    Target { name: "packets", run: simulation::disturb, seeds: simulation::seeds },
    Target { name: "records", run: records, seeds: record_seeds },
    Target { name: "lists", run: lists, seeds: list_seeds },
    Target { name: "check", run: check, seeds: check_seeds },
    Target { name: "editor", run: editor, seeds: check_seeds },
    Target { name: "zip", run: zip, seeds: zip_seeds },
];

/// A long match is no fault, so none is played.
const MOST_TICKS: u32 = 100;
const SMALL_FILE: SizeLimit = SizeLimit { bytes: 1 << 20, of: "a fuzzed file" };

const SCENARIO: &str = r#"version = 1
ticks = 30
seed = 3
stage = "harbour"
[p1]
character = "hero.def"
life = 500
x = 60.5
inputs = "-*2 D+R*2 x"
actions = [{ tick = 0, state = 200 }, { tick = 20, command = "kick" }]
states = '''
[Statedef -3]
[State -3]
type = PosAdd
trigger1 = Time = 1
x = 1
'''
[p2]
character = "hero.def"
dummy = "guard"
[[expect]]
hits = ["3: p1 hits p2 for 30"]
[[expect]]
actor = "p2"
from = 1
to = 9
always = "Life > 0 && Enemy, StateNo = [200, 210]"
"#;

static HERO: LazyLock<Files> = LazyLock::new(|| starter::files("hero").expect("the starter"));

fn hero_file(name: &str) -> &'static [u8] {
    &HERO.iter().find(|(own, _)| own == name).expect("a file of the starter").1
}

/// The starter, and the path of the input beside it.
fn beside_hero(name: &str, input: &[u8]) -> (Folder, PathBuf) {
    let files = ["hero.def", "hero.cns", "hero.cmd", "hero.air", "hero.sff"].map(|name| (name, hero_file(name)));
    let folder = Folder::with(&[&files[..], &[(name, input)]].concat());
    let path = folder.0.path().join(name);
    (folder, path)
}

/// Whether no path in it can lead to the other files of this computer.
fn stays_inside(input: &[u8]) -> bool {
    let input = [b" ", input].concat();
    input.windows(2).all(|pair| match pair {
        [before, b'/' | b'\\'] => before.is_ascii_alphanumeric() || *before == b'>',
        _ => pair != b"..",
    })
}

fn scenario_seeds() -> Vec<Vec<u8>> {
    let wide = SCENARIO.replace(" = ", "\u{3000}= ").replace('\n', "\r").replace("seed = 3", "skip_intro = true");
    vec![SCENARIO.into(), encoding_rs::SHIFT_JIS.encode(&wide).0.into()]
}

fn scenario(input: &[u8]) {
    let is_long = Document::new("", input).parse::<CaseFile>().is_ok_and(|case| case.ticks > MOST_TICKS);
    if stays_inside(input) && !is_long {
        let (_folder, path) = beside_hero("case.toml", input);
        scenario::junit::document(&[scenario::Runner::default().run(&path)]);
    }
}

fn record_seeds() -> Vec<Vec<u8>> {
    let (_folder, path) = beside_hero("case.toml", SCENARIO.as_bytes());
    let mut setup = Case::load(&path, &GameFolder::default()).expect("a sound case").setup;
    setup.entrants[1].ai_level = 8;
    let (mut bout, mut recorder) = (Bout::new(setup), Recorder::default());
    for _ in 0..10 {
        let inputs = bout.step(Default::default(), None);
        recorder.record(&bout.fight, &inputs);
    }
    let path = path.with_extension("json");
    recorder.save(&bout.fight.setup, &replay::OUTPUT.claim(&path).expect("a free name")).expect("a writable folder");
    let result = r#"{"format":"statedef result","version":1,"p1":"a","p2":"b","game":1,"seed":5,"winner":1,
        "rounds":[{"winner":1,"ko":true,"life":[9,0],"tick":70}],"ticks":90,"forfeit":"why",
        "content":[{"path":"a","checksum":"1"},{"path":"b","checksum":"2"}],
        "terms":{"ai":[8,8],"rounds":1,"time":9,"seed":1,"stage":"s","checksum":"3"}}"#;
    let result = result.replace('\n', "") + "\n";
    vec![std::fs::read(path).expect("a replay"), (result.replace(r#""p1":"a""#, r#""p1":"c""#) + &result).into()]
}

/// A replay, or a tournament's results.
fn records(input: &[u8]) {
    let (_folder, path) = beside_hero("stored.json", input);
    if stays_inside(input)
        && let Ok(replay) = Replay::open(&path, &GameOptions::default())
    {
        _ = replay.verify();
    }
    if let Ok(records) = merge(std::slice::from_ref(&path), Some(&path.with_extension("merged"))) {
        let standings = Standings::of(&records);
        _ = (standings.text().to_string(), standings.html().to_string(), standings.csv());
    }
    if let Ok((mut ledger, records)) = Ledger::open(&path) {
        ledger.mend().expect("a writable file");
        assert_eq!(
            merge(&[path], None).map_or(records.matches.len(), |mended| mended.matches.len()),
            records.matches.len()
        );
    }
}

fn list_seeds() -> Vec<Vec<u8>> {
    let seeds = [
        "# 名簿\n0_0.png\n\"chars\\隆\"\n",
        "[Characters]\nann, stages/a.def, order=3, music=a.ogg, includestage=0\nrandomselect\n[ExtraStages]\nb.def\n\
         [Options]\narcade.maxmatches = 6,0,1",
        "version = 1\n[[palette]]\nnumber = [1, 1]\nfile = '0_0.png'\n[[sprite]]\nnumber = [5, 6]\naxis = [7, -8]\n\
         file = '0_0.png'\npalette = [1, 1]\n[[sprite]]\nnumber = [9999, 0]\nfile = '0_0.PNG'",
        "version = 1\n[[sound]]\nnumber = [1, -2]\nfile = '0_0.png'",
    ];
    seeds.map(|seed| encoding_rs::GBK.encode(seed).0.into()).into()
}

/// A roster, or the manifest of a sprite or sound file.
fn lists(input: &[u8]) {
    static PICTURE: LazyLock<Vec<u8>> = LazyLock::new(|| {
        let folder = Folder::with(&[("hero.sff", hero_file("hero.sff"))]);
        archive::unpack(&folder.place("hero.sff"), &mut Vec::new()).expect("a sound file").swap_remove(0).1
    });
    if stays_inside(input) {
        let folder = Folder::with(&[("list", input), ("0_0.png", &PICTURE)]);
        _ = (
            Roster::read(&folder.place("list")),
            archive::Packing::read(&folder.0.path().join("list")).and_then(|packing| packing.pack(&mut Vec::new())),
        );
    }
}

fn check_seeds() -> Vec<Vec<u8>> {
    let pieces = ["hero.cns", "hero.cmd", "hero.air"].into_iter().flat_map(|name| hero_file(name).chunks(1200));
    let odd =
        "[Statedef\u{3000}1]\r[State\t1, 表]\rtype = VelSett\r[State 1]\rtype = VarSet\rtriggerl = 波\rvar(60) = 1";
    let utf16 = odd.encode_utf16().flat_map(u16::to_le_bytes).collect();
    pieces.map(Vec::from).chain([odd.into(), encoding_rs::SHIFT_JIS.encode(odd).0.into(), utf16]).collect()
}

/// One file serves as a character's CNS, CMD and AIR.
fn check(input: &[u8]) {
    const DEFINITION: &[u8] =
        b"[Info]\nmugenversion = 1.0\n[Files]\ncmd = all\ncns = all\nst = all\nanim = all\nstcommon = all\nsprite = hero.sff";
    let definition = in_memory(&[("all.def", DEFINITION), ("all", input), ("hero.sff", hero_file("hero.sff"))]);
    let mut findings = check::check(&check::Target::Character(definition), &GameFolder::default());
    check::sort(&mut findings);
    _ = (report::json(&findings), report::text(&findings, false, &Renderer::plain()));
}

/// Half-typed text is opened as each kind of file, asked everything at some places, and sent as a message too.
fn editor(input: &[u8]) {
    const METHODS: [&str; 10] = [
        "completion",
        "hover",
        "definition",
        "references",
        "documentHighlight",
        "rename",
        "codeAction",
        "documentSymbol",
        "foldingRange",
        "semanticTokens/full",
    ];
    let (folder, _) = beside_hero("notes", b"");
    let (mut server, text) = (lsp::Server::default(), String::from_utf8_lossy(input));
    let file = folder
        .0
        .path()
        .join(["hero.cns", "hero.cmd", "hero.air"][input.len() % 3])
        .to_string_lossy()
        .replace('\\', "/");
    let document = json!({ "uri": format!("file:///{}", file.trim_start_matches('/')), "languageId": "", "version": 1, "text": text });
    if !input.windows(3).any(|word| word == b"ri\"") {
        server.receive(input);
    }
    server.receive(
        json!({ "method": "textDocument/didOpen", "params": { "textDocument": document } }).to_string().as_bytes(),
    );
    server.publish();
    for (line, method) in (0..text.lines().count() + 2).zip(METHODS.iter().cycle().skip(input.len() % 10)).take(60) {
        let position = json!({ "line": line, "character": (line * 7 + input.len()) % 24 });
        let parameters = json!({ "textDocument": document, "position": position, "range": { "start": position, "end": position }, "newName": "7" });
        server.receive(
            json!({ "id": 1, "method": format!("textDocument/{method}"), "params": parameters }).to_string().as_bytes(),
        );
    }
}

fn zip_seeds() -> Vec<Vec<u8>> {
    let zip = |is_large| {
        let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
        for name in ["top/hero.def", "top\\表.cns", "__MACOSX/._hero.def", "../up"] {
            writer.start_file(name, SimpleFileOptions::default().large_file(is_large)).expect("a name");
            writer.write_all(b"[Files]\ncns = a").expect("a Vec takes every write");
        }
        writer.finish().expect("a zip").into_inner()
    };
    [false, true].map(zip).into()
}

fn zip(input: &[u8]) {
    let folder = Folder::with(&[("fuzzed.zip", input)]);
    let Ok(top) = folder.place("fuzzed.zip").opened() else { return };
    for file in top.files(4) {
        _ = (file.read_within(SMALL_FILE), file.parent().find(&*file.name().to_uppercase()), file.to_string());
    }
}
