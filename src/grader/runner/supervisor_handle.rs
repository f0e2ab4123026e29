//! Starts a supervisor process, and asks it to run things. See `supervisor` for the other side.

use std::io::{self, BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use serde::de::DeserializeOwned;

use super::run_spec::{
    Confinement, Ending, Finished, Reply, RunLimits, RunSpec, SUPERVISOR_COMMAND, hidden_command,
};
use crate::solver::Budget;

/// How soon a wait ends once the work is no longer wanted.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// Once it is dropped, no process or file of it is left.
pub struct SupervisorHandle {
    pub scratch: PathBuf,
    supervisor: Child,
    replies: Receiver<String>,
    /// Any wait for the supervisor ends when this stops.
    pub budget: Budget,
}

impl SupervisorHandle {
    pub fn open(budget: &Budget) -> io::Result<Self> {
        if !cfg!(unix) {
            return Err(io::Error::other(
                "programs cannot be run on this system; use the judge image",
            ));
        }
        let mut command = hidden_command(SUPERVISOR_COMMAND)?;
        let mut supervisor = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()?;
        let pipe = supervisor.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?;

        let (sender, replies) = mpsc::channel();
        let mut supervisor = Self {
            scratch: PathBuf::new(),
            supervisor,
            replies,
            budget: budget.clone(),
        };
        std::thread::Builder::new()
            .name("supervisor".into())
            .spawn(move || {
                for line in BufReader::new(pipe).lines().map_while(Result::ok) {
                    _ = sender.send(line);
                }
            })?;
        supervisor.scratch = supervisor.reply()?;
        Ok(supervisor)
    }

    /// A user id for its programs, from the 5,000 that Debian and Ubuntu keep free of people. Supervisors
    /// that run side by side were started close together, so they get different ones.
    pub fn spare_user(&self) -> u32 {
        60_000 + self.supervisor.id() % 5000
    }

    pub fn run(&mut self, spec: &RunSpec) -> io::Result<Finished> {
        let mut line = serde_json::to_vec(spec)?;
        line.push(b'\n');
        let requests = self
            .supervisor
            .stdin
            .as_mut()
            .ok_or(io::ErrorKind::BrokenPipe)?;
        requests.write_all(&line)?;
        self.reply()
    }

    fn reply<T: DeserializeOwned>(&self) -> io::Result<T> {
        loop {
            self.budget.check(0).map_err(io::Error::other)?;
            match self.replies.recv_timeout(POLL_INTERVAL) {
                Ok(line) => {
                    let reply: Reply<T> = serde_json::from_str(&line)?;
                    return reply.map_err(io::Error::other);
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(io::Error::other("the process that watched it was ended"));
                }
            }
        }
    }
}

impl Drop for SupervisorHandle {
    /// Waiting closes the supervisor's input, which is its sign to clean up and exit.
    fn drop(&mut self) {
        _ = self.supervisor.wait();
    }
}

#[derive(Debug, thiserror::Error)]
pub enum SandboxError {
    /// Then no limit would hold, with a sandbox or without.
    #[error("programs cannot be supervised here: {0}")]
    NoSupervisor(io::Error),
    #[error("there is no sandbox here: {0}")]
    Missing(io::Error),
}

pub fn check_supervisor() -> Result<SupervisorHandle, SandboxError> {
    SupervisorHandle::open(&Budget::NO_SEARCH).map_err(SandboxError::NoSupervisor)
}

/// Really confines a process, and tells what is lacking if that fails.
pub fn check_sandbox() -> Result<(), SandboxError> {
    let mut supervisor = check_supervisor()?;
    let spec = RunSpec {
        argv: Vec::new(),
        environment: Vec::new(),
        inherits_environment: false,
        folder: supervisor.scratch.join("run"),
        is_folder_fresh: true,
        input: String::new(),
        limits: RunLimits {
            cpu: Duration::from_secs(10),
            memory_bytes: 1 << 30,
            output_bytes: 1 << 10,
            disk_bytes: 1 << 20,
            threads: 16,
        },
        niceness: 0,
        traps_own_signals: false,
        user: None,
        confinement: Some(Confinement {
            readable: Vec::new(),
            may_start_processes: false,
        }),
    };
    match supervisor.run(&spec).map_err(SandboxError::Missing)?.ending {
        Ending::CLEAN => Ok(()),
        other => Err(SandboxError::Missing(io::Error::other(format!(
            "a confined process ended with {other:?}"
        )))),
    }
}
