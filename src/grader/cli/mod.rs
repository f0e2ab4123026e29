//! The grader's commands.

mod check;
mod grade;
mod statement;
mod suite;
mod task;
mod task_flags;
mod validate;

use std::process::ExitCode;

use crate::cli::Failure;
pub use check::{refuse_usage, with_testlib_flag};

#[derive(clap::Subcommand)]
pub enum Command {
    Check(check::Args),
    Validate(validate::Args),
    Task(task::Args),
    Statement(statement::Args),
    Suite(suite::Args),
    Grade(Box<grade::Args>),
}

impl Command {
    pub fn run(&self) -> Result<ExitCode, Failure> {
        match self {
            Self::Check(args) => check::run(args),
            Self::Validate(args) => validate::run(args),
            Self::Task(args) => task::run(args),
            Self::Statement(args) => statement::run(args),
            Self::Suite(args) => suite::run(args),
            Self::Grade(args) => grade::run(args),
        }
    }
}
