//! `task`: prints a new task file.

use std::io::{self, Write};
use std::process::ExitCode;

use super::Failure;
use crate::api::MAX_WHOLE;
use crate::api::task::file::template;
use crate::judge::Problem;

/// Print a new task file: everything that decides a score, with a fresh secret seed
#[derive(clap::Args)]
#[command(after_help = "Example:\n  marble-escape task --problem 13460 > hw3.toml")]
pub struct Args {
    /// 13459, 13460, 15644 or 15653
    #[arg(long, value_name = "P")]
    problem: Problem,
}

pub fn run(args: &Args) -> Result<ExitCode, Failure> {
    let seed = getrandom::u64()
        .map_err(|error| Failure::new(format_args!("cannot make a seed: {error}")))?;
    let text = template(args.problem, seed & MAX_WHOLE);
    io::stdout()
        .write_all(text.as_bytes())
        .map_err(Failure::of_output)?;
    Ok(ExitCode::SUCCESS)
}
