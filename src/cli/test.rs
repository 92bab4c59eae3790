//! `statedef test`.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use super::{Outcome, UNUSABLE};
use crate::script::game_folder::GameFolder;
use crate::tools::output::{Existing, write_file};
use crate::tools::scenario::{self, Status, junit};

#[derive(clap::Args)]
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
    /// Take common1.cns and fightfx.air from this game folder, not from the bundled data
    #[arg(long, value_name = "FOLDER")]
    game: Option<PathBuf>,
}

pub fn run(arguments: Arguments) -> Outcome {
    let game = arguments.game.map(GameFolder::at).unwrap_or_default();
    let found: Vec<_> = arguments.paths.iter().map(|path| scenario::find(path)).collect();
    if let Some(empty) = found.iter().position(Vec::is_empty) {
        return Err(format!("{}: holds no scenarios", arguments.paths[empty].display()).into());
    }
    let (mut out, mut reports) = (std::io::stdout().lock(), Vec::new());
    for path in found.concat() {
        let report = scenario::run(&path, &game, arguments.bless);
        // The verdict must not depend on whether anyone still reads the output.
        let _ = match report.status {
            Status::Passed => writeln!(out, "ok     {}", report.name),
            Status::Failed => writeln!(out, "FAILED {}", report.name),
            Status::Unusable => writeln!(out, "ERROR  {}", report.name),
        };
        match report.status {
            Status::Unusable => eprint!("statedef: {}", report.details),
            _ => drop(report.details.lines().try_for_each(|line| writeln!(out, "  {line}"))),
        }
        reports.push(report);
    }
    let count = |status| reports.iter().filter(|report| report.status == status).count();
    let [passed, failed, unusable] = [Status::Passed, Status::Failed, Status::Unusable].map(count);
    let _ = writeln!(
        out,
        "{passed} passed, {failed} failed{}",
        if unusable > 0 { format!(", {unusable} unusable") } else { String::new() }
    );
    if let Some(path) = arguments.junit {
        write_file(&path, junit::document(&reports).as_bytes(), Existing::Replace)?;
    }
    Ok(ExitCode::from(if unusable > 0 { UNUSABLE } else { u8::from(failed > 0) }))
}
