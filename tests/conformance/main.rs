//! Plays each recorded case with `statedef trace`, and compares the rows with M.U.G.E.N's. See README.md here.

mod compare;

use std::collections::BTreeMap;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;

use libtest_mimic::{Arguments, Failed, Trial};

fn main() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let with_corpus = root.join("../shared/conformance/cases");

    let mut cases = find_cases(&with_corpus);
    cases.extend(find_cases(&root.join("tests/conformance/cases")));

    let known = include_str!("known-failures.txt").lines().filter(|line| !line.starts_with('#'));
    let known: Vec<&str> = known.filter_map(|line| line.split_whitespace().next()).collect();
    let trials = cases.into_iter().map(|(name, path)| {
        let is_known = known.contains(&name.as_str());
        Trial::test(name, move || judge(&path, is_known))
    });
    let skipped = (!with_corpus.is_dir())
        .then(|| Trial::test("cases that need the corpus", || Err("there is none".into())).with_ignored_flag(true));
    libtest_mimic::run(&Arguments::from_args(), trials.chain(skipped).collect()).exit();
}

/// Each `GROUP/NAME` with its file.
fn find_cases(folder: &Path) -> BTreeMap<String, PathBuf> {
    let list = |folder: &Path| fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    let files = list(folder).flat_map(|group| list(&group));
    let cases = files.filter(|path| path.extension().is_some_and(|extension| extension == "toml"));
    let name = |path: &Path| path.strip_prefix(folder).unwrap().with_extension("").to_string_lossy().replace('\\', "/");
    cases.map(|path| (name(&path), path)).collect()
}

fn judge(case: &Path, is_known_failure: bool) -> Result<(), Failed> {
    let mut recorded = String::new();
    flate2::read::GzDecoder::new(fs::File::open(case.with_extension("tsv.gz"))?).read_to_string(&mut recorded)?;
    let run = Command::new(env!("CARGO_BIN_EXE_statedef")).arg("trace").arg(case).output()?;
    if !run.status.success() {
        return Err(String::from_utf8_lossy(&run.stderr).into());
    }
    match (compare::first_difference(&recorded, &String::from_utf8(run.stdout)?), is_known_failure) {
        (Some(difference), false) => Err(difference.into()),
        (None, true) => Err("this case passes now: take it off known-failures.txt".into()),
        _ => Ok(()),
    }
}
