//! `statedef platformer`: plays a level, or prints the physics of its stored inputs.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::Outcome;
use super::window::{self, Opening};
use crate::content::place::Place;
use crate::format::problem::LoadError;
use crate::platform_game::Level;
use crate::platformer::Player;
use crate::report::terminal;
use crate::session::game::Game;

const EXAMPLES: &str = "Examples:
  statedef platformer                      # the bundled level
  statedef platformer cave.toml            # your own
  statedef platformer --trace cave.toml    # its `inputs` frame by frame, with no window";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A level file; without one, the bundled level
    level: Option<PathBuf>,
    /// Print the player's state after each frame of this file's `inputs`, with no window
    #[arg(long, value_name = "CASE", conflicts_with = "level")]
    trace: Option<PathBuf>,
    /// With --trace, print the sounds raised instead
    #[arg(long, requires = "trace")]
    sounds: bool,
}

pub fn run(arguments: Arguments) -> Outcome {
    match (arguments.trace, arguments.level) {
        (Some(case), _) => trace(&case, arguments.sounds),
        (None, Some(level)) => play(Level::load(&Place::on_disk(level))?),
        (None, None) => play(Level::bundled()?),
    }
}

fn play(level: Level) -> Outcome {
    window::open(Opening::Platformer(level), Game::bundled(&Default::default())?, Default::default())
}

fn trace(case: &Path, only_sounds: bool) -> Outcome {
    let file = if case.is_dir() { case.join("case.toml") } else { case.to_owned() };
    let Level { mut world, inputs, .. } = Level::load(&Place::on_disk(&file))?;
    let inputs = inputs.ok_or_else(|| LoadError::in_file(file.display(), "there are no `inputs` to trace"))?;
    let header = if only_sounds { "frame\tsounds\n" } else { "frame\tx\ty\tvx\tvy\tflags\tfuel\n" };
    let rows = (1_u64..).zip(inputs.frames()).filter_map(|(frame, held)| {
        let sounds = world.step(held);
        if only_sounds {
            let ids: Vec<_> = sounds.iter().map(|sound| sound.id().to_string()).collect();
            return (!ids.is_empty()).then(|| format!("{frame}\t{}\n", ids.join(",")));
        }
        let Player { position, velocity, contacts, fuel, .. } = world.player;
        Some(format!("{frame}\t{}\t{}\t{}\t{}\t{contacts}\t{fuel}\n", position.x, position.y, velocity.x, velocity.y))
    });
    terminal::print_each(std::iter::once(header.to_owned()).chain(rows))?;
    Ok(ExitCode::SUCCESS)
}
