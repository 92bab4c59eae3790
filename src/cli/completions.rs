//! `statedef completions`.

use std::process::ExitCode;

use clap::CommandFactory;
use clap_complete::Shell;

use super::Outcome;
use crate::report::terminal;

const EXAMPLES: &str = "Examples:
  statedef completions bash > ~/.local/share/bash-completion/completions/statedef
  statedef completions zsh > ~/.zfunc/_statedef       # a folder in your fpath
  statedef completions fish > ~/.config/fish/completions/statedef.fish
  statedef completions powershell | Out-String | Invoke-Expression    # a line for your $PROFILE";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The shell to write the script for
    shell: Shell,
}

pub fn run(Arguments { shell }: Arguments) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut super::Arguments::command(), "statedef", &mut script);
    terminal::print(String::from_utf8(script)?)?;
    Ok(ExitCode::SUCCESS)
}
