//! `statedef play`.

use super::Outcome;
use super::versus::{Players, Terms, levels};
use super::window::{self, Opening, Silenced};

const EXAMPLES: &str = "Examples:
  statedef play mira bram                     # two players
  statedef play mira bram --ai 0,4            # you against the CPU at level 4
  statedef play chars/hero bram --training    # reloads as you edit the files";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    players: Players,
    /// Each side's CPU level from 1 to 8, or 0 for a person: 0,4 is you against the CPU
    #[arg(long, value_name = "LEVEL[,LEVEL]", default_value = "0", value_parser = levels)]
    ai: [i32; 2],
    /// Practise: the right player is a dummy, and the round never ends
    #[arg(long, conflicts_with_all = ["ai", "p3", "p4", "rounds", "time"])]
    training: bool,
    #[command(flatten)]
    terms: Terms,
    #[command(flatten)]
    silenced: Silenced,
}

pub fn run(arguments: Arguments) -> Outcome {
    let game = arguments.terms.open()?;
    let setup = arguments.players.setup(&game, arguments.ai)?;
    let opening = if arguments.training { Opening::Training(setup) } else { Opening::Match(setup) };
    window::open(opening, game, arguments.silenced)
}
