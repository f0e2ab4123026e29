//! `completions`: prints a shell's completion script.

use std::io::{self, Write};
use std::process::ExitCode;

use clap::CommandFactory;
use clap_complete::Shell;

use super::{Command, Failure};

/// Print a shell's completion script
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(marble-escape completions bash)")]
pub struct Args {
    shell: Shell,
}

pub fn run(Args { shell }: &Args) -> Result<ExitCode, Failure> {
    // Into memory first, since clap_complete panics if it cannot write.
    let mut script = Vec::new();
    clap_complete::generate(
        *shell,
        &mut Command::command(),
        "marble-escape",
        &mut script,
    );
    io::stdout()
        .write_all(&script)
        .map_err(Failure::of_output)?;
    Ok(ExitCode::SUCCESS)
}
