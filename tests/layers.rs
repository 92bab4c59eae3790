//! A file's path says what it may touch, as docs/architecture.md tells.

use std::fs;
use std::path::{Path, PathBuf};

/// Each module may use those of the layers before its own.
const LAYERS: &[&[&str]] = &[
    &["platformer"],
    &["format"],
    &["content", "report"],
    &["script"],
    &["fight"],
    &["cpu", "render", "audio"],
    &["session"],
    &["platform_game", "screens"],
    &["authoring", "online", "tournament"],
    &["facade", "app"],
    &["cli"],
];

/// Words of the world outside, and the only modules that may say them.
const DOORS: &[(&str, &[&str])] = &[
    ("clap", &["cli"]),
    ("winit", &["app"]),
    ("gilrs", &["app"]),
    ("UdpSocket", &["online"]),
    ("fs", &["content", "tournament", "app"]),
];

fn layer(module: &str) -> Option<usize> {
    LAYERS.iter().position(|layer| layer.contains(&module))
}

fn files(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(entries) => entries.flat_map(|entry| files(entry.unwrap().path())).collect(),
        Err(_) => vec![path],
    }
}

/// Each file's module, its path, and its code without comments and tests, which may load content by way of a later layer.
fn sources() -> impl Iterator<Item = (String, PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    files(root.clone()).into_iter().filter_map(move |path| {
        let module = path.strip_prefix(&root).ok()?.parent()?.iter().next()?.to_str()?.to_owned();
        let is_code = path.extension()? == "rs"
            && !path.ends_with("reference.rs")
            && !path.iter().rev().take(2).any(|part| part == "tests" || part == "tests.rs");
        let source = is_code.then(|| fs::read_to_string(&path).unwrap())?;
        let lines = source.split("#[cfg(test)]\nmod tests {").next()?.lines();
        Some((module, path, lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")))
    })
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
}

#[test]
fn imports_run_one_way() {
    let mut wrong = Vec::new();
    for (module, path, code) in sources() {
        let own = layer(&module).unwrap_or_else(|| panic!("src/{module} is in no layer"));
        let used = code.split("crate::").skip(1).filter_map(|rest| words(rest).next());
        let later = used.filter(|&used| used != module && layer(used).is_none_or(|used| used >= own));
        wrong.extend(later.map(|used| format!("{} uses `{used}`", path.display())));
    }
    assert_eq!(wrong, [""; 0]);
}

#[test]
fn the_outside_is_known_only_at_its_doors() {
    let mut wrong = Vec::new();
    for (module, path, code) in sources() {
        let shut = DOORS.iter().filter(|(_, keepers)| !keepers.contains(&&*module));
        let said = shut.filter(|(door, _)| words(&code).any(|word| word == *door));
        wrong.extend(said.map(|(door, _)| format!("{} uses `{door}`", path.display())));
    }
    assert_eq!(wrong, [""; 0]);
}
