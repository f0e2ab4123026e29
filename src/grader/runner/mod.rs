//! Builds one submission and runs it, under limits and confined.
//!
//! ```text
//! grader ──RunSpec──▶ supervisor ──starts──▶ launcher ══exec══▶ compiler or program
//!        ◀─Finished── watches, ends          sets the limits,
//!                     and cleans up          confines itself
//! ```
//!
//! The supervisor and the launcher are this same binary, under hidden commands.

mod build;
mod build_cache;
mod cores;
mod crash;
mod dotnet;
mod exposure;
mod java;
#[cfg(unix)]
mod launcher;
mod policy;
pub mod program;
mod run_spec;
#[cfg(unix)]
mod sandbox;
pub mod side_by_side;
pub mod source_tree;
#[cfg(unix)]
mod supervisor;
mod supervisor_handle;
mod toolchain;
mod trouble;

use std::process::ExitCode;

pub use exposure::{Exposure, check_hidden};
pub use policy::{Confine, LimitChoices, Runner};
pub use supervisor_handle::{SandboxError, check_sandbox, check_supervisor};

/// Does the work of a supervisor or a launcher, if that is what this process was started as.
pub fn run_hidden_command() -> Option<ExitCode> {
    match std::env::args_os().nth(1)?.to_str()? {
        #[cfg(unix)]
        run_spec::SUPERVISOR_COMMAND => Some(supervisor::main()),
        #[cfg(unix)]
        run_spec::LAUNCHER_COMMAND => Some(launcher::main()),
        _ => None,
    }
}
