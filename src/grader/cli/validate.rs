//! `validate`: checks that a file is a legal test input.

use std::io::Read;
use std::path::PathBuf;
use std::process::ExitCode;

use crate::cli::Failure;
use crate::cli::input::Input;
use crate::grader::strict;
use crate::grader::task::{TaskFields, file};
use crate::judge::USUAL_MAX_SIDE;

/// Check that a file is a legal test, byte for byte, with sides of 3 to 10 or a task's `max_side`
///
/// An unreadable file is exit code 1 and wrong usage 2, which neither protocol takes for valid.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  marble-escape validate --protocol kattis < test.in")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    #[arg(long, value_enum, default_value_t = Protocol::Testlib)]
    protocol: Protocol,
    /// A task file, for its `max_side`
    #[arg(long, value_name = "FILE")]
    task: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Protocol {
    /// Exit 0 if it is valid, else 3
    Testlib,
    /// Exit 42 if it is valid, else 43
    Kattis,
}

pub fn run(
    Args {
        input,
        protocol,
        task,
    }: &Args,
) -> Result<ExitCode, Failure> {
    let (valid, invalid) = match protocol {
        Protocol::Testlib => (0, 3),
        Protocol::Kattis => (42, 43),
    };
    let max_side = match task {
        Some(path) => {
            file::open(path, TaskFields::default())
                .map_err(Failure::usage)?
                .cases
                .spec
                .problem
                .max_side
        }
        None => USUAL_MAX_SIDE,
    };
    let mut bytes = Vec::new();
    input
        .open()?
        .take(strict::ENOUGH_BYTES)
        .read_to_end(&mut bytes)
        .map_err(|error| input.unreadable(&error))?;
    strict::validate(&bytes, max_side).map_err(|fault| {
        Failure::new(format_args!("{}, {fault}", input.name())).with_exit_code(invalid)
    })?;
    Ok(ExitCode::from(valid))
}
