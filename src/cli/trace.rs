//! `statedef trace`.

use std::process::ExitCode;

use super::Outcome;
use super::case_file::CaseFile;
use crate::report::terminal;
use crate::session::take::Take;
use crate::session::trace;

const EXAMPLES: &str = "Examples:
  statedef trace hero/tests/punch-hits.toml
  statedef trace case.toml --game ~/mugen > rows.tsv";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    case: CaseFile,
}

pub fn run(arguments: Arguments) -> Outcome {
    let case = arguments.case.load(None)?;
    let mut take = Take::new(&case);
    let rows = (0..case.file.ticks).map(|_| {
        take.step(None);
        trace::tick_rows(&mut take.fight)
    });
    terminal::print_each(std::iter::once(format!("{}\n", trace::HEADER)).chain(rows))?;
    Ok(ExitCode::SUCCESS)
}
