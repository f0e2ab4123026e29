//! The command line: one file for each subcommand.

mod drawing;
mod failure;
mod healthcheck;
mod input;
mod serve;
mod solve;

use std::process::ExitCode;

use clap::Parser;

use failure::Failure;

/// Solves and judges the Marble Escape tilt puzzle (Baekjoon 13459, 13460, 15644, 15653)
#[derive(Parser)]
#[command(name = "marble-escape", version, max_term_width = 110)]
#[command(
    after_help = "Example:\n  echo '####### #B..#.# #.#...# #R..#O# #######' | marble-escape solve --steps"
)]
enum Command {
    Serve(serve::Args),
    Healthcheck(healthcheck::Args),
    Solve(solve::Args),
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Serve(args) => serve::run(args),
        Command::Healthcheck(args) => healthcheck::run(&args),
        Command::Solve(args) => solve::run(&args),
    };
    result.unwrap_or_else(Failure::report)
}
