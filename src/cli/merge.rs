//! `statedef merge`.

use std::path::PathBuf;

use super::Outcome;
use super::standings::Reports;
use crate::tournament::merge::merge;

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
    reports.claim(&out)?.write(&merge(&files, out.as_deref())?)
}
