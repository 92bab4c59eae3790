//! The reports that `tournament` and `merge` end with.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::Outcome;
use crate::content::output;
use crate::report::terminal;
use crate::session::content;
use crate::tournament::record::Record;
use crate::tournament::standings::Standings;

#[derive(clap::Args)]
pub struct Reports {
    /// Write the standings and match-ups as CSV
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write them as one HTML page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

impl Reports {
    /// Refuses to write a report over one of these files.
    pub fn spare<'a>(&self, files: impl Iterator<Item = &'a PathBuf>) -> Result<(), String> {
        let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| content::absolute(path));
        let reports: Vec<_> = self.csv.iter().chain(&self.html).map(|path| real(path)).collect();
        let mut clashes = files.filter(|file| reports.contains(&real(file)));
        clashes.next().map_or(Ok(()), |file| Err(format!("{}: a report would overwrite it", file.display())))
    }

    pub fn write(&self, records: &[Record]) -> Outcome {
        let standings = Standings::of(records);
        let printed = terminal::print(standings.text());
        if let Some(path) = &self.csv {
            output::replace(path, &standings.csv()?)?;
        }
        if let Some(path) = &self.html {
            output::replace(path, standings.html().to_string().as_bytes())?;
        }
        printed?;
        Ok(ExitCode::SUCCESS)
    }
}
