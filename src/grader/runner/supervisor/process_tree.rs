//! Reads the CPU time, memory, threads and files of a running program from Linux's `/proc`. Other systems have
//! none, so there a program is stopped only by the clock, and its other limits are checked after it
//! ends.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rustix::param::clock_ticks_per_second;
use rustix::process::{Pid, Signal, WaitOptions, getpid, kill_process, waitpid};

use super::descriptors::Held;
use super::scratch::is_out_of_reach;
use crate::grader::runner::run_spec::RunSpec;

/// Far beyond any limit. Counting on would only delay the end of a fork bomb.
const MAX_COUNTED_THREADS: u64 = 2048;

#[derive(Default)]
pub struct ProcessUsage {
    pub cpu: Duration,
    pub memory_bytes: u64,
    pub held: Held,
    pub threads: u64,
    /// Whether any thread is running, or is kept from it by a busy CPU or disk.
    pub wants_to_run: bool,
}

/// Fails where every program would seem to use nothing.
#[cfg(target_os = "linux")]
pub fn check_visible() -> std::io::Result<()> {
    let cause = if !fs::read_link("/proc/self").is_ok_and(|id| id == *getpid().to_string()) {
        "/proc is missing, or shows the processes of another namespace"
    } else if fs::read("/proc/thread-self/children").is_err() {
        "this kernel does not list a process's children (CONFIG_PROC_CHILDREN)"
    } else {
        return Ok(());
    };
    Err(std::io::Error::other(format!(
        "{cause}, so their limits would not hold"
    )))
}

/// Right now, and of all together.
pub fn usage_of_descendants(spec: &RunSpec) -> ProcessUsage {
    let mut usage = ProcessUsage::default();
    let mut pending = children(&threads(getpid()));
    while let Some(process) = pending.pop() {
        let threads = threads(process);
        usage.threads += threads.len() as u64;
        if usage.threads > MAX_COUNTED_THREADS {
            break;
        }
        let folder = PathBuf::from(format!("/proc/{process}"));
        usage.cpu += Statistics::of(&folder).cpu();
        // All threads share one memory, but one that has exited no longer shows it.
        let living = threads
            .iter()
            .find_map(|thread| Some((thread, memory_bytes(thread)?)));
        if let Some((thread, bytes)) = living {
            usage.memory_bytes += bytes;
            let is_denied = usage
                .held
                .add(thread, spec)
                .is_err_and(|error| is_out_of_reach(&error));
            // So it also is for a process that is exiting, and may be for one that runs as another user.
            usage.held.is_hidden |=
                is_denied && spec.confinement.is_some() && memory_bytes(thread).is_some();
        }
        usage.wants_to_run = usage.wants_to_run
            || threads
                .iter()
                .any(|thread| Statistics::of(thread).wants_to_run());
        pending.extend(children(&threads));
    }
    usage.memory_bytes += usage.held.memory_bytes();
    usage
}

/// Each one's children become ours in turn. One that we may not signal is given up on.
pub fn end_descendants() {
    loop {
        let mut strays = children(&threads(getpid()));
        strays.retain(|&stray| kill_process(stray, Signal::KILL).is_ok());
        if strays.is_empty() {
            return;
        }
        for stray in strays {
            _ = waitpid(Some(stray), WaitOptions::empty());
        }
    }
}

pub fn own_peak_bytes() -> u64 {
    let status = read(Path::new("/proc/self"), "status");
    1024 * field(&status, "VmHWM:").unwrap_or(0)
}

fn threads(process: Pid) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(format!("/proc/{process}/task")) else {
        return Vec::new();
    };
    entries.flatten().map(|thread| thread.path()).collect()
}

fn children(threads: &[PathBuf]) -> Vec<Pid> {
    let mut children = Vec::new();
    for thread in threads {
        let list = read(thread, "children");
        let ids = list.split_whitespace().flat_map(str::parse);
        children.extend(ids.filter_map(Pid::from_raw));
    }
    children
}

fn memory_bytes(thread: &Path) -> Option<u64> {
    memory_in(&read(thread, "status"))
}

/// Page tables count too, since reading untouched memory grows nothing else. gVisor does not show them.
fn memory_in(status: &str) -> Option<u64> {
    Some(1024 * (field(status, "VmRSS:")? + field(status, "VmPTE:").unwrap_or(0)))
}

/// Empty if the process has gone. A process's name may hold any bytes.
fn read(folder: &Path, file: &str) -> String {
    let bytes = fs::read(folder.join(file)).unwrap_or_default();
    String::from_utf8_lossy(&bytes).into_owned()
}

fn field(text: &str, name: &str) -> Option<u64> {
    let rest = text.lines().find_map(|line| line.strip_prefix(name))?;
    rest.split_whitespace().next()?.parse().ok()
}

/// A `stat` file.
struct Statistics(String);

impl Statistics {
    fn of(folder: &Path) -> Self {
        Self(read(folder, "stat"))
    }

    /// As proc_pid_stat(5) numbers them. The second is a name in brackets.
    fn field(&self, number: usize) -> Option<&str> {
        let (_, after_name) = self.0.rsplit_once(')')?;
        after_name.split_whitespace().nth(number - 3)
    }

    fn wants_to_run(&self) -> bool {
        matches!(self.field(3), Some("R" | "D"))
    }

    /// Its own, and that of the children that it has waited for.
    fn cpu(&self) -> Duration {
        let fields = (14..=17).filter_map(|number| self.field(number));
        let ticks: u64 = fields.flat_map(str::parse::<u64>).sum();
        Duration::from_millis(ticks * 1000 / clock_ticks_per_second())
    }
}

#[cfg(test)]
mod tests {
    use super::memory_in;

    #[test]
    fn memory_is_read_with_page_tables_and_without() {
        assert_eq!(memory_in("VmRSS:\t 8 kB\nVmPTE:\t 2 kB\n"), Some(10 * 1024));
        assert_eq!(
            memory_in("VmSize:\t 99 kB\nVmRSS:\t 8 kB\n"),
            Some(8 * 1024)
        );
        assert_eq!(memory_in("State:\tZ (zombie)\n"), None);
    }
}
