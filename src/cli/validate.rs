use std::io::Read;
use std::process::ExitCode;

use super::Failure;
use super::input::Input;
use crate::judge::{USUAL_MAX_SIDE, strict};

/// Check that a file is a legal test, byte for byte, with sides of 3 to 10
///
/// An unreadable file is exit code 1 and wrong usage 2, which neither protocol takes for valid.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  marble-escape validate --protocol kattis < test.in")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    #[arg(long, value_enum, default_value_t = Protocol::Testlib)]
    protocol: Protocol,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Protocol {
    /// Exit 0 if it is valid, else 3
    Testlib,
    /// Exit 42 if it is valid, else 43
    Kattis,
}

pub fn run(Args { input, protocol }: &Args) -> Result<ExitCode, Failure> {
    let (valid, invalid) = match protocol {
        Protocol::Testlib => (0, 3),
        Protocol::Kattis => (42, 43),
    };
    let mut bytes = Vec::new();
    input
        .open()?
        .take(strict::ENOUGH_BYTES)
        .read_to_end(&mut bytes)
        .map_err(|error| input.unreadable(&error))?;
    strict::validate(&bytes, USUAL_MAX_SIDE).map_err(|fault| {
        Failure::new(format_args!("{}, {fault}", input.name())).with_exit_code(invalid)
    })?;
    Ok(ExitCode::from(valid))
}
