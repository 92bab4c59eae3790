//! `statedef check`.

use std::path::PathBuf;
use std::process::ExitCode;

use annotate_snippets::Renderer;

use super::Outcome;
use crate::authoring::check::{self, codes, fixes, report};
use crate::content::game_folder::GameFolder;
use crate::format::problem::Severity;
use crate::report::terminal;
use crate::report::wording::count;

const EXAMPLES: &str = "Examples:
  statedef check chars/kfm                # one character
  statedef check chars stages --strict    # all of them; a warning fails too
  statedef check hero.zip --json --allow missing-sound";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Characters, stages, motifs, storyboards, or folders to search for them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Print a JSON list of {file, line, column, end_column, severity, impact, code, message, fix}
    #[arg(long)]
    json: bool,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    /// Leave out the problems with these codes
    #[arg(long, value_name = "CODE", value_delimiter = ',', value_parser = codes::known)]
    allow: Vec<&'static str>,
    /// Show every problem, the harmless too, with no repeats folded
    #[arg(long)]
    all: bool,
    /// First apply the fixes that cannot change how a character plays
    #[arg(long, conflicts_with = "watch")]
    fix: bool,
    /// Check again whenever a file is saved
    #[arg(long)]
    watch: bool,
    /// The game folder with the common files [default: the nearest one above each path, or else the current folder]
    #[arg(long, value_name = "FOLDER")]
    game: Option<PathBuf>,
}

pub fn run(arguments: Arguments) -> Outcome {
    super::watch::repeat(&arguments.paths, arguments.watch, |_| run_once(&arguments))
}

fn run_once(arguments: &Arguments) -> Outcome {
    let (mut findings, mut checked) = (Vec::new(), 0);
    for path in &arguments.paths {
        let above =
            || path.ancestors().take(4).find(|folder| folder.join("chars").is_dir() && folder.join("data").is_dir());
        let game = GameFolder::at(arguments.game.as_deref().or_else(above).unwrap_or("".as_ref()));
        for target in check::find(path, &game)? {
            if arguments.fix {
                for (file, fixes) in fixes::apply(&target, &game, &arguments.allow)? {
                    terminal::tell(format_args!("{}: mended {}", file.display(), count(fixes, "problem")));
                }
            }
            findings.extend(check::check(&target, &game));
            checked += 1;
        }
    }
    findings.retain(|finding| !arguments.allow.contains(&finding.problem.code));
    check::sort(&mut findings);
    let errors = findings.iter().filter(|finding| finding.problem.severity == Severity::Error).count();
    let warnings = findings.len() - errors;

    if arguments.json {
        terminal::print_line(format_args!("{:#}", report::json(&findings)))?;
    } else {
        let totals = [(errors, "error"), (warnings, "warning"), (checked, "definition")];
        let [errors, warnings, checked] = totals.map(|(number, noun)| count(number, noun));
        let text = |renderer| {
            format!("{}{errors} and {warnings} in {checked}\n", report::text(&findings, arguments.all, &renderer))
        };
        terminal::print_styled(&text(Renderer::plain()), || text(Renderer::styled()))?;
    }
    Ok(ExitCode::from(u8::from(errors > 0 || arguments.strict && warnings > 0)))
}
