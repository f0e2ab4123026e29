//! The flags of `grade`.

use std::ffi::OsString;
use std::path::PathBuf;

use crate::cli::flags::Lang;
use crate::grader::class::Layout;
use crate::grader::class::report::Format;
use crate::grader::cli::task_flags::TaskFlags;

/// Run submissions on a suite, and find a small board that breaks each wrong one
///
/// Exit 0 if all are accepted, 1 if any failed, 2 for wrong usage, and 3 if one could not be graded.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  marble-escape grade --task hw3.toml main.cpp
  marble-escape grade --task hw3.toml --report moodle --worksheet grades.csv --feedback feedback.zip download.zip
  marble-escape grade --task hw3.toml -- node solution.js")]
pub struct Args {
    /// Sources, executables, folders, or .zip, .tar or .tar.gz files
    #[arg(value_name = "PATH", required_unless_present = "command")]
    pub paths: Vec<PathBuf>,

    /// A command to grade instead; it may read the files and folders that it names
    #[arg(value_name = "COMMAND", last = true, conflicts_with = "paths")]
    pub command: Vec<OsString>,

    /// How paths become students [default: files for a folder, auto for an archive]
    #[arg(long, value_enum)]
    pub layout: Option<Layout>,

    /// Grade only this student out of a download; may be repeated
    #[arg(long, value_name = "NAME_OR_ID")]
    pub student: Vec<String>,

    /// Keep each finished grade in this folder, and reuse it while the source, the task and the tools are the same
    #[arg(long, value_name = "DIR")]
    pub resume: Option<PathBuf>,

    #[command(flatten)]
    pub task: TaskFlags,

    #[command(flatten, next_help_heading = "Running")]
    pub running: Running,

    #[command(flatten, next_help_heading = "Reporting")]
    pub reporting: Reporting,
}

#[derive(clap::Args)]
pub struct Running {
    /// Whether programs are kept from your files, network and processes
    #[arg(long, value_enum, default_value_t = Sandbox::Require)]
    pub sandbox: Sandbox,

    /// Output for one case
    #[arg(long, value_name = "BYTES", default_value_t = 1 << 20, value_parser = clap::value_parser!(u32).range(1..))]
    pub output_limit_bytes: u32,

    /// Programs run at once: several submissions, or several cases of one [default: the CPUs this process may use]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
}

#[derive(clap::Args)]
pub struct Reporting {
    #[arg(long, value_enum, default_value_t = Format::Text)]
    pub report: Format,

    /// Your export from Canvas or Moodle, to fill the scores into
    #[arg(long, value_name = "FILE")]
    pub worksheet: Option<PathBuf>,

    /// The assignment in Canvas that gets the scores [default: the worksheet's only one]
    #[arg(long, value_name = "NAME")]
    pub assignment: Option<String>,

    /// A new folder or .zip, for a page for each student
    #[arg(long, value_name = "PATH")]
    pub feedback: Option<PathBuf>,

    #[command(flatten)]
    pub lang: Lang,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Sandbox {
    /// Confine every program, or exit 3
    Require,
    /// The same, but root runs them as an unused user where there is no sandbox
    Auto,
    /// Run everything with your rights
    Off,
}
