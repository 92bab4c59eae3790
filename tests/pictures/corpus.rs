//! Draws every stage and lifebar of the corpus, where there is one beside the checkout.

use std::path::{Path, PathBuf};

use libtest_mimic::{Failed, Trial};

use super::{files, grid, render, write_case};

const HIDE_BARS: &str = "[Statedef -2]\n[State -2]\ntype = AssertSpecial\ntrigger1 = 1\nflag = NoBarDisplay";
const OPTIONS: [&str; 4] = ["--tick", "160", "--size", "320x180"];

pub fn trials() -> Vec<Trial> {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/corpus");
    if !corpus.is_dir() {
        return vec![
            Trial::test("pictures that need the corpus", || Err("there is none".into())).with_ignored_flag(true),
        ];
    }
    let trial = |definition: PathBuf| {
        let text = String::from_utf8_lossy(&std::fs::read(&definition).ok()?).to_lowercase();
        let name = format!("corpus/{}", definition.strip_prefix(&corpus).ok()?.display());
        match ["[camera]", "[lifebar]"].map(|section| text.contains(section)) {
            [true, _] => Some(Trial::test(name, move || stage_draws(&definition))),
            [_, true] => Some(Trial::test(name, move || lifebar_draws(&definition))),
            _ => None,
        }
    };
    // The lifebars of whole games have stand-in sprites.
    let games = corpus.join("community/games");
    files(&corpus, "def").into_iter().filter(|file| !file.starts_with(&games)).filter_map(trial).collect()
}

fn stage_draws(stage: &Path) -> Result<(), Failed> {
    let folder = tempfile::tempdir()?;
    let shown = render(&write_case(folder.path(), stage, HIDE_BARS)?, &OPTIONS)?;
    let black = shown.pixels.iter().filter(|&&pixel| pixel == [0; 3]).count();
    assert!(black < shown.pixels.len() / 2, "most of the screen is empty");
    Ok(())
}

fn lifebar_draws(lifebar: &Path) -> Result<(), Failed> {
    let (folder, lifebar) = (tempfile::tempdir()?, lifebar.to_string_lossy());
    let options = [&OPTIONS[..], &["--fight", &lifebar]].concat();
    let shown = render(&write_case(folder.path(), &grid(), "")?, &options)?;
    let hidden = render(&write_case(folder.path(), &grid(), HIDE_BARS)?, &options)?;
    assert!(shown.differences(&hidden, super::CHANNEL_TOLERANCE) > 1000, "the bars are missing");
    Ok(())
}
