//! Builds one submission and runs it, under limits and confined.
//!
//! ```text
//! grader ──orders──▶ minder ──starts──▶ launcher ══exec══▶ compiler or program
//!        ◀─reports── watches, ends      sets the limits,
//!                    and cleans up      confines itself
//! ```
//!
//! The minder and the launcher are this same binary, under hidden commands.

mod build;
mod crash;
mod examine;
mod java;
mod language;
#[cfg(unix)]
mod launcher;
#[cfg(unix)]
mod minder;
mod order;
#[cfg(unix)]
mod sandbox;
mod source;
mod toolchain;
mod workshop;

use std::process::ExitCode;

pub use examine::{Confine, LimitChoices, Program, Progress, Runner};
pub use language::{LANGUAGES, Language};
pub use source::{MAX_SOURCE_BYTES, Source, SourceFile};
pub use toolchain::is_readable_in_sandbox;
pub use workshop::check_sandbox;

/// Does the work of a minder or a launcher, if that is what this process was started as.
pub fn run_hidden_command() -> Option<ExitCode> {
    match std::env::args_os().nth(1)?.to_str()? {
        #[cfg(unix)]
        order::MINDER_COMMAND => Some(minder::main()),
        #[cfg(unix)]
        order::LAUNCHER_COMMAND => Some(launcher::main()),
        _ => None,
    }
}
