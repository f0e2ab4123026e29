//! The grading of programs: tasks, suites, running, scores, explanations, classes and handouts.
//!
//! It builds on the solver's half, which knows only what is exported here.

mod api;
mod class;
mod cli;
mod explain;
mod export;
mod grading;
mod judging;
mod program;
mod run;
mod runner;
mod service;
mod statement;
mod strict;
mod suite;
mod task;

pub use cli::{Command, refuse_usage, with_testlib_flag};
pub use runner::run_hidden_command;
#[cfg(test)]
pub use service::routes;
pub use service::{SubmitSettings, extension};
