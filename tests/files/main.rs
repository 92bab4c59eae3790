//! Files as people really have them: saved by any editor, zipped by any tool, damaged, or made to do harm.

mod limits;
mod names;
mod outputs;
mod saving;
#[cfg(unix)]
mod special;
mod zips;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use assert_cmd::cargo::cargo_bin_cmd;

/// Only so that a test of something that hangs ends.
const PATIENCE: Duration = Duration::from_secs(120);

/// A scenario in which the hero's files all matter.
const SCENARIO: &str = "skip_intro = true\nticks = 60\n\n[p1]\ncharacter = \"hero/hero.def\"\nx = 40\n\
                        inputs = \"R*8 -*2 x*2\"\n\n[p2]\ncharacter = \"hero/hero.def\"\n\n\
                        [[expect]]\nhits = [\"p1 hits p2\"]\n";

/// A folder that holds `case.toml` and what `statedef new hero` writes.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.ok("new hero");
        folder.write("case.toml", SCENARIO);
        folder
    }

    fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn write(&self, name: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(&name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    #[track_caller]
    fn edit(&self, name: &str, old: &str, new: &str) {
        assert!(self.read(name).contains(old), "{name} has no `{old}`");
        self.write(name, self.read(name).replace(old, new));
    }

    fn append(&self, name: &str, text: &str) {
        self.write(name, self.read(name) + "\n" + text);
    }

    /// The exit code, and everything that was printed. Arguments are split at `|` if there is one, or else at spaces.
    fn run(&self, arguments: &str) -> (i32, String) {
        let arguments = arguments.split(if arguments.contains('|') { '|' } else { ' ' });
        let output =
            cargo_bin_cmd!("statedef").current_dir(&self.0).args(arguments).timeout(PATIENCE).output().unwrap();
        (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
    }

    #[track_caller]
    fn expect(&self, arguments: &str, code: i32, phrase: &str) -> String {
        let (found, output) = self.run(arguments);
        let start: String = output.chars().take(2000).collect();
        assert!(found == code && output.contains(phrase), "{arguments}: code {found}, wanted `{phrase}` in\n{start}");
        output
    }

    #[track_caller]
    fn ok(&self, arguments: &str) -> String {
        self.expect(arguments, 0, "")
    }

    #[track_caller]
    fn refuses(&self, arguments: &str, phrase: &str) {
        self.expect(arguments, 2, phrase);
    }

    /// The result of a short match against itself, as JSON.
    #[track_caller]
    fn play(&self, character: &str) -> String {
        self.ok(&format!("match|{character}|{character}|--seed=1|--rounds=1|--time=3|--json")).lines().take(1).collect()
    }
}
