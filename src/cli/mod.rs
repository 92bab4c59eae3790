//! Arguments in, exit code out. Each subcommand has a file with its `Arguments` and its `run`.

mod bench;
mod check;
mod cpu_match;
mod explain;
mod framedata;
mod new;
mod pack;
mod platformer;
mod play;
mod quick_versus;
mod render;
mod replay;
mod test;
mod tournament;
mod trace;
mod unpack;
mod versus;
mod window;

use std::io::{self, ErrorKind};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use self::window::{Opening, Silenced};
use crate::tools::game::{Game, GameOptions};

/// A runtime for M.U.G.E.N fighting games. With no command, it opens the game.
#[derive(Parser)]
#[command(name = "statedef", version, args_conflicts_with_subcommands = true, after_help = quick_versus::HELP)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    game: GameOptions,
    #[command(flatten)]
    silenced: Silenced,
}

#[derive(Subcommand)]
enum Command {
    /// Play a match in a window
    Play(play::Arguments),
    /// Play CPU against CPU without a window, and print the result
    Match(cpu_match::Arguments),
    /// Watch a replay, or verify it without a window
    Replay(replay::Arguments),
    /// Play a round robin on all cores, and print the standings
    Tournament(tournament::Arguments),
    /// Join the results of a tournament's shards, and print the standings
    Merge(tournament::MergeArguments),
    /// Measure how fast a CPU match plays, round after round
    Bench(bench::Arguments),
    /// Play a platformer level, or trace its physics
    Platformer(platformer::Arguments),
    /// Draw one tick of a scripted case to a PNG file
    Render(render::Arguments),
    /// Run scenarios: scripted cases with expectations
    Test(test::Arguments),
    /// Tell what happened in a case, and why
    Explain(explain::Arguments),
    /// Find the mistakes in characters and stages
    Check(check::Arguments),
    /// Measure a character's moves by playing them
    Framedata(framedata::Arguments),
    /// Write a small working character to start from
    New(new::Arguments),
    /// Turn an SFF or SND file into PNGs or WAVs and a manifest
    Unpack(unpack::Arguments),
    /// Make an SFF or SND file from a manifest
    Pack(pack::Arguments),
    /// Play a scripted case and print every actor's state on every tick
    Trace(trace::Arguments),
}

/// An error means that the arguments or the input were unusable.
type Outcome = Result<ExitCode, Box<dyn std::error::Error>>;

const UNUSABLE: u8 = 2;

/// Runs the `statedef` command.
pub fn main() -> ExitCode {
    let words: Vec<_> = std::env::args_os().collect();
    let is_command = |word: &str| word == "help" || Arguments::command().find_subcommand(word).is_some();
    let is_quick_versus = quick_versus::is_meant(&words, is_command);
    match if is_quick_versus { quick_versus::run(words) } else { run(Arguments::parse()) } {
        Ok(code) => code,
        Err(error) if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe) => {
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("statedef: {error}");
            ExitCode::from(UNUSABLE)
        }
    }
}

fn run(arguments: Arguments) -> Outcome {
    match arguments.command {
        Some(Command::Play(arguments)) => play::run(arguments),
        Some(Command::Match(arguments)) => cpu_match::run(arguments),
        Some(Command::Replay(arguments)) => replay::run(arguments),
        Some(Command::Tournament(arguments)) => tournament::run(arguments),
        Some(Command::Merge(arguments)) => tournament::merge(arguments),
        Some(Command::Bench(arguments)) => bench::run(arguments),
        Some(Command::Platformer(arguments)) => platformer::run(arguments),
        Some(Command::Render(arguments)) => render::run(arguments),
        Some(Command::Test(arguments)) => test::run(arguments),
        Some(Command::Explain(arguments)) => explain::run(arguments),
        Some(Command::Check(arguments)) => check::run(arguments),
        Some(Command::Framedata(arguments)) => framedata::run(arguments),
        Some(Command::New(arguments)) => new::run(arguments),
        Some(Command::Unpack(arguments)) => unpack::run(arguments),
        Some(Command::Pack(arguments)) => pack::run(arguments),
        Some(Command::Trace(arguments)) => trace::run(arguments),
        None => window::open(Opening::Title, Game::open(&arguments.game)?, arguments.silenced),
    }
}
