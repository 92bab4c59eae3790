//! The reports that `tournament` and `merge` end with.

use std::path::PathBuf;
use std::process::ExitCode;

use super::Outcome;
use crate::content::claim::{Claim, keep_apart};
use crate::format::problem::LoadError;
use crate::report::terminal;
use crate::tournament::report::{CSV, HTML};
use crate::tournament::results::Results;
use crate::tournament::standings::Standings;

#[derive(clap::Args)]
pub struct Reports {
    /// Write the standings and match-ups as CSV
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write them as one HTML page, with the bracket of a Swiss or a knockout
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

pub struct Claimed {
    csv: Option<Claim>,
    html: Option<Claim>,
}

impl Reports {
    /// `out` is the results file that is written too.
    pub fn claim(&self, out: &Option<PathBuf>) -> Result<Claimed, LoadError> {
        keep_apart(&[out, &self.csv, &self.html])?;
        Ok(Claimed { csv: CSV.claim_any(&self.csv)?, html: HTML.claim_any(&self.html)? })
    }
}

impl Claimed {
    pub fn write(&self, results: &Results) -> Outcome {
        let standings = Standings::of(results);
        let printed = terminal::print(standings.text());
        if let Some(claim) = &self.csv {
            claim.write(&standings.csv()?)?;
        }
        if let Some(claim) = &self.html {
            claim.write(standings.html().to_string().as_bytes())?;
        }
        printed?;
        Ok(ExitCode::SUCCESS)
    }
}
