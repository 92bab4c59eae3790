//! Screen cases, which play the game that `new --game` writes.

use std::fs;
use std::path::Path;

use assert_cmd::cargo::cargo_bin_cmd;
use libtest_mimic::{Failed, Trial};

use crate::{PIXELS_ALLOWED, Picture, files, render};

/// M.U.G.E.N names itself in the title's last rows.
const FOOTER_ROWS: usize = 7;

pub fn trials() -> impl Iterator<Item = Trial> {
    files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/pictures/screens"), "png").into_iter().map(|picture| {
        Trial::test(format!("screens/{}", picture.file_stem().unwrap().display()), move || compare(&picture))
    })
}

fn compare(picture: &Path) -> Result<(), Failed> {
    let (name, folder) = (picture.file_stem().unwrap().to_string_lossy(), tempfile::tempdir()?);
    let (case, frame) = name.rsplit_once('-').ok_or("the name has no frame")?;
    let (game, copy) = (folder.path().join("game"), folder.path().join("case.toml"));
    cargo_bin_cmd!("statedef").args(["new", "--game"]).arg(&game).assert().success();
    // M.U.G.E.N does not read it.
    fs::remove_file(game.join("data/extras.def"))?;
    fs::copy(picture.with_file_name(format!("{case}.toml")), &copy)?;
    let [mut drawn, expected] = [render(&copy, &["--tick", frame])?, Picture::read(picture)?];
    let (table, frame) = (fs::read_to_string(picture.with_file_name(format!("{case}.tsv")))?, frame.parse::<u32>()?);
    let mut screens = table
        .lines()
        .filter_map(|row| row.split_once('\t'))
        .filter(|(first, _)| first.parse().is_ok_and(|first: u32| first <= frame));
    if screens.next_back().is_some_and(|(_, screen)| screen == "title") {
        let footer = drawn.pixels.len() - FOOTER_ROWS * drawn.size[0] as usize;
        drawn.pixels[footer..].copy_from_slice(&expected.pixels[footer..]);
    }
    let differing = drawn.differences(&expected, super::CHANNEL_TOLERANCE);
    if differing > PIXELS_ALLOWED * drawn.pixels.len() / (320 * 240) {
        Err(format!("{differing} pixels differ").into())
    } else {
        Ok(())
    }
}
