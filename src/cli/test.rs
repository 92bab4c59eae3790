//! `statedef test`.

use std::path::PathBuf;
use std::process::ExitCode;

use super::case_file::CommonFiles;
use super::{Outcome, UNUSABLE};
use crate::authoring::scenario::{self, Bless, Report, Runner, Status, coverage, junit};
use crate::content::claim::keep_apart;
use crate::content::place::Place;
use crate::report::terminal::{self, OutputError};

const EXAMPLES: &str = "Examples:
  statedef test hero                                  # every scenario in the folder
  statedef test hero/tests/punch-hits.toml --bless    # keep its hit log as the snapshot
  statedef test hero --coverage --watch               # and what no scenario ran, at each save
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
    /// With --bless, also store its timeline: everyone's states, places, life and power
    #[arg(long, requires = "bless")]
    whole: bool,
    /// Name the states and controllers that no scenario ran
    #[arg(long)]
    coverage: bool,
    /// Write that coverage as LCOV
    #[arg(long, value_name = "FILE")]
    lcov: Option<PathBuf>,
    /// Run them again whenever a file is saved
    #[arg(long)]
    watch: bool,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    #[command(flatten)]
    common: CommonFiles,
}

pub fn run(arguments: Arguments) -> Outcome {
    super::watch::repeat(&arguments.paths, arguments.watch, |sources| run_once(&arguments, sources))
}

fn run_once(arguments: &Arguments, sources: &mut Vec<Place>) -> Outcome {
    keep_apart(&[&arguments.junit, &arguments.lcov])?;
    let (junit, lcov) = (junit::OUTPUT.claim_any(&arguments.junit)?, coverage::LCOV.claim_any(&arguments.lcov)?);
    let bless = match (arguments.bless, arguments.whole) {
        (false, _) => Bless::Nothing,
        (true, false) => Bless::Hits,
        (true, true) => Bless::Whole,
    };
    let mut runner = Runner { game: arguments.common.folder(), bless, ..Runner::default() };
    let found: Vec<_> = arguments.paths.iter().map(|path| scenario::find(path)).collect();
    if let Some(empty) = found.iter().position(Vec::is_empty) {
        return Err(format!("{}: holds no scenarios", arguments.paths[empty].display()).into());
    }
    let mut reports = Vec::new();
    for path in found.concat() {
        let report = runner.run(&path);
        print(&report)?;
        reports.push(report);
    }
    sources.append(&mut runner.sources);
    if arguments.coverage {
        terminal::print(&runner.coverage)?;
    }
    lcov.iter().try_for_each(|claim| claim.write(runner.coverage.lcov().as_bytes()))?;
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
