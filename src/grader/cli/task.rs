//! `task`: prints a new task file.

use std::io::{self, Write};
use std::process::ExitCode;

use super::task_flags::TaskFlags;
use crate::cli::Failure;
use crate::grader::task::file;

/// Print a new task file: everything that decides a score, with a fresh secret seed
///
/// With --task it prints that task in the current format, with the same seed.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  marble-escape task --problem 13460 --max-moves 14 > hw3.toml")]
pub struct Args {
    #[command(flatten)]
    task: TaskFlags,
}

pub fn run(args: &Args) -> Result<ExitCode, Failure> {
    let text = file::write(&args.task.task()?);
    io::stdout()
        .write_all(text.as_bytes())
        .map_err(Failure::of_output)?;
    Ok(ExitCode::SUCCESS)
}
