//! `statedef check`.

use std::io::{IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use annotate_snippets::Renderer;

use super::Outcome;
use crate::format::problem::Severity;
use crate::script::game_folder::GameFolder;
use crate::tools::check::{self, codes, report};
use crate::tools::output::count;

#[derive(clap::Args)]
pub struct Arguments {
    /// Characters, stages, or folders to search for them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Print a JSON list of {file, line, column, severity, code, message}
    #[arg(long)]
    json: bool,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    /// Leave out the problems with these codes
    #[arg(long, value_name = "CODE", value_delimiter = ',', value_parser = codes::known)]
    allow: Vec<&'static str>,
    /// Show every problem, with no repeats folded
    #[arg(long)]
    all: bool,
    /// The game folder with the common files [default: the nearest one above each path, or else the current folder]
    #[arg(long, value_name = "FOLDER")]
    game: Option<PathBuf>,
}

pub fn run(arguments: Arguments) -> Outcome {
    let (mut findings, mut checked) = (Vec::new(), 0);
    for path in &arguments.paths {
        let above =
            || path.ancestors().take(4).find(|folder| folder.join("chars").is_dir() && folder.join("data").is_dir());
        let game = GameFolder::at(arguments.game.as_deref().or_else(above).unwrap_or("".as_ref()));
        for target in check::find(path, &game)? {
            findings.extend(check::check(&target, &game));
            checked += 1;
        }
    }
    findings.retain(|finding| !arguments.allow.contains(&finding.problem.code));
    check::sort(&mut findings);
    let errors = findings.iter().filter(|finding| finding.problem.severity == Severity::Error).count();
    let warnings = findings.len() - errors;

    let mut out = std::io::stdout().lock();
    let text = if arguments.json {
        format!("{:#}", report::json(&findings))
    } else {
        let is_coloured = out.is_terminal() && std::env::var_os("NO_COLOR").is_none();
        let text =
            report::text(&findings, arguments.all, &if is_coloured { Renderer::styled() } else { Renderer::plain() });
        format!(
            "{text}{} and {} in {}",
            count(errors, "error"),
            count(warnings, "warning"),
            count(checked, "definition")
        )
    };
    match writeln!(out, "{text}") {
        // The verdict must not depend on whether anyone still reads the output.
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(ExitCode::from(u8::from(errors > 0 || arguments.strict && warnings > 0))),
    }
}
