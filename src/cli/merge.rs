//! `statedef merge`.

use std::path::PathBuf;

use super::Outcome;
use super::standings::Reports;
use crate::content::output;
use crate::tournament::ledger;

const EXAMPLES: &str = "Examples:
  statedef merge shard-1.jsonl shard-2.jsonl --out results.jsonl
  statedef merge results.jsonl --html standings.html    # a report of matches already played";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Results files of one tournament
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Write all the results to this file, as one run would have
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    reports: Reports,
}

pub fn run(Arguments { files, out, reports }: Arguments) -> Outcome {
    reports.spare(files.iter().chain(&out))?;
    // Results that the output already has are merged too, and so never lost.
    let sources: Vec<_> = files.into_iter().chain(out.clone().filter(|out| out.is_file())).collect();
    let records = ledger::merge(&sources)?;
    if let Some(out) = out {
        output::replace(&out, records.iter().map(ledger::line).collect::<String>().as_bytes())?;
    }
    reports.write(&records)
}
