//! What `statedef platformer` says when it cannot go on.

use assert_cmd::cargo::cargo_bin_cmd;

pub const ALL: [(&str, fn()); 2] = [
    ("a_bad_level_names_its_row_and_column", a_bad_level_names_its_row_and_column),
    ("no_display_says_what_to_do", no_display_says_what_to_do),
];

fn refusal(arguments: &[&str]) -> String {
    let mut command = cargo_bin_cmd!("statedef");
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
    let run = command.arg("platformer").args(arguments).assert().code(2).stdout("");
    String::from_utf8(run.get_output().stderr.clone()).unwrap()
}

fn a_bad_level_names_its_row_and_column() {
    let folder = tempfile::tempdir().unwrap();
    let level = folder.path().join("level.toml");
    std::fs::write(&level, "start = [0, 0]\nmap = [\n'...',\n'#?#',\n]").unwrap();
    assert!(refusal(&[level.to_str().unwrap()]).contains("level.toml:4:3: map row 1, column 1: '?' is not a tile"));
}

fn no_display_says_what_to_do() {
    if cfg!(not(feature = "window")) {
        assert!(refusal(&[]).contains("the cargo feature `window`"));
    } else if cfg!(target_os = "linux") {
        assert!(refusal(&[]).contains("install xvfb"));
    } else {
        eprintln!("skipped: this system always has a display");
    }
}
