//! Talks to `statedef lsp` as an editor does.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};

use super::*;

struct Editor {
    workshop: Workshop,
    server: Child,
    answers: BufReader<ChildStdout>,
    /// The notifications so far.
    heard: Vec<Value>,
}

impl Editor {
    fn new(workshop: Workshop) -> Self {
        let mut server = Command::new(env!("CARGO_BIN_EXE_statedef"))
            .arg("lsp")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut editor =
            Self { workshop, answers: BufReader::new(server.stdout.take().unwrap()), server, heard: Vec::new() };
        let answer = editor
            .request("initialize", json!({ "rootUri": editor.uri(""), "initializationOptions": { "pictures": true } }));
        assert_eq!(answer["result"]["capabilities"]["hoverProvider"], true);
        editor
    }

    fn uri(&self, file: &str) -> String {
        let path = self.workshop.0.path().join(file).to_str().unwrap().replace('\\', "/").replace(':', "%3A");
        format!("file:///{}", path.trim_start_matches('/'))
    }

    fn send(&mut self, body: impl AsRef<[u8]>) {
        let header = format!("Content-Length: {}\r\n\r\n", body.as_ref().len());
        self.server.stdin.as_mut().unwrap().write_all(&[header.as_bytes(), body.as_ref()].concat()).unwrap();
    }

    fn receive(&mut self) -> Value {
        let mut header = String::new();
        (0..2).for_each(|_| _ = self.answers.read_line(&mut header).unwrap());
        let mut body =
            vec![0; header.trim().strip_prefix("Content-Length: ").expect("the server has gone").parse().unwrap()];
        self.answers.read_exact(&mut body).unwrap();
        serde_json::from_slice(&body).unwrap()
    }

    fn request(&mut self, method: &str, parameters: Value) -> Value {
        self.send(json!({ "id": 1, "method": method, "params": parameters }).to_string());
        loop {
            match self.receive() {
                message if message["id"] == 1 => return message,
                message => self.heard.push(message),
            }
        }
    }

    fn text(&self, file: &str) -> String {
        String::from_utf8(self.workshop.read(file)).unwrap()
    }

    fn open(&mut self, file: &str, text: &str) {
        let document = json!({ "uri": self.uri(file), "languageId": "mugen", "version": 1, "text": text });
        self.send(json!({ "method": "textDocument/didOpen", "params": { "textDocument": document } }).to_string());
    }

    /// Waits for the next problems of a file.
    fn problems(&mut self, file: &str) -> Value {
        loop {
            let message = self.receive();
            if message["params"]["uri"] == self.uri(file) {
                return message["params"]["diagnostics"].clone();
            }
        }
    }

    /// Opens the text, and asks about the place of the `|` in it.
    fn ask(&mut self, method: &str, file: &str, text: &str, new_name: &str) -> Value {
        let before = &text[..text.find('|').unwrap()];
        let position = json!({ "line": before.matches('\n').count(), "character": before.rsplit('\n').next().unwrap().encode_utf16().count() });
        self.open(file, &text.replacen('|', "", 1));
        let range = json!({ "start": position, "end": position });
        let parameters = json!({ "textDocument": { "uri": self.uri(file) }, "position": position, "range": range, "newName": new_name });
        let answer = self.request(&format!("textDocument/{method}"), parameters);
        answer.get("result").unwrap_or(&answer["error"]["message"]).clone()
    }

    /// Likewise with the saved text, at the end of the first `after`.
    fn ask_after(&mut self, method: &str, file: &str, after: &str, new_name: &str) -> Value {
        let text = self.text(file).replacen(after, &format!("{after}|"), 1);
        self.ask(method, file, &text, new_name)
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        drop(self.server.stdin.take());
        self.server.wait().unwrap();
    }
}

const STATES: &str = "hero/hero.cns";
const COMMANDS: &str = "hero/hero.cmd";

#[test]
fn unsaved_text_is_checked_with_the_whole_character() {
    let mut editor = Editor::new(Workshop::new());
    let clean = editor.text(STATES);
    editor.open(STATES, &clean.replace("[Statedef 210]", "[Statedef 211]"));
    assert_eq!(editor.problems(COMMANDS)[0]["message"], "there is no state 210");
    editor.open(STATES, &clean);
    assert_eq!(editor.problems(COMMANDS), json!([]));
    let fixes = editor.ask(
        "codeAction",
        STATES,
        &format!("{clean}[State 1]\ntype = Turn\ntrigger1 = Name = \"𝄞é\" && Li|ef"),
        "",
    );
    let edit = &fixes[0]["edit"]["changes"][editor.uri(STATES)][0];
    assert_eq!((&edit["newText"], &edit["range"]["start"]["character"]), (&json!("Life"), &json!(27)), "{fixes}");
}

#[test]
fn columns_are_right_in_a_file_that_is_shift_jis_on_disk() {
    let workshop = Workshop::new();
    let comment = "; これは日本語で書かれたコメントです。波動拳と昇龍拳のコマンド。\r\r\n";
    let line = "[State -1]\ntype = ChangeState\ntrigger1 = Name = \"波動拳\" && StateNo = 210\nvalue = 0\n";
    let text = [comment, &String::from_utf8(workshop.read(COMMANDS)).unwrap(), line].concat();
    workshop.write(COMMANDS, encoding_rs::SHIFT_JIS.encode(&text).0);
    let uses = Editor::new(workshop).ask_after("references", STATES, "[Statedef 21", "");
    assert_eq!(uses[1]["range"]["start"], json!({ "line": text.lines().count() - 1, "character": 37 }), "{uses}");
}

