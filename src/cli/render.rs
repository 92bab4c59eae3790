//! `statedef render`.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Instant;

use super::Outcome;
use super::case_file::CaseFile;
use crate::content::claim::OutputKind;
use crate::content::place::Place;
use crate::render::{Canvas, Renderer};
use crate::report::terminal;
use crate::script::character::GAME_WIDTH;
use crate::script::common::Common;

/// How far back frames are drawn too, for the gaps that open between layers when the camera rises.
const EARLIER_FRAMES: u32 = 60;

const EXAMPLES: &str = "Examples:
  statedef render hero/tests/punch-hits.toml --tick 5 --out frame.png
  statedef render hero/tests/punch-hits.toml --tick 5 --out wide.png --size 1280x720";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    case: CaseFile,
    /// The tick to draw, counted from 0
    #[arg(long, value_name = "N")]
    tick: u32,
    /// The PNG file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Draw in full colour at this size, on a screen of its shape [default: 320x240 in 16-bit colour, like M.U.G.E.N's software renderer]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<[usize; 2]>,
    /// Draw this fight.def's lifebars and effects, in place of the bundled ones
    #[arg(long, value_name = "FILE")]
    fight: Option<PathBuf>,
    /// Draw the frame this many more times, and print how long one takes
    #[arg(long, value_name = "FRAMES", value_parser = clap::value_parser!(u16).range(1..))]
    measure: Option<u16>,
}

fn size(text: &str) -> Result<[usize; 2], String> {
    let side = |text: &str| text.parse().ok().filter(|side| (1..=Canvas::MAX_SIDE).contains(side));
    let size = text.split_once(['x', 'X']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    size.ok_or_else(|| format!("expected WIDTHxHEIGHT, such as 1280x720, each from 1 to {}", Canvas::MAX_SIDE))
}

pub fn run(arguments: Arguments) -> Outcome {
    let out = OutputKind::PNG.claim(&arguments.out)?;
    let mut case = arguments.case.load(Some(arguments.tick))?;
    if let Some(definition) = arguments.fight {
        case.setup.common = Arc::new(Common::load(&Place::on_disk(definition), &arguments.case.common.folder())?);
    }
    let mut canvas = arguments.size.map_or_else(Canvas::reference, |[width, height]| Canvas::new(width, height));
    let [width, height] = canvas.size();
    case.setup.rules.screen_height = GAME_WIDTH * height as f64 / width as f64;
    let mut renderer = Renderer::new(&case.setup)?;
    renderer.problems.iter().for_each(terminal::tell);
    let mut fight = case.start();
    for tick in 0..=arguments.tick {
        let camera = fight.world.camera.position;
        case.step(&mut fight, tick, None);
        renderer.follow(&fight);
        if arguments.size.is_none()
            && arguments.tick - tick < EARLIER_FRAMES
            && fight.world.camera.position.y != camera.y
        {
            renderer.draw(&fight, &mut canvas);
        }
    }
    renderer.draw(&fight, &mut canvas);
    out.write(&canvas.png()?)?;
    if let Some(frames) = arguments.measure {
        let draw = |_| {
            let start = Instant::now();
            renderer.draw(&fight, &mut canvas);
            start.elapsed()
        };
        let mut times: Vec<_> = (0..frames).map(draw).collect();
        times.sort_unstable();
        let median = times[times.len() / 2].as_secs_f64() * 1e3;
        terminal::print_line(format_args!("{median:.2} ms a frame (the median of {frames})"))?;
    }
    Ok(ExitCode::SUCCESS)
}
