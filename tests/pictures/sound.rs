//! Compares `statedef render --sound` with the levels of the pure tones that M.U.G.E.N's mixer played.

use std::f64::consts::TAU;
use std::io::Read;
use std::path::Path;

use assert_cmd::cargo::cargo_bin_cmd;
use libtest_mimic::{Failed, Trial};

use super::{cases, files, probe_lifebar};

const FRAMES_PER_TICK: usize = 735;
/// Tone n repeats n times in this many frames.
const PERIOD: f64 = 49.0;
/// That of a tone in its file.
const AMPLITUDE: f64 = 4096.0;
const TOLERANCE: f64 = 0.02;
/// In ticks. M.U.G.E.N's music lags by up to this much.
const SLACK: usize = 2;

/// For each tick, the left and right level of tones 1 to 8.
type Levels = Vec<Vec<f64>>;

pub fn trials() -> impl Iterator<Item = Trial> {
    files(&cases().join("sound"), "toml").into_iter().map(|case| {
        Trial::test(format!("sound/{}", case.file_stem().unwrap().display()), move || {
            let (recorded, played) = (recorded(&case)?, played(&case)?);
            assert_eq!(recorded.len(), played.len());
            for column in 0..16 {
                let is_wrong =
                    |tick| strays(&played, &recorded, tick, column) || strays(&recorded, &played, tick, column);
                // One wrong tick alone is a click.
                if let Some(tick) = (SLACK..played.len() - SLACK - 1).find(|&tick| is_wrong(tick) && is_wrong(tick + 1))
                {
                    return Err(format!("tick {tick}: {:.2?}, recorded {:?}", played[tick], recorded[tick]).into());
                }
            }
            Ok(())
        })
    })
}

fn strays(these: &Levels, those: &Levels, tick: usize, column: usize) -> bool {
    let gaps = || those[tick - SLACK..=tick + SLACK].iter().map(|row| these[tick][column] - row[column]);
    gaps().all(|gap| gap > TOLERANCE) || gaps().all(|gap| gap < -TOLERANCE)
}

fn recorded(case: &Path) -> Result<Levels, Failed> {
    let mut table = String::new();
    flate2::read::GzDecoder::new(std::fs::File::open(case.with_extension("levels.tsv.gz"))?)
        .read_to_string(&mut table)?;
    Ok(table.lines().skip(1).map(|row| row.split('\t').skip(1).map(|cell| cell.parse().unwrap()).collect()).collect())
}

fn played(case: &Path) -> Result<Levels, Failed> {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("played.wav");
    cargo_bin_cmd!("statedef").arg("render").arg(case).args(probe_lifebar()).arg("--sound").arg(&file).ok()?;
    let samples: Vec<i16> = hound::WavReader::open(file)?.samples().collect::<Result<_, _>>()?;
    let level = |tick: &[i16], column: usize| {
        let side = tick[column % 2..].iter().step_by(2).zip(0..);
        let (real, imaginary) = side.fold((0.0, 0.0), |(real, imaginary), (&sample, frame)| {
            let (sine, cosine) = (TAU * (column / 2 + 1) as f64 * f64::from(frame) / PERIOD).sin_cos();
            (real + f64::from(sample) * cosine, imaginary + f64::from(sample) * sine)
        });
        2.0 * f64::hypot(real, imaginary) / FRAMES_PER_TICK as f64 / AMPLITUDE
    };
    Ok(samples.chunks(2 * FRAMES_PER_TICK).map(|tick| (0..16).map(|column| level(tick, column)).collect()).collect())
}
