//! `statedef pack`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::Outcome;
use crate::authoring::archive::{MANIFEST, Packing};
use crate::content::output::{Existing, refuse_existing};
use crate::report::terminal;

const EXAMPLES: &str = "Examples:
  statedef pack hero/hero-sff --force    # replaces hero/hero.sff
  statedef pack hero/hero-sff --out draft.sff";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A manifest, or the folder that holds it
    manifest: PathBuf,
    /// The file to write [default: NAME.sff or NAME.snd, beside the folder NAME-sff or NAME-snd]
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

pub fn run(Arguments { manifest, out, force }: Arguments) -> Outcome {
    let manifest = if manifest.is_dir() { manifest.join(MANIFEST) } else { manifest };
    let packing = Packing::read(&manifest)?;
    let (kind, extension) = packing.kind();
    let out = out.or_else(|| beside(&manifest, extension)).ok_or("say where to write it with --out")?;
    refuse_existing(&out, Existing::replace_if(force))?;
    let (claim, mut doubts) = (kind.claim(&out)?, Vec::new());
    claim.write(&packing.pack(&mut doubts)?)?;
    doubts.iter().for_each(terminal::warn);
    terminal::say(format_args!("wrote {}", out.display()));
    Ok(ExitCode::SUCCESS)
}

/// `hero.sff`, for the manifest in `hero-sff`.
fn beside(manifest: &Path, extension: &str) -> Option<PathBuf> {
    let folder = manifest.parent()?;
    let name = folder.file_name()?.to_string_lossy();
    let stem = name.strip_suffix(&format!("-{extension}")).unwrap_or(&name);
    Some(folder.with_file_name(format!("{stem}.{extension}")))
}
