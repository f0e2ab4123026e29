//! Sets its own limits, confines itself, and becomes the program.
//!
//! Doing so in a process of its own, and not between `fork` and `exec`, needs no `unsafe`.

use std::fs::File;
use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, ExitCode};

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::order::Order;
use super::sandbox;

/// A launcher that fails exits with this, and leaves the cause in a file that no program can reach.
pub const FAILED: u8 = 126;
const MAX_OPEN_FILES: u64 = 1024;

/// Its arguments are that file's path and an [`Order`].
pub fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(2).collect();
    let [trouble, order] = &arguments[..] else {
        return FAILED.into();
    };
    let Ok(mut trouble) = File::create(Path::new(trouble)) else {
        return FAILED.into();
    };

    let order = serde_json::from_slice(order.as_encoded_bytes()).map_err(io::Error::from);
    match order.and_then(|order| launch(&order)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            _ = write!(trouble, "{error}");
            FAILED.into()
        }
    }
}

fn launch(order: &Order) -> io::Result<()> {
    set_limits(order)?;
    if let Some(confinement) = &order.confinement {
        sandbox::enter(confinement, &order.folder)?;
    }
    let Some((program, arguments)) = order.words.split_first() else {
        return Ok(());
    };
    let mut command = Command::new(program);
    Err(command
        .args(arguments)
        .envs(order.environment.iter().cloned())
        .exec())
}

fn set_limits(order: &Order) -> io::Result<()> {
    let limits = &order.limits;
    for (resource, wanted) in [
        (Resource::Stack, limits.memory_bytes),
        (Resource::Fsize, limits.disk_bytes),
        (Resource::Nofile, MAX_OPEN_FILES),
        (Resource::Core, 0),
        // The minder stops it far sooner. This holds even if the minder is killed.
        (Resource::Cpu, 2 * limits.cpu.as_secs() + 5),
        (Resource::As, u64::MAX),
        (Resource::Data, u64::MAX),
    ] {
        // Nobody may go above the hard limit that they were given.
        let allowed = getrlimit(resource).maximum.unwrap_or(u64::MAX);
        let limit = Some(wanted.min(allowed)).filter(|&limit| limit != u64::MAX);
        setrlimit(
            resource,
            Rlimit {
                current: limit,
                maximum: limit,
            },
        )?;
    }

    if order.niceness > 0 {
        _ = rustix::process::setpriority_process(None, order.niceness);
    }
    #[cfg(target_os = "linux")]
    {
        // If memory runs out, the kernel should end this process and no other.
        _ = std::fs::write("/proc/self/oom_score_adj", "1000");
        rustix::process::set_parent_process_death_signal(Some(rustix::process::Signal::KILL))?;
    }
    Ok(())
}
