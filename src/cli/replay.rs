//! `statedef replay`.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::game_flags::GameFlags;
use super::video::{VideoFlags, film};
use super::{Outcome, window};
use crate::content::claim::keep_apart;
use crate::content::game_folder::GameFolder;
use crate::format::problem::LoadError;
use crate::report::terminal;
use crate::session::case::Case;
use crate::session::game::{Game, GameOptions};
use crate::session::replay::{Replay, check_length, gif};
use crate::session::verdict::{Verdict, team_names};
use crate::tournament::again;
use crate::tournament::lines::Source;

const EXAMPLES: &str = "Examples:
  statedef replay fight.json             # watch it
  statedef replay fight.json --verify    # fails if it now plays differently
  statedef replay results.jsonl --line 2 --gif clip.gif --ticks 600-900
  statedef replay fight.json --video fight.mp4 --size 1440x1080";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, group = clap::ArgGroup::new("film").args(["gif", "video"]).multiple(true))]
pub struct Arguments {
    /// A replay, a tournament's results, or a scenario that needs only inputs
    file: PathBuf,
    /// Which of a tournament's results to play again, by its line in the file
    #[arg(long, value_name = "N")]
    line: Option<usize>,
    /// Only check that it still plays as it was recorded, as happens when there is no window
    #[arg(long)]
    verify: bool,
    /// Verify, and print the finding as one JSON object
    #[arg(long)]
    json: bool,
    /// Verify, and write an animated picture
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,
    #[command(flatten)]
    video: VideoFlags,
    /// The ticks that are shown [default: all in a video, and in a GIF ten seconds around the last round's end]
    #[arg(long, value_name = "FIRST-LAST", requires = "film", value_parser = tick_range)]
    ticks: Option<Range<u32>>,
    #[command(flatten)]
    game: GameFlags,
}

fn tick_range(text: &str) -> Result<Range<u32>, &'static str> {
    let range = text
        .split_once('-')
        .and_then(|(first, last)| Some(first.parse().ok()?..last.parse::<u32>().ok()?.checked_add(1)?));
    range.filter(|range| !range.is_empty()).ok_or("expected two ticks in order, such as 600-900")
}

/// For a tournament's result, also whether the match ends as it did.
pub fn open(file: &Path, line: Option<usize>, game: &GameOptions) -> Result<(Replay, Option<bool>), LoadError> {
    match Source::open(file)? {
        source if line.is_some() || source.has_results() => {
            again::play(&source, line, game).map(|(replay, ends_alike)| (replay, Some(ends_alike)))
        }
        _ => Ok((Replay::open(file, game)?, None)),
    }
}

fn scenario(Arguments { file, game, .. }: &Arguments) -> Result<Replay, LoadError> {
    let case = Case::load(file, &game.game.as_ref().map(GameFolder::at).unwrap_or_default())?;
    check_length(case.file.ticks as usize, file)?;
    let refusal = "places its players or forces a state, which a replay cannot; `render` draws it";
    case.to_replay().ok_or_else(|| LoadError::in_file(file.display(), refusal))
}

pub fn run(arguments: Arguments) -> Outcome {
    keep_apart(&[&arguments.gif, &arguments.video.video])?;
    let (gif, video) = (gif::OUTPUT.claim_any(&arguments.gif)?, arguments.video.claim()?);
    let (replay, ends_alike) = match arguments.file.extension() {
        Some(extension) if extension.eq_ignore_ascii_case("toml") => (scenario(&arguments)?, None),
        _ => open(&arguments.file, arguments.line, &arguments.game.options())?,
    };
    let name = arguments.file.display();
    replay.changes.iter().for_each(|change| terminal::tell(format_args!("{name}: {change}")));
    let finding = replay.verify();
    if let Err(divergence) = finding {
        terminal::tell(format_args!("{name}: {divergence}"));
    }
    if !(arguments.verify || arguments.json || gif.is_some() || video.is_some()) && window::obstacle().is_none() {
        return window::open(window::Opening::Replay(replay), Game::bundled(&Default::default())?, Default::default());
    }
    let is_verified = finding.is_ok() && replay.changes.is_empty();
    let verdict = finding.clone().ok().flatten();
    if let Some(claim) = &gif {
        let unknown = Verdict { ticks: replay.inputs.len() as u32, ..Verdict::default() };
        gif::write(&replay, verdict.as_ref().unwrap_or(&unknown), arguments.ticks.clone(), claim)?;
    }
    if let Some(video) = &video {
        film(video, &replay, arguments.ticks)?;
    }
    if arguments.json {
        let report = serde_json::json!({
            "verified": is_verified,
            "changes": replay.changes,
            "differs_from": finding.as_ref().err().map(|divergence| divergence.0),
            "result": verdict,
        });
        terminal::print_line(report)?;
    } else if finding.is_ok() {
        let caveat = if is_verified { "Verified:" } else { "The content has changed, but" };
        verdict.iter().try_for_each(|verdict| terminal::print(verdict.report(&team_names(&replay.setup))))?;
        // A result has no ticks to compare, only an ending.
        terminal::print_line(match ends_alike {
            None => format!("{caveat} all {} ticks play as they were recorded", replay.inputs.len()),
            Some(true) => format!("{caveat} the match ends as it did in the tournament"),
            Some(false) => "The match ends otherwise than it did in the tournament".into(),
        })?;
    }
    Ok(if is_verified { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
