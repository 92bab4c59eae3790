//! Imports run one way, as docs/architecture.md says.

use std::fs;
use std::path::Path;

/// Each module may use those of the layers before its own.
const LAYERS: &[&[&str]] = &[
    &["platformer"],
    &["format"],
    &["content", "report"],
    &["script"],
    &["fight"],
    &["cpu", "render", "audio"],
    &["session"],
    &["platform_game"],
    &["authoring", "tournament"],
    &["facade", "app"],
    &["cli", "fuzz"],
];

fn layer(module: &str) -> Option<usize> {
    LAYERS.iter().position(|layer| layer.contains(&module))
}

fn sources(folder: &Path, visit: &mut impl FnMut(&Path, &str)) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            sources(&path, visit);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            visit(&path, &fs::read_to_string(&path).unwrap());
        }
    }
}

#[test]
fn imports_run_one_way() {
    let mut wrong = Vec::new();
    for folder in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("src")).unwrap().map(Result::unwrap) {
        let module = folder.file_name().into_string().unwrap();
        if !folder.path().is_dir() {
            continue;
        }
        let own = layer(&module).unwrap_or_else(|| panic!("src/{module} is in no layer"));
        sources(&folder.path(), &mut |path, source| {
            // Tests may load content by way of a later layer.
            let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
            let lines = code.lines().filter(|line| !line.trim_start().starts_with("//") && !path.ends_with("tests.rs"));
            for rest in lines.flat_map(|line| line.split("crate::").skip(1)) {
                let used = rest.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap();
                if used != module && layer(used).is_none_or(|used| used >= own) {
                    wrong.push(format!("{} uses `{used}`", path.display()));
                }
            }
        });
    }
    assert_eq!(wrong, [""; 0]);
}
