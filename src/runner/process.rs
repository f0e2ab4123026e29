//! Runs one process to its end, or to a limit.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read};
use std::os::fd::OwnedFd;
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, WaitId, WaitIdOptions, waitid};

use super::Supervisor;
use super::process_tree::{self, Usage};

/// How often a running process's CPU time and memory are looked at.
const TICK: Duration = Duration::from_millis(10);
/// Between closing its output and exiting, a process takes about this long.
const EXIT_PAUSE: Duration = Duration::from_micros(50);
const KEPT_STDERR_BYTES: usize = 8 * 1024;

#[derive(Clone, Copy)]
pub struct Limits {
    pub cpu: Duration,
    /// Resident memory; a limit on address space would stop a JVM.
    pub memory_bytes: u64,
    pub output_bytes: usize,
}

impl Limits {
    /// For a process that sleeps or waits, and so uses no CPU.
    pub fn by_the_clock(&self) -> Duration {
        3 * self.cpu
    }

    fn passed_by(&self, usage: Usage) -> Option<Ending> {
        if usage.memory_bytes > self.memory_bytes {
            Some(Ending::OverMemory)
        } else {
            (usage.cpu > self.cpu).then_some(Ending::OverTime)
        }
    }
}

#[derive(Clone, Copy)]
pub enum Ending {
    Exited(ExitStatus),
    OverTime,
    OverMemory,
    OverOutput,
}

pub struct Run {
    pub ending: Ending,
    pub stdout: Vec<u8>,
    /// Only its start.
    pub stderr: Vec<u8>,
}

/// Temporary files go to the folder too. The locale is fixed, so that marks do not depend on the grader's.
pub fn command_in(folder: &Path, words: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Command {
    let mut words = words.into_iter();
    let mut command = words.next().map_or_else(|| Command::new(""), Command::new);
    command
        .args(words)
        .current_dir(folder)
        .env("TMPDIR", folder)
        .env("LC_ALL", "C.UTF-8");
    command
}

pub fn run(
    command: &mut Command,
    stdin: Stdio,
    limits: &Limits,
    supervisor: &Supervisor,
) -> io::Result<Run> {
    let mut child = supervisor.spawn(
        command
            .stdin(stdin)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped()),
    )?;
    let mut pipes = [
        Pipe::new(child.stdout.take(), limits.output_bytes.saturating_add(1)),
        Pipe::new(child.stderr.take(), KEPT_STDERR_BYTES),
    ];
    let watched = watch(&child, &mut pipes, limits, supervisor);
    let end = supervisor.end(child)?;

    // A child's peak starts from its parent's, so it says nothing unless it is higher than ours.
    let peak = Some(end.rusage.maxrss).filter(|&peak| peak > process_tree::own_peak_bytes());
    let usage = Usage {
        cpu: end.rusage.utime + end.rusage.stime,
        memory_bytes: peak.unwrap_or(0),
    };
    let ending = watched?
        .or(limits.passed_by(usage))
        .unwrap_or(Ending::Exited(end.status));
    let [stdout, stderr] = pipes.map(|pipe| pipe.bytes);
    Ok(Run {
        ending,
        stdout,
        stderr,
    })
}

/// Collects output until the child exits, or tells which limit it passed first.
fn watch(
    child: &Child,
    pipes: &mut [Pipe; 2],
    limits: &Limits,
    supervisor: &Supervisor,
) -> io::Result<Option<Ending>> {
    let (id, began) = (Pid::from_child(child), Instant::now());
    let mut next_look = TICK;
    loop {
        let has_exited = waitid(
            WaitId::Pid(id),
            WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT,
        )?
        .is_some();
        let pause = match pipes.iter().any(|pipe| pipe.source.is_some()) {
            _ if has_exited => Duration::ZERO,
            true => TICK,
            false => (began.elapsed() / 16).clamp(EXIT_PAUSE, TICK),
        };
        let [has_more_output, _] = read_ready(pipes, pause)?;
        if pipes[0].bytes.len() > limits.output_bytes {
            return Ok(Some(Ending::OverOutput));
        } else if has_exited && !has_more_output {
            return Ok(None);
        } else if supervisor.stop_signal().is_some() {
            return Err(io::ErrorKind::Interrupted.into());
        } else if began.elapsed() > limits.by_the_clock() {
            return Ok(Some(Ending::OverTime));
        } else if began.elapsed() > next_look {
            next_look = began.elapsed() + TICK;
            if let Some(ending) = limits.passed_by(process_tree::usage(id)) {
                return Ok(Some(ending));
            }
        }
    }
}

struct Pipe {
    /// `None` once it has ended.
    source: Option<File>,
    bytes: Vec<u8>,
    max_bytes: usize,
}

impl Pipe {
    fn new(source: Option<impl Into<OwnedFd>>, max_bytes: usize) -> Self {
        Self {
            source: source.map(|source| source.into().into()),
            bytes: Vec::new(),
            max_bytes,
        }
    }

    fn read_once(&mut self) -> io::Result<()> {
        let mut buffer = [0; 16 * 1024];
        match self
            .source
            .as_mut()
            .map_or(Ok(0), |source| source.read(&mut buffer))?
        {
            0 => self.source = None,
            length => self
                .bytes
                .extend(&buffer[..length.min(self.max_bytes - self.bytes.len())]),
        }
        Ok(())
    }
}

/// Waits at most `pause` for either pipe, and tells which were read.
fn read_ready(pipes: &mut [Pipe; 2], pause: Duration) -> io::Result<[bool; 2]> {
    let open = pipes.iter().filter_map(|pipe| pipe.source.as_ref());
    let mut polled: Vec<_> = open
        .map(|source| PollFd::new(source, PollFlags::IN))
        .collect();
    let pause = Timespec::try_from(pause).map_err(io::Error::other)?;
    rustix::io::retry_on_intr(|| poll(&mut polled, Some(&pause)))?;
    let mut events = polled.iter().map(PollFd::revents);
    let ready = pipes.each_ref().map(|pipe| {
        pipe.source.is_some() && events.next().is_some_and(|events| !events.is_empty())
    });
    pipes
        .iter_mut()
        .zip(ready)
        .filter(|(_, is_ready)| *is_ready)
        .try_for_each(|(pipe, _)| pipe.read_once())?;
    Ok(ready)
}
