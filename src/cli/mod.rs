//! The command line: one file for each subcommand.

mod analyze;
pub mod budget;
mod completions;
pub mod failure;
pub mod flags;
mod generate;
mod healthcheck;
pub mod input;
mod replay;
mod requests;
mod serve;
mod solve;

use std::error::Error;
use std::ffi::OsStr;
use std::process::ExitCode;

use clap::error::ContextKind;
use clap::{Arg, CommandFactory, FromArgMatches, Parser};

use crate::grader;
pub use failure::Failure;

/// Solves and judges the Marble Escape tilt puzzle (Baekjoon 13459, 13460, 15644, 15653)
#[derive(Parser)]
#[command(name = "marble-escape", version, max_term_width = 110)]
#[command(
    after_help = "Example:\n  echo '####### #B..#.# #.#...# #R..#O# #######' | marble-escape solve --steps"
)]
enum Command {
    Serve(Box<serve::Args>),
    Healthcheck(healthcheck::Args),
    Solve(solve::Args),
    Analyze(analyze::Args),
    Replay(replay::Args),
    Generate(generate::Args),
    #[command(flatten)]
    Grader(Box<grader::Command>),
    Completions(completions::Args),
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    if let Some(exit_code) = grader::run_hidden_command() {
        return exit_code;
    }
    let command = match parse(&|_| true) {
        Ok(command) => command,
        Err(error) => {
            let refusal = grader::refuse_usage(&error).or_else(|| Some(bad_variable()?.report()));
            return refusal.unwrap_or_else(|| error.exit());
        }
    };
    let result = match command {
        Command::Serve(args) => serve::run(*args),
        Command::Healthcheck(args) => healthcheck::run(&args),
        Command::Solve(args) => solve::run(&args),
        Command::Analyze(args) => analyze::run(&args),
        Command::Replay(args) => replay::run(&args),
        Command::Generate(args) => generate::run(&args),
        Command::Grader(command) => command.run(),
        Command::Completions(args) => completions::run(&args),
    };
    result.unwrap_or_else(Failure::report)
}

/// Reads the arguments, and those variables that `is_read` lets through.
fn parse(is_read: &dyn Fn(&OsStr) -> bool) -> Result<Command, clap::Error> {
    let mut definition = Command::command();
    let with_variable = |flag: Arg| match flag.get_env() {
        Some(variable) if is_read(variable) && is_meant(&flag, variable) => flag,
        _ => flag.env(None),
    };
    for name in ["serve", "healthcheck"] {
        definition = definition.mut_subcommand(name, |command| command.mut_args(with_variable));
    }
    let matches =
        definition.try_get_matches_from(grader::with_testlib_flag(std::env::args_os()))?;
    Command::from_arg_matches(&matches)
}

/// Compose makes an empty variable of an unset one, so empty means unset. An empty secret stays an
/// error, since it would otherwise open the service in silence.
fn is_meant(flag: &Arg, variable: &OsStr) -> bool {
    let is_empty = std::env::var_os(variable).is_some_and(|value| value.is_empty());
    !is_empty || flag.is_hide_env_values_set()
}

/// The variable that spoils a sound command line, with the reason. clap names only its flag.
fn bad_variable() -> Option<Failure> {
    parse(&|_| false).ok()?;
    std::env::vars_os().find_map(|(name, _)| {
        let error = parse(&|variable| variable == name).err()?;
        let value = error.get(ContextKind::InvalidValue)?;
        let reason = error
            .source()
            .map_or(error.kind().to_string(), ToString::to_string);
        let name = name.display();
        let message = format!("the variable {name}: invalid value '{value}': {reason}");
        Some(Failure::usage(message))
    })
}
