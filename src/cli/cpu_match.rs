//! `statedef match`.

use std::path::PathBuf;
use std::process::ExitCode;

use serde::Serialize;

use super::Outcome;
use super::versus::{Players, Terms, levels};
use crate::fight::world::setup::Setup;
use crate::report::terminal;
use crate::session::bout::Bout;
use crate::session::replay::{Recorder, gif};
use crate::session::verdict::{Verdict, team_names};

const EXAMPLES: &str = "Examples:
  statedef match mira bram                             # the bundled fighters
  statedef match mira bram --seed 7 --ai 8,3 --json    # the same result every time
  statedef match chars/kfm hero.zip --stage harbour --replay fight.json --gif finish.gif";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    players: Players,
    /// The CPU's level from 1 to 8, or one for each side
    #[arg(long, value_name = "LEVEL[,LEVEL]", default_value = "8", value_parser = levels)]
    ai: [i32; 2],
    #[command(flatten)]
    terms: Terms,
    #[command(flatten)]
    output: Output,
}

#[derive(clap::Args)]
pub struct Output {
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    /// Write a replay of the match
    #[arg(long, value_name = "FILE")]
    pub replay: Option<PathBuf>,
    /// Write the match's last seconds as an animated picture
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,
}

impl Output {
    /// Whether nothing is asked for that only a match without a window gives.
    pub fn suits_a_window(&self) -> bool {
        !self.json && self.gif.is_none()
    }
}

pub fn run(arguments: Arguments) -> Outcome {
    let setup = arguments.players.setup(&arguments.terms.open()?, arguments.ai)?;
    play(setup, &arguments.output)
}

pub fn play(setup: Setup, output: &Output) -> Outcome {
    let mut bout = Bout::new(setup);
    let mut recorder = (output.replay.is_some() || output.gif.is_some()).then(Recorder::default);
    let verdict =
        bout.play_out(|fight, inputs| recorder.iter_mut().for_each(|recorder| recorder.record(fight, inputs)));
    // The result is printed even if a file cannot be written, and the files even if the result cannot.
    let printed = print(&bout.fight.setup, &verdict, output.json);
    if let Some(recorder) = recorder {
        if let Some(path) = &output.replay {
            recorder.save(&bout.fight.setup, path)?;
        }
        if let Some(path) = &output.gif {
            gif::write(&recorder.into_replay(bout.fight.setup.clone()), &verdict, None, path)?;
        }
    }
    printed
}

fn print(setup: &Setup, verdict: &Verdict, as_json: bool) -> Outcome {
    #[derive(Serialize)]
    struct Report<'a> {
        #[serde(flatten)]
        verdict: &'a Verdict,
        seed: u32,
        players: &'a [String; 2],
        stage: &'a str,
    }
    let (players, stage, seed) = (&team_names(setup), &setup.stage.name(), setup.seed);
    if as_json {
        terminal::print_line(serde_json::to_string(&Report { verdict, seed, players, stage })?)?;
    } else {
        terminal::print(format_args!(
            "{} vs {} at {stage}, seed {seed}\n{}",
            players[0],
            players[1],
            verdict.report(players)
        ))?;
    }
    Ok(ExitCode::SUCCESS)
}
