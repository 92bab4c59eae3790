//! `statedef render`.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Instant;

use super::Outcome;
use super::case_file::{CaseFile, is_recorded};
use crate::audio::Tape;
use crate::content::claim::{Claim, OutputKind, keep_apart};
use crate::content::place::Place;
use crate::fight::event::Observer;
use crate::format::problem::LoadError;
use crate::render::{Canvas, Renderer};
use crate::report::terminal;
use crate::screens::case::ScreenCase;
use crate::script::character::GAME_WIDTH;
use crate::script::common::Common;
use crate::session::case::Case;
use crate::session::take::Take;

/// That of M.U.G.E.N's pictures.
const USUAL_SIZE: [usize; 2] = [320, 240];

const EXAMPLES: &str = "Examples:
  statedef render hero/tests/punch-hits.toml --tick 5 --out frame.png
  statedef render hero/tests/punch-hits.toml --tick 5 --out wide.png --size 1280x720
  statedef render hero/tests/punch-hits.toml --sound punch.wav";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    case: CaseFile,
    /// The tick to draw, counted from 0, or a screen case's frame
    #[arg(long, value_name = "N", required_unless_present = "sound", requires = "out")]
    tick: Option<u32>,
    /// The PNG file to write
    #[arg(long, value_name = "FILE", required_unless_present = "sound", requires = "tick")]
    out: Option<PathBuf>,
    /// Write the sound of the whole case as a WAV file
    #[arg(long, value_name = "FILE")]
    sound: Option<PathBuf>,
    /// Draw in full colour at this size, on a screen of its shape [default: 320x240 in 16-bit colour, like M.U.G.E.N's software renderer]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<[usize; 2]>,
    /// Use this fight.def's lifebars, effects and sounds, in place of the bundled ones
    #[arg(long, value_name = "FILE")]
    fight: Option<PathBuf>,
    /// Draw the frame this many more times, and print how long one takes
    #[arg(long, value_name = "FRAMES", value_parser = clap::value_parser!(u16).range(1..))]
    measure: Option<u16>,
}

pub fn size(text: &str) -> Result<[usize; 2], String> {
    let side = |text: &str| text.parse().ok().filter(|side| (1..=Canvas::MAX_SIDE).contains(side));
    let size = text.split_once(['x', 'X']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    size.ok_or_else(|| format!("expected WIDTHxHEIGHT, such as 1280x720, each from 1 to {}", Canvas::MAX_SIDE))
}

pub fn run(arguments: Arguments) -> Outcome {
    keep_apart(&[&arguments.out, &arguments.sound])?;
    let (out, sound) = (OutputKind::PNG.claim_any(&arguments.out)?, Tape::OUTPUT.claim_any(&arguments.sound)?);
    let path = &arguments.case.path;
    let screens = if is_recorded(path) { None } else { ScreenCase::parse(&Place::on_disk(path).read_document()?)? };
    if let Some(sound) = sound {
        if screens.is_some() {
            return Err(LoadError::in_file(
                arguments.case.path.display(),
                "is a screen case, and --sound needs a fight",
            )
            .into());
        }
        record(&arguments.load(None)?, &sound)?;
    }
    let Some((tick, out)) = arguments.tick.zip(out) else { return Ok(ExitCode::SUCCESS) };
    if let Some(case) = screens {
        let mut director = case.play(&arguments.case.path, tick)?;
        director.props.problems.iter().for_each(terminal::warn);
        return arguments.write(&out, case.size, |canvas| director.draw(canvas));
    }
    let case = arguments.load(Some(tick))?;
    let (mut renderer, mut take) = (Renderer::new(&case.setup)?, Take::new(&case));
    renderer.problems.iter().for_each(terminal::tell);
    renderer.tilts_explods = arguments.size.is_some();
    for _ in 0..=tick {
        take.step(None);
        renderer.follow(&take.fight);
    }
    arguments.write(&out, USUAL_SIZE, |canvas| _ = renderer.draw(&take.fight, canvas))
}

fn record(case: &Case, sound: &Claim) -> Result<(), LoadError> {
    let (mut tape, mut take) = (Tape::new(&case.setup, case.file.ticks as usize)?, Take::new(case));
    tape.problems().iter().for_each(terminal::tell);
    for _ in 0..case.file.ticks {
        let mut observer = Observer::default();
        take.step(Some(&mut observer));
        tape.follow(&take.fight, &observer.events, true)?;
    }
    sound.copy(tape.finish()?.path())
}

impl Arguments {
    fn load(&self, last: Option<u32>) -> Result<Case, LoadError> {
        let mut case = self.case.load(last)?;
        if let Some(definition) = &self.fight {
            case.setup.common = Arc::new(Common::load(&Place::on_disk(definition), &self.case.common.folder())?);
        }
        if let Some([width, height]) = self.size {
            case.setup.rules.screen_height = GAME_WIDTH * height as f64 / width as f64;
        }
        Ok(case)
    }

    fn write(&self, out: &Claim, usual_size: [usize; 2], mut draw: impl FnMut(&mut Canvas)) -> Outcome {
        let mut canvas =
            self.size.map_or_else(|| Canvas::in_16_bits(usual_size), |[width, height]| Canvas::new(width, height));
        draw(&mut canvas);
        out.write(&canvas.png()?)?;
        if let Some(frames) = self.measure {
            let timed = |_| {
                let start = Instant::now();
                draw(&mut canvas);
                start.elapsed()
            };
            let mut times: Vec<_> = (0..frames).map(timed).collect();
            times.sort_unstable();
            let median = times[times.len() / 2].as_secs_f64() * 1e3;
            terminal::print_line(format_args!("{median:.2} ms a frame (the median of {frames})"))?;
        }
        Ok(ExitCode::SUCCESS)
    }
}
