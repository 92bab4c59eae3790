//! Arguments in, exit code out. Each subcommand has a file with its `Arguments` and its `run`.

mod bench;
mod case_file;
mod check;
mod combos;
mod completions;
mod cpu_match;
mod diff;
mod dropped;
mod explain;
mod framedata;
mod game_flags;
mod lsp;
mod match_output;
mod merge;
mod new;
mod online;
mod pack;
mod platformer;
mod play;
mod quick_versus;
mod render;
mod replay;
mod standings;
mod test;
#[cfg(test)]
mod tests;
mod tournament;
mod trace;
mod unpack;
mod versus;
mod video;
mod view;
mod watch;
mod window;

use std::error::Error;
use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use self::game_flags::GameFlags;
use self::window::{Opening, Silenced};
use crate::report::terminal;
use crate::session::game::Game;

const EXAMPLES: &str = "Examples:
  statedef                               # the game, with what is in ./chars and ./stages
  statedef --game ~/mugen                # with that folder's characters, stages and lifebars
  statedef play mira bram --ai 0,4       # you against the CPU
  statedef match mira bram --seed 7      # CPU against CPU, with no window
  statedef check chars/kfm               # every problem in a character
  statedef kfm kfm -s stage0 -p2.ai 8    # as M.U.G.E.N is started

Each command's --help has more.";

/// A runtime for M.U.G.E.N fighting games. With no command, it opens the game.
#[derive(Parser)]
#[command(name = "statedef", version, args_conflicts_with_subcommands = true)]
#[command(after_help = format!("{EXAMPLES}\n\n{}", quick_versus::HELP))]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    silenced: Silenced,
}

// Only the flags of the command that is run are built. A doc comment on a flattened set of flags would then replace
// the command's own, so those have plain comments.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Play a match in a window
    Play(play::Arguments),
    /// Play CPU against CPU without a window, and print the result
    Match(cpu_match::Arguments),
    /// Wait for someone to play online
    Host(online::Host),
    /// Play online against a host
    Join(online::Join),
    /// Watch a host's matches
    Spectate(online::Spectate),
    /// Watch a replay, or verify it without a window
    Replay(replay::Arguments),
    /// Play a tournament on all cores or as a show, and print the standings
    Tournament(tournament::Arguments),
    /// Join the results of a tournament's shards, and print the standings
    Merge(merge::Arguments),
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
    /// Tell what plays differently in two versions of a character
    Diff(diff::Arguments),
    /// Search for a character's best combos, and for infinites
    Combos(combos::Arguments),
    /// Serve an editor: problems as you type, completion, references and renaming
    Lsp(lsp::Arguments),
    /// Step through a character's actions in a window, and move their boxes
    View(view::Arguments),
    /// Write a small working character to start from
    New(new::Arguments),
    /// Turn an SFF or SND file into PNGs or WAVs and a manifest
    Unpack(unpack::Arguments),
    /// Make an SFF or SND file from a manifest
    Pack(pack::Arguments),
    /// Play a scripted case and print every actor's state on every tick
    Trace(trace::Arguments),
    /// Print a script with which a shell completes commands and flags
    Completions(completions::Arguments),
}

/// An error means that the arguments or the input were unusable.
type Outcome = Result<ExitCode, Box<dyn Error>>;

const UNUSABLE: u8 = 2;

/// A command line, in either spelling.
#[allow(clippy::large_enum_variant, reason = "a run makes only one")]
enum Request {
    Own(Arguments),
    QuickVersus(quick_versus::Arguments),
}

/// Runs the `statedef` command.
pub fn main() -> ExitCode {
    let words: Vec<_> = std::env::args_os().collect();
    let outcome = match parse(words.clone()) {
        Ok(Request::Own(arguments)) => run(arguments),
        Ok(Request::QuickVersus(arguments)) => quick_versus::run(arguments),
        Err(error) => error.downcast().and_then(|usage| show_usage(&usage)),
    };
    outcome.unwrap_or_else(|error| {
        terminal::tell(error);
        dropped::let_the_error_be_read(&words);
        ExitCode::from(UNUSABLE)
    })
}

/// `words` starts with the program's name.
fn parse(mut words: Vec<OsString>) -> Result<Request, Box<dyn Error>> {
    words.iter_mut().filter(|word| *word == "-?").for_each(|word| *word = "--help".into());
    dropped::spell_out(&mut words);
    let own = Arguments::command();
    let commands = || own.get_subcommands().map(clap::Command::get_name).chain(["help"]);
    if quick_versus::is_meant(&words, |word| commands().any(|name| name == word)) {
        // After a slip in a command's name, it is better to be told of that than of M.U.G.E.N's spelling.
        let is_slip = commands().any(|name| strsim::damerau_levenshtein(name, &words[1].to_string_lossy()) == 1);
        match quick_versus::parse(words.clone()) {
            Err(_) if is_slip => {}
            parsed => return parsed.map(Request::QuickVersus),
        }
    }
    Ok(Request::Own(Arguments::try_parse_from(words)?))
}

/// clap's error is a mistake in the arguments, which it quotes, or else the help or the version that was asked for.
fn show_usage(usage: &clap::Error) -> Outcome {
    let text = usage.render();
    if usage.use_stderr() {
        terminal::say(text.to_string().trim_end());
        return Ok(ExitCode::from(UNUSABLE));
    }
    terminal::print_styled(&text.to_string(), || text.ansi().to_string())?;
    Ok(ExitCode::SUCCESS)
}

fn run(arguments: Arguments) -> Outcome {
    match arguments.command {
        Some(Command::Play(arguments)) => play::run(arguments),
        Some(Command::Match(arguments)) => cpu_match::run(arguments),
        Some(Command::Host(arguments)) => online::host(arguments),
        Some(Command::Join(arguments)) => online::join(arguments),
        Some(Command::Spectate(arguments)) => online::spectate(arguments),
        Some(Command::Replay(arguments)) => replay::run(arguments),
        Some(Command::Tournament(arguments)) => tournament::run(arguments),
        Some(Command::Merge(arguments)) => merge::run(arguments),
        Some(Command::Bench(arguments)) => bench::run(arguments),
        Some(Command::Platformer(arguments)) => platformer::run(arguments),
        Some(Command::Render(arguments)) => render::run(arguments),
        Some(Command::Test(arguments)) => test::run(arguments),
        Some(Command::Explain(arguments)) => explain::run(arguments),
        Some(Command::Check(arguments)) => check::run(arguments),
        Some(Command::Framedata(arguments)) => framedata::run(arguments),
        Some(Command::Diff(arguments)) => diff::run(arguments),
        Some(Command::Combos(arguments)) => combos::run(arguments),
        Some(Command::Lsp(arguments)) => lsp::run(arguments),
        Some(Command::View(arguments)) => view::run(arguments),
        Some(Command::New(arguments)) => new::run(arguments),
        Some(Command::Unpack(arguments)) => unpack::run(arguments),
        Some(Command::Pack(arguments)) => pack::run(arguments),
        Some(Command::Trace(arguments)) => trace::run(arguments),
        Some(Command::Completions(arguments)) => completions::run(arguments),
        None => {
            let mut problems = Vec::new();
            let game = Game::open_leniently(&arguments.game.options(), &mut problems)?;
            window::open(Opening::Title(problems), game, arguments.silenced)
        }
    }
}
