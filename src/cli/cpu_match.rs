//! `statedef match`.

use std::io::Write;
use std::process::ExitCode;

use serde::Serialize;

use super::Outcome;
use super::versus::{Players, Terms, levels};
use crate::fight::setup::Setup;
use crate::tools::bout::Bout;
use crate::tools::verdict::{Verdict, team_names};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    players: Players,
    /// The CPU's level from 1 to 8, or one for each side
    #[arg(long, value_name = "LEVEL[,LEVEL]", default_value = "8", value_parser = levels)]
    ai: [i32; 2],
    #[command(flatten)]
    terms: Terms,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> Outcome {
    let setup = arguments.players.setup(&arguments.terms.open()?, arguments.ai)?;
    let mut bout = Bout::new(setup);
    let verdict = bout.play_out(|_, _| {});
    print(&bout.fight.setup, &verdict, arguments.json)
}

pub fn print(setup: &Setup, verdict: &Verdict, as_json: bool) -> Outcome {
    #[derive(Serialize)]
    struct Report<'a> {
        #[serde(flatten)]
        verdict: &'a Verdict,
        seed: u32,
        players: &'a [String; 2],
        stage: &'a str,
    }
    let (players, stage, seed) = (&team_names(setup), &setup.stage.name(), setup.seed);
    let mut out = std::io::stdout().lock();
    if as_json {
        writeln!(out, "{}", serde_json::to_string(&Report { verdict, seed, players, stage })?)?;
    } else {
        write!(out, "{} vs {} at {stage}, seed {seed}\n{}", players[0], players[1], verdict.report(players))?;
    }
    Ok(ExitCode::SUCCESS)
}
