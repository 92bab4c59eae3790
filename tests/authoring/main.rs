//! The authoring commands, used as an author would use them.

mod against;
mod archives;
mod check;
mod diff;
mod edits;
mod framedata;
mod lsp;
mod scenarios;

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::cargo::cargo_bin_cmd;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The exit code, and everything that was printed.
fn statedef(folder: impl AsRef<Path>, arguments: &str) -> (i32, String) {
    let output = cargo_bin_cmd!("statedef").current_dir(folder).args(arguments.split(' ')).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn corpus() -> PathBuf {
    Path::new(ROOT).join("../shared/corpus")
}

/// A folder that holds what `statedef new hero` writes.
struct Workshop(tempfile::TempDir);

impl Workshop {
    fn new() -> Self {
        let workshop = Self(tempfile::tempdir().unwrap());
        workshop.expect("new hero", 0, &[]);
        workshop
    }

    #[track_caller]
    fn expect(&self, arguments: &str, code: i32, phrases: &[&str]) -> String {
        let (found, output) = statedef(&self.0, arguments);
        assert_eq!(found, code, "{output}");
        phrases.iter().for_each(|phrase| assert!(output.contains(phrase), "no `{phrase}` in:\n{output}"));
        output
    }

    fn read(&self, file: &str) -> Vec<u8> {
        fs::read(self.0.path().join(file)).unwrap()
    }

    fn write(&self, file: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(file), bytes).unwrap();
    }

    fn append(&self, file: &str, text: &str) {
        self.write(file, [&self.read(file), &b"\n"[..], text.as_bytes()].concat());
    }

    #[track_caller]
    fn replace(&self, file: &str, old: &str, new: &str) {
        let text = String::from_utf8(self.read(file)).unwrap();
        assert!(text.contains(old), "no `{old}` in {file}");
        self.write(file, text.replacen(old, new, 1));
    }
}

#[test]
fn a_new_character_is_clean_and_is_not_overwritten() {
    let workshop = Workshop::new();
    workshop.expect("check --strict hero", 0, &["0 errors and 0 warnings"]);
    workshop.expect("test hero", 0, &["3 passed"]);
    workshop.write("hero/hero.air", "mine");
    workshop.expect("new hero", 2, &["already exists"]);
    assert_eq!(workshop.read("hero/hero.air"), b"mine");
    workshop.expect("new he\"ro", 2, &["may have letters"]);
}

#[test]
fn the_bundled_content_is_clean() {
    let (code, output) = statedef(ROOT, "check --strict chars stages");
    assert_eq!(code, 0, "{output}");
    let (code, output) = statedef(ROOT, "test chars");
    assert_eq!(code, 0, "{output}");
}

/// Follows the guide's own listings.
#[test]
fn the_guide_works_as_written() {
    let guide = fs::read_to_string(Path::new(ROOT).join("docs/authoring.md")).unwrap().replace("\r\n", "\n");
    let listing = |start: &str| {
        guide
            .split("```")
            .find_map(|block| block.split_once('\n').filter(|(_, text)| text.starts_with(start)))
            .unwrap()
            .1
    };
    let workshop = Workshop::new();
    workshop.replace("hero/hero.cmd", "[Statedef -1]\n", listing("[Command]"));
    workshop.append("hero/hero.air", listing("[Begin Action 1000]"));
    workshop.append("hero/hero.cns", listing("[Statedef 1000]"));
    workshop.write("hero/tests/fireball.toml", listing("version = 1\nabout"));
    workshop.expect("check --strict hero", 0, &[]);
    workshop.expect("test hero", 0, &["4 passed"]);
    workshop.replace("hero/hero.cns", "projpriority = 2", "projpriority = 1");
    let failure = workshop.expect("test hero/tests/fireball.toml", 1, &[]);
    assert!(failure.starts_with(listing("FAILED")), "{failure}");
    assert_eq!(workshop.expect("explain hero/tests/fireball.toml", 0, &[]), listing("tick "));
}