#[test]
fn a_file_is_found_by_the_def_that_names_it() {
    let workshop = Workshop::new();
    fs::create_dir(workshop.0.path().join("shared")).unwrap();
    workshop.write("shared/more.cns", "");
    workshop.replace("hero/hero.def", "[Files]", "[Files]\nst1 = ..\\Shared\\MORE.cns");
    let mut editor = Editor::new(workshop);
    let found = editor.ask("definition", "shared/more.cns", "[Statedef 1]\nanim = IfElse(Root, Var(1), 2|10, 0)", "");
    assert_eq!(found[0]["uri"], editor.uri("hero/hero.air"), "{found}");
}

#[test]
fn renaming_reaches_every_file_and_tells_of_ranges() {
    let workshop = Workshop::new();
    workshop.append(COMMANDS, "[State -1]\ntype = Turn\ntrigger1 = StateNo = [200,210]\ntrigger2 = Enemy, StateNo = 210\ntrigger3 = PrevStateNo != 210");
    let mut editor = Editor::new(workshop);
    let counts = |editor: &Editor, edit: &Value| {
        [STATES, COMMANDS].map(|file| edit["changes"][editor.uri(file)].as_array().map_or(0, Vec::len))
    };
    let edit = editor.ask_after("rename", STATES, "[Statedef 210", "1000");
    assert_eq!(counts(&editor, &edit), [1 + editor.text(STATES).matches("[State 210").count(), 2], "{edit}");
    let edit = editor.ask_after("rename", COMMANDS, "Command = \"ki", "boot");
    assert_eq!(counts(&editor, &edit), [0, 2]);
    assert!(
        editor
            .heard
            .iter()
            .any(|note| note["params"]["message"].as_str().is_some_and(|text| text.contains("Look at hero.cmd:")))
    );
    assert_eq!(editor.ask_after("rename", STATES, "[Statedef 210", "200"), "there is state 200 already");
}

#[test]
fn a_variables_reads_are_told_from_its_writes() {
    let mut editor = Editor::new(Workshop::new());
    let text = editor.text(STATES)
        + "[State 1]\ntype = VarSet\ntrigger1 = Var(|7) && (Var(7) := 1) && Enemy, Var(7)\nvar(7) = FVar(7)";
    let marks = editor.ask("documentHighlight", STATES, &text, "");
    assert_eq!(
        marks.as_array().unwrap().iter().map(|mark| mark["kind"].as_i64().unwrap()).collect::<Vec<_>>(),
        [2, 3, 3]
    );
}

#[test]
fn completion_hover_and_outline_know_the_character() {
    let mut editor = Editor::new(Workshop::new());
    for (typed, offer) in [
        ("type = Ve|", "VelSet"),
        ("type = HitDef\ngro|", "ground.hittime"),
        ("type = HitDef\nanimtype = |", "DiagUp"),
        ("type = ChangeState\nvalue = |", "210"),
        ("trigger1 = Command = \"|", "kick"),
        ("trigger1 = Const(|", "data.life"),
        ("trigger1 = 1 && An|", "AnimElemTime"),
    ] {
        let offers = editor.ask("completion", STATES, &format!("{}[State 1]\n{typed}", editor.text(STATES)), "");
        assert!(offers.as_array().unwrap().iter().any(|item| item["label"] == offer), "{typed}: {offers}");
    }
    for (after, phrase) in [
        ("[Statedef 200", "- startup: `4`"),
        ("anim = 200", "data:image/png"),
        ("type = HitD", "Arms one hit"),
        ("hitfl", "The default is `MAF`"),
    ] {
        let said = editor.ask_after("hover", STATES, after, "");
        assert!(said["contents"]["value"].as_str().unwrap().contains(phrase), "{said}");
    }
    let text = "|; Jab\n[Statedef 1]\n[State 1, Turn]\ntype = Turn";
    let state = &editor.ask("documentSymbol", STATES, text, "")[0];
    assert_eq!((&state["detail"], &state["children"][0]["detail"]), (&json!("Jab"), &json!("Turn")));
    assert_eq!(editor.ask("foldingRange", STATES, text, "")[0], json!({ "startLine": 1, "endLine": 3 }));
    assert_eq!(editor.ask("semanticTokens/full", STATES, text, "")["data"].as_array().unwrap().len(), 5 * 5);
}

#[test]
fn no_message_stops_it() {
    let mut editor = Editor::new(Workshop::new());
    let odd_uri = br#"{"id":2,"method":"textDocument/hover","params":{"textDocument":{"uri":"file:///%ff/%00"}}}"#;
    for body in [
        &b""[..],
        b"\xff{",
        b"[]",
        br#"{"method":"textDocument/didOpen"}"#,
        br#"{"id":2,"method":"textDocument/hover"}"#,
        odd_uri,
        &[b'['; 100_000],
    ] {
        editor.send(body);
    }
    editor
        .server
        .stdin
        .as_mut()
        .unwrap()
        .write_all(b"junk\n\nContent-Length: x\r\n\r\nContent-Length: 1\r\n\r\n{}}")
        .unwrap();
    assert_eq!(editor.request("unheard/of", json!({}))["error"]["code"], -32601);
    assert_eq!(editor.request("shutdown", Value::Null)["result"], Value::Null);
    editor
        .server
        .stdin
        .as_mut()
        .unwrap()
        .write_all(format!("Content-Length: {}\r\n\r\n", u64::MAX).as_bytes())
        .unwrap();
    drop(editor.server.stdin.take());
    assert_eq!(editor.server.wait().unwrap().code(), Some(0));
}
