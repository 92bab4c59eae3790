//! Compares `statedef render` with what was seen and heard in M.U.G.E.N, one test for each, and draws other people's content.

mod command;
mod corpus;
mod screens;
mod sound;

use std::io::Cursor;
use std::path::{Path, PathBuf};

use assert_cmd::cargo::cargo_bin_cmd;
use libtest_mimic::{Arguments, Failed, Trial};

/// A pixel differs when a channel is off by more than 6%.
const CHANNEL_TOLERANCE: u8 = 15;
/// Between full colour, which the window has, and 16 bits under a few translucent layers.
const ROUNDING_TOLERANCE: u8 = 40;
const PIXELS_ALLOWED: usize = 100;

fn main() {
    let mut trials: Vec<_> = files(&cases(), "png").into_iter().map(picture_trial).collect();
    assert!(!trials.is_empty(), "no pictures were found");
    trials
        .extend(command::trials().into_iter().chain(corpus::trials()).chain(screens::trials()).chain(sound::trials()));
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

fn cases() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/conformance/cases")
}

/// Every file with this extension below a folder, in order.
fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let mut paths: Vec<_> = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort();
    let is_wanted = |path: &Path| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension));
    paths.into_iter().flat_map(|path| if is_wanted(&path) { vec![path] } else { files(&path, extension) }).collect()
}

/// `NAME-TICK.png` is a tick of `NAME.toml`.
fn picture_trial(picture: PathBuf) -> Trial {
    let name = picture.strip_prefix(cases()).unwrap().with_extension("").to_string_lossy().replace('\\', "/");
    Trial::test(name.clone(), move || {
        let (case, tick) = name.rsplit_once('-').ok_or("the name has no tick")?;
        let (path, lifebar) = (cases().join(format!("{case}.toml")), probe_lifebar());
        let mut options = vec!["--tick", tick];
        if case.starts_with("lifebar/") && !std::fs::read_to_string(&path)?.contains("\nlifebar =") {
            options.extend(lifebar.iter().map(String::as_str));
        }
        let (drawn, recorded) = (render(&path, &options)?, Picture::read(&picture)?);
        let differing = drawn.differences(&recorded, CHANNEL_TOLERANCE);
        if differing > PIXELS_ALLOWED {
            return Err(format!("{differing} pixels differ").into());
        }
        options.extend(["--size", "320x240"]);
        let differing = render(&path, &options)?.differences(&drawn, ROUNDING_TOLERANCE);
        // The software renderer cannot tilt.
        if differing > 0 && !case.contains("xangle") {
            return Err(format!("{differing} pixels are otherwise in the window").into());
        }
        Ok(())
    })
}

/// The options for cases that were recorded with it.
fn probe_lifebar() -> [String; 2] {
    ["--fight".into(), cases().join("../probe/lifebar/fight.def").display().to_string()]
}

struct Picture {
    size: [u32; 2],
    pixels: Vec<[u8; 3]>,
}

impl Picture {
    fn read(path: &Path) -> Result<Self, Failed> {
        let mut reader = png::Decoder::new(Cursor::new(std::fs::read(path)?)).read_info()?;
        let mut bytes = vec![0; reader.output_buffer_size().ok_or("too large")?];
        let frame = reader.next_frame(&mut bytes)?;
        let pixels = bytes.chunks(frame.color_type.samples()).map(|pixel| [pixel[0], pixel[1], pixel[2]]).collect();
        Ok(Self { size: [frame.width, frame.height], pixels })
    }

    fn differences(&self, other: &Self, tolerance: u8) -> usize {
        assert_eq!(self.size, other.size);
        let differs = |a: &[u8; 3], b: &[u8; 3]| a.iter().zip(b).any(|(a, b)| a.abs_diff(*b) > tolerance);
        self.pixels.iter().zip(&other.pixels).filter(|(a, b)| differs(a, b)).count()
    }
}

/// Fails with the command's message.
fn render(case: &Path, options: &[&str]) -> Result<Picture, Failed> {
    let folder = tempfile::tempdir()?;
    let out = folder.path().join("drawn.png");
    let output = cargo_bin_cmd!("statedef").arg("render").arg(case).args(options).arg("--out").arg(&out).output()?;
    if output.status.success() { Picture::read(&out) } else { Err(String::from_utf8_lossy(&output.stderr).into()) }
}

/// Writes a case of two probes that stand still, in which the first runs `states`.
fn write_case(folder: &Path, stage: &Path, states: &str) -> Result<PathBuf, Failed> {
    let (path, probe) = (folder.join("case.toml"), cases().join("../probe/probe.def"));
    let players = format!("[p1]\ncharacter = {probe:?}\nstates = {states:?}\n[p2]\ncharacter = {probe:?}");
    std::fs::write(&path, format!("stage = {stage:?}\nticks = 200\n{players}"))?;
    Ok(path)
}

fn grid() -> PathBuf {
    cases().join("../probe/stage/grid.def")
}
