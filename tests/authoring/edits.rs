//! Edits of one small character, each with the answer that `check` or `diff` must give.

use rayon::prelude::*;
use serde::Deserialize;
use serde_json::Value;

use super::*;

#[derive(Deserialize)]
struct Edits {
    edit: Vec<Edit>,
}

#[derive(Debug, Deserialize)]
struct Edit {
    file: String,
    find: Option<String>,
    replace: Option<String>,
    append: Option<String>,
    mugenversion: Option<String>,
    loads: Option<bool>,
    changes: Option<bool>,
}

fn original() -> PathBuf {
    Path::new(ROOT).join("tests/authoring/edits/ren")
}

/// What `judge` says of each edited copy.
fn assert_each(list: &str, judge: impl Fn(&Edit, &Path) -> Option<String> + Sync) {
    let Edits { edit: edits } = toml::from_str(&fs::read_to_string(original().with_file_name(list)).unwrap()).unwrap();
    let verdict = |edit: &Edit| {
        let copy = tempfile::tempdir().unwrap();
        for entry in fs::read_dir(original()).unwrap().flatten() {
            fs::copy(entry.path(), copy.path().join(entry.file_name())).unwrap();
        }
        let change = |file: &str, change: &dyn Fn(String) -> String| {
            fs::write(copy.path().join(file), change(fs::read_to_string(copy.path().join(file)).unwrap())).unwrap();
        };
        change(&edit.file, &|text| match &edit.find {
            Some(find) => text.replacen(find, edit.replace.as_ref().unwrap(), 1),
            None => format!("{text}\n{}", edit.append.as_ref().unwrap()),
        });
        if let Some(version) = &edit.mugenversion {
            change("ren.def", &|text| text.replace("mugenversion = 1.1", &format!("mugenversion = {version}")));
        }
        Some(format!("{edit:?}: {}\n", judge(edit, copy.path())?))
    };
    assert!(edits.len() >= 20);
    assert_eq!(edits.par_iter().filter_map(verdict).collect::<String>(), "");
}

#[test]
fn an_error_is_what_mugen_refuses() {
    for list in ["refusals.toml", "neighbours.toml"] {
        assert_each(list, |edit, copy| {
            Some(statedef(copy, "check ren.def"))
                .filter(|(code, _)| *code != i32::from(!edit.loads.unwrap()))
                .map(|(_, output)| output)
        });
    }
}

#[test]
fn each_bug_gets_a_warning_of_its_logic() {
    assert_eq!(statedef(original(), "check --json ren.def").1.trim(), "[]");
    assert_each("logic.toml", |edit, copy| {
        let problems: Vec<Value> = serde_json::from_str(&statedef(copy, "check --json ren.def").1).unwrap();
        (!problems.iter().any(|problem| problem["impact"] == "logic" && problem["file"] == *edit.file))
            .then(|| format!("{problems:?}"))
    });
}

#[test]
fn diff_tells_a_change_from_a_refactoring() {
    assert_each("regressions.toml", |edit, copy| {
        let changes = edit.changes.unwrap();
        let mut command = cargo_bin_cmd!("statedef");
        let output = command
            .arg("diff")
            .args([&original(), copy])
            .args(["--effort", if changes { "100" } else { "1" }])
            .output()
            .unwrap();
        (output.status.code() != Some(changes.into())).then(|| format!("{output:?}"))
    });
}
