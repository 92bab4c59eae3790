//! `statedef trace`.

use std::io::{BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use super::Outcome;
use crate::script::game_folder::GameFolder;
use crate::tools::case::Case;
use crate::tools::trace;

#[derive(clap::Args)]
pub struct Arguments {
    /// The case's TOML file
    case: PathBuf,
    /// Take common1.cns and fightfx.air from this game folder, not from the bundled data
    #[arg(long, value_name = "FOLDER")]
    game: Option<PathBuf>,
}

pub fn run(arguments: Arguments) -> Outcome {
    let case = Case::load(&arguments.case, &arguments.game.map(GameFolder::at).unwrap_or_default())?;
    let mut fight = case.start();
    let mut out = BufWriter::new(std::io::stdout().lock());
    writeln!(out, "{}", trace::HEADER)?;
    for tick in 0..case.file.ticks {
        case.step(&mut fight, tick, None);
        trace::write_tick(&mut fight, &mut out)?;
    }
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}
