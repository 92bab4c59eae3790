//! `statedef pack`.

use std::path::PathBuf;
use std::process::ExitCode;

use super::Outcome;
use crate::tools::archive::{self, MANIFEST};
use crate::tools::output::{Existing, write_file};

#[derive(clap::Args)]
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
    let (bytes, extension) = archive::pack(&manifest)?;
    let beside =
        || {
            let folder = manifest.parent()?;
            let name = folder.file_name()?.to_string_lossy();
            Some(folder.with_file_name(format!(
                "{}.{extension}",
                name.strip_suffix(&format!("-{extension}")).unwrap_or(&name)
            )))
        };
    let out = out.or_else(beside).ok_or("say where to write it with --out")?;
    write_file(&out, &bytes, Existing::replace_if(force))?;
    eprintln!("wrote {}", out.display());
    Ok(ExitCode::SUCCESS)
}
