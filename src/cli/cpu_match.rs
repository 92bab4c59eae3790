//! `statedef match`.

use super::Outcome;
use super::match_output::Output;
use super::versus::{Players, Terms, levels};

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

pub fn run(arguments: Arguments) -> Outcome {
    let setup = arguments.players.setup(&arguments.terms.open()?, arguments.ai)?;
    arguments.output.claim(&setup)?.play(setup)
}
