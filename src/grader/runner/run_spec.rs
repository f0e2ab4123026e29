//! What a grader and its supervisor tell each other, one line of JSON at a time.

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use serde::{Deserialize, Serialize};

pub const SUPERVISOR_COMMAND: &str = "--internal-supervisor";
#[cfg(unix)]
pub const LAUNCHER_COMMAND: &str = "--internal-launcher";

/// Everything about one process, each thing set on purpose.
#[derive(Clone, Serialize, Deserialize)]
pub struct RunSpec {
    /// With none, the launcher only shows that it can confine itself.
    pub argv: Vec<OsString>,
    pub environment: Vec<(String, OsString)>,
    /// Whether `environment` adds to the grader's, and does not replace it.
    pub inherits_environment: bool,
    /// Where it starts: the one place that it may write to, if confined.
    pub folder: PathBuf,
    /// Whether `folder` is made for this run, and removed after it.
    pub is_folder_fresh: bool,
    pub input: String,
    pub limits: RunLimits,
    /// How far it yields the CPU to others, from 0 to 19.
    pub niceness: i32,
    /// Whether it ends by SIGSYS when it is about to end itself by SIGKILL or SIGTERM.
    pub traps_own_signals: bool,
    pub confinement: Option<Confinement>,
    /// The id of the user and group to run as, if not ours.
    pub user: Option<u32>,
}

impl RunSpec {
    /// That folder is then its home and its place for temporary files too, if it is given those.
    pub fn in_folder(mut self, folder: PathBuf) -> Self {
        for (name, value) in &mut self.environment {
            if name == "HOME" || name == "TMPDIR" {
                *value = folder.clone().into();
            }
        }
        Self { folder, ..self }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Confinement {
    /// The files and folders that it may read and execute.
    pub readable: Vec<OsString>,
    pub may_start_processes: bool,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct RunLimits {
    pub cpu: Duration,
    /// Resident memory; a limit on address space would stop a JVM. The stack may grow to it.
    pub memory_bytes: u64,
    pub output_bytes: usize,
    pub disk_bytes: u64,
    /// Of all its processes together.
    pub threads: u64,
}

impl RunLimits {
    /// How long it may sleep or wait. Waiting for a busy CPU does not count.
    pub fn waiting(&self) -> Duration {
        3 * self.cpu
    }
}

#[derive(Serialize, Deserialize)]
pub struct Finished {
    pub ending: Ending,
    pub stdout: String,
    /// Its start and its end, if there was much.
    pub stderr: String,
    pub cpu: Duration,
    pub memory_bytes: u64,
    /// What was left on its disk when it ended.
    pub free_disk_bytes: u64,
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Exited(i32),
    /// By its name, such as `SIGSEGV`.
    Signalled(String),
    Over(Limit),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Limit {
    Cpu,
    Waiting,
    Memory,
    Output,
    Disk,
    Threads,
}

impl Ending {
    pub const CLEAN: Self = Self::Exited(0);

    /// Whether it failed by itself, and not at a limit.
    pub fn is_crash(&self) -> bool {
        !matches!(self, Self::Exited(0) | Self::Over(_))
    }
}

/// Each of the supervisor's lines: first its scratch folder, then what came of each run.
pub type Reply<T> = Result<T, SupervisorError>;

/// An `io::Error` of the supervisor's, as its message.
#[derive(Debug, Serialize, Deserialize, thiserror::Error)]
#[error("{0}")]
pub struct SupervisorError(pub String);

pub fn own_binary() -> io::Result<PathBuf> {
    // This path stays right even when the file is replaced by an upgrade.
    let own = PathBuf::from("/proc/self/exe");
    if own.exists() {
        Ok(own)
    } else {
        std::env::current_exe()
    }
}

/// This binary again.
pub fn hidden_command(name: &str) -> io::Result<Command> {
    let mut command = Command::new(own_binary()?);
    // In a group of its own, it is spared a terminal's Ctrl-C and Ctrl-Z.
    #[cfg(unix)]
    {
        use std::os::unix::process::CommandExt;
        command.arg0("marble-escape").process_group(0);
    }
    command.arg(name);
    Ok(command)
}
