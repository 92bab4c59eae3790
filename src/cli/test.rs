//! `statedef test`.

use std::path::PathBuf;
use std::process::ExitCode;

use super::case_file::CommonFiles;
use super::{Outcome, UNUSABLE};
use crate::authoring::scenario::{self, Report, Status, junit};
use crate::report::terminal::{self, OutputError};

const EXAMPLES: &str = "Examples:
  statedef test hero                                  # every scenario in the folder
  statedef test hero/tests/punch-hits.toml --bless    # keep its hit log as the snapshot
  statedef test chars --junit results.xml             # for a CI server";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Scenario files, or folders to search for them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Store each scenario's hit log beside it, as the snapshot that later runs must match
    #[arg(long)]
    bless: bool,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    #[command(flatten)]
    common: CommonFiles,
}

pub fn run(arguments: Arguments) -> Outcome {
    let junit = junit::OUTPUT.claim_any(&arguments.junit)?;
    let game = arguments.common.folder();
    let found: Vec<_> = arguments.paths.iter().map(|path| scenario::find(path)).collect();
    if let Some(empty) = found.iter().position(Vec::is_empty) {
        return Err(format!("{}: holds no scenarios", arguments.paths[empty].display()).into());
    }
    let mut reports = Vec::new();
    for path in found.concat() {
        let report = scenario::run(&path, &game, arguments.bless);
        print(&report)?;
        reports.push(report);
    }
    let count = |status| reports.iter().filter(|report| report.status == status).count();
    let [passed, failed, unusable] = [Status::Passed, Status::Failed, Status::Unusable].map(count);
    let others = if unusable > 0 { format!(", {unusable} unusable") } else { String::new() };
    terminal::print_line(format_args!("{passed} passed, {failed} failed{others}"))?;
    if let Some(claim) = junit {
        claim.write(junit::document(&reports).as_bytes())?;
    }
    Ok(ExitCode::from(if unusable > 0 { UNUSABLE } else { u8::from(failed > 0) }))
}

fn print(Report { name, status, details }: &Report) -> Result<(), OutputError> {
    let mark = match status {
        Status::Passed => "ok",
        Status::Failed => "FAILED",
        Status::Unusable => "ERROR",
    };
    terminal::print_line(format_args!("{mark:6} {name}"))?;
    if *status == Status::Unusable {
        terminal::tell(details.trim_end());
        return Ok(());
    }
    terminal::print_each(details.lines().map(|line| format!("  {line}\n")))
}
