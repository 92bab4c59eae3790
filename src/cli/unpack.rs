//! `statedef unpack`.

use std::path::PathBuf;
use std::process::ExitCode;

use super::Outcome;
use crate::authoring::archive;
use crate::content::output::{Existing, write_folder};
use crate::content::place::Place;
use crate::report::terminal;
use crate::report::wording::count;

const EXAMPLES: &str = "Examples:
  statedef unpack hero/hero.sff    # writes hero/hero-sff
  statedef unpack chars/kfm/kfm.snd --out sounds";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// An SFF or SND file
    file: PathBuf,
    /// The folder to write [default: NAME-sff or NAME-snd, beside the file]
    #[arg(long, short, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// Replace files that exist
    #[arg(long)]
    force: bool,
}

pub fn run(Arguments { file, out, force }: Arguments) -> Outcome {
    let (place, mut damaged) = (Place::on_disk(&file), Vec::new());
    let files = archive::unpack(&place, &mut damaged)?;
    let extension = file.extension().map_or("unpacked".into(), |extension| extension.to_string_lossy().to_lowercase());
    let out = out.unwrap_or_else(|| file.with_file_name(format!("{}-{extension}", place.stem())));
    write_folder(&out, &files, Existing::replace_if(force))?;
    damaged.iter().for_each(|damage| terminal::tell(format_args!("{place}: left out {damage}")));
    terminal::say(format_args!("wrote {} to {}", count(files.len(), "file"), out.display()));
    Ok(ExitCode::from(u8::from(!damaged.is_empty())))
}
