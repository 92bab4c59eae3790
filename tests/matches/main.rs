//! Matches from the outside: the commands that play them, and the library.

mod cpu;
mod formats;
mod game_folder;
mod library;
mod limits;
mod online;
mod platforms;
mod replay;
mod terminal;
mod tournament;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

fn here() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/matches")
}

/// Other people's content.
fn corpus() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/corpus")
}

/// A scratch copy of the `game` folder, to run commands in.
struct Folder(TempDir);

struct Ran {
    code: i32,
    out: String,
    err: String,
}

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        copy(&here().join("game"), folder.0.path());
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn edit(&self, name: &str, from: &str, to: &str) {
        assert!(self.read(name).contains(from), "{name} has no `{from}`");
        self.write(name, self.read(name).replace(from, to));
    }

    /// Adds a copy of the boxer with more states.
    fn add(&self, name: &str, states: &str) {
        copy(&self.path("chars/boxer"), &self.path(&format!("chars/{name}")));
        self.edit(&format!("chars/{name}/boxer.cns"), "[Statedef 200]", &format!("{states}\n[Statedef 200]"));
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_statedef"));
        command.current_dir(self.0.path()).env("STATEDEF_NO_WINDOW", "1").args(arguments.split(' '));
        command
    }

    fn run(&self, arguments: &str) -> Ran {
        let output = self.command(arguments).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { code: output.status.code().unwrap(), out, err }
    }

    #[track_caller]
    fn ok(&self, arguments: &str) -> String {
        let ran = self.run(arguments);
        assert_eq!(ran.code, 0, "{arguments}: {}", ran.err);
        ran.out
    }

    #[track_caller]
    fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.ok(&format!("{arguments} --json"))).unwrap()
    }

    #[track_caller]
    fn refuses(&self, arguments: &str, message: &str) {
        let ran = self.run(arguments);
        assert!(ran.code == 2 && ran.err.contains(message), "{arguments}: code {}, {}", ran.code, ran.err);
    }
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let target = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy(&entry.path(), &target);
        } else {
            fs::copy(entry.path(), target).unwrap();
        }
    }
}

const LOOP: &str = "[Statedef 0]\n[State 0]\ntype = ChangeState\ntrigger1 = RoundState = 2\nvalue = 7\n\
                    [Statedef 7]\n[State 7]\ntype = ChangeState\ntrigger1 = 1\nvalue = 0";
const ENDLESS_INTRO: &str = "[Statedef -2]\n[State -2]\ntype = AssertSpecial\ntrigger1 = 1\nflag = intro";
