//! The platformer's reference traces, one test for each folder of `cases`, and its properties.

mod command;
mod properties;

use std::fs;
use std::path::Path;
use std::process::ExitCode;

use assert_cmd::cargo::cargo_bin_cmd;
use libtest_mimic::{Arguments, Trial};

fn main() -> ExitCode {
    let mut folders: Vec<_> =
        fs::read_dir("tests/platformer/cases").unwrap().map(|entry| entry.unwrap().path()).collect();
    folders.sort();
    let traces = folders.into_iter().map(|folder| {
        Trial::test(format!("trace::{}", folder.file_name().unwrap().display()), move || {
            agrees(&folder, "expected.tsv", &[]);
            agrees(&folder, "sounds.tsv", &["--sounds"]);
            Ok(())
        })
    });
    let others = properties::ALL.into_iter().chain(command::ALL).map(|(name, test)| {
        Trial::test(name, move || {
            test();
            Ok(())
        })
    });
    libtest_mimic::run(&Arguments::from_args(), traces.chain(others).collect()).exit_code()
}

fn agrees(folder: &Path, recording: &str, flags: &[&str]) {
    let mut command = cargo_bin_cmd!("statedef");
    let run = command.args(["platformer", "--trace"]).arg(folder.join("case.toml")).args(flags).assert().success();
    let printed = str::from_utf8(&run.get_output().stdout).unwrap();
    let expected = fs::read_to_string(folder.join(recording)).unwrap();
    for (ours, recorded) in printed.lines().zip(expected.lines()) {
        assert_eq!(ours, recorded, "the first row that differs from {recording}");
    }
    assert!(printed == expected, "{recording} has another length");
}
