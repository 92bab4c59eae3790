//! `statedef render`.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Instant;

use super::Outcome;
use super::case_file::CaseFile;
use crate::content::claim::{Claim, OutputKind};
use crate::content::place::Place;
use crate::render::{Canvas, Renderer};
use crate::report::terminal;
use crate::screens::case::ScreenCase;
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
    /// The tick to draw, counted from 0, or a screen case's frame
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
    if let Some(case) = ScreenCase::parse(&Place::on_disk(&arguments.case.path).read_document()?)? {
        let mut director = case.play(&arguments.case.path, arguments.tick)?;
        director.props.problems.iter().for_each(terminal::warn);
        return arguments.write(&out, &mut arguments.canvas(case.size), |canvas| director.draw(canvas));
    }
    let mut case = arguments.case.load(Some(arguments.tick))?;
    if let Some(definition) = &arguments.fight {
        case.setup.common = Arc::new(Common::load(&Place::on_disk(definition), &arguments.case.common.folder())?);
    }
    let mut canvas = arguments.canvas([320, 240]);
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
    arguments.write(&out, &mut canvas, |canvas| _ = renderer.draw(&fight, canvas))
}

impl Arguments {
    fn canvas(&self, usual: [usize; 2]) -> Canvas {
        self.size.map_or_else(|| Canvas::reference(usual), |[width, height]| Canvas::new(width, height))
    }

    fn write(&self, out: &Claim, canvas: &mut Canvas, mut draw: impl FnMut(&mut Canvas)) -> Outcome {
        draw(canvas);
        out.write(&canvas.png()?)?;
        if let Some(frames) = self.measure {
            let timed = |_| {
                let start = Instant::now();
                draw(canvas);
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
