//! `statedef lsp`.

use std::io::{self, BufReader, ErrorKind};
use std::process::ExitCode;

use super::Outcome;
use crate::authoring::lsp;
use crate::report::terminal;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  statedef lsp    # an editor runs this, and talks to it on stdin and stdout")]
pub struct Arguments {
    /// Changes nothing: some editors pass it
    #[arg(long)]
    stdio: bool,
}

pub fn run(_: Arguments) -> Outcome {
    match lsp::serve(BufReader::new(io::stdin()), terminal::pipe()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        // The protocol asks for 1 unless the editor said `shutdown` first.
        ended => Ok(ExitCode::from(u8::from(!ended.unwrap_or(false)))),
    }
}
