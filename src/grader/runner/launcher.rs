//! The launcher: a process that sets its own limits, enters the sandbox, and then executes the
//! student's program in its place.
//!
//! Doing so in a process of its own, and not between `fork` and `exec`, needs no `unsafe`.

use std::fs::File;
use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, ExitCode};

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::run_spec::RunSpec;
use super::sandbox;

/// A launcher that fails exits with this, and leaves the cause in a file that no program can reach.
const FAILED: u8 = 126;
const MAX_OPEN_FILES: u64 = 1024;

/// Its arguments are that file's path and a [`RunSpec`].
pub fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(2).collect();
    let [error_file, spec] = &arguments[..] else {
        return FAILED.into();
    };
    let Ok(mut error_file) = File::create(Path::new(error_file)) else {
        return FAILED.into();
    };

    let spec = serde_json::from_slice(spec.as_encoded_bytes()).map_err(io::Error::from);
    match spec.and_then(|spec| launch(&spec)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            _ = write!(error_file, "{error}");
            FAILED.into()
        }
    }
}

fn launch(spec: &RunSpec) -> io::Result<()> {
    set_limits(spec)?;
    if let Some(user) = spec.user {
        sandbox::become_user(user)?;
    }
    // After that, since a change of user clears it.
    #[cfg(target_os = "linux")]
    rustix::process::set_parent_process_death_signal(Some(rustix::process::Signal::KILL))?;
    // Where there is no seccomp, such a program seems ended from outside, which costs it no mark.
    #[cfg(target_os = "linux")]
    if spec.traps_own_signals {
        _ = sandbox::own_signals::trap();
    }
    if let Some(confinement) = &spec.confinement {
        sandbox::enter(confinement, &spec.folder)?;
    }
    let Some((program, arguments)) = spec.argv.split_first() else {
        return Ok(());
    };
    let error = Command::new(program)
        .args(arguments)
        .envs(spec.environment.iter().cloned())
        .exec();
    // The kernel reports a missing interpreter as if the program itself were missing.
    if error.kind() == io::ErrorKind::NotFound && Path::new(program).is_file() {
        return Err(io::Error::other(
            "its interpreter is missing, or its `#!` line has a Windows line ending",
        ));
    }
    Err(error)
}

fn set_limits(spec: &RunSpec) -> io::Result<()> {
    let limits = &spec.limits;
    for (resource, wanted) in [
        (Resource::Stack, limits.memory_bytes),
        (Resource::Fsize, limits.disk_bytes),
        (Resource::Nofile, MAX_OPEN_FILES),
        (Resource::Core, 0),
        // The supervisor stops it far sooner. This holds even if the supervisor is killed.
        (Resource::Cpu, 2 * limits.cpu.as_secs() + 5),
        (Resource::As, u64::MAX),
        (Resource::Data, u64::MAX),
    ] {
        // Nobody may go above the hard limit that they were given.
        let given = getrlimit(resource).maximum;
        let allowed = given.unwrap_or(u64::MAX);
        let limit = Some(wanted.min(allowed)).filter(|&limit| limit != u64::MAX);
        // Solutions often raise their stack's limit. The stack counts as memory, which is watched.
        let maximum = if resource == Resource::Stack {
            given
        } else {
            limit
        };
        setrlimit(
            resource,
            Rlimit {
                current: limit,
                maximum,
            },
        )?;
    }

    if spec.niceness > 0 {
        _ = rustix::process::setpriority_process(None, spec.niceness);
    }
    // If memory runs out, the kernel should end this process and no other.
    #[cfg(target_os = "linux")]
    let _ = std::fs::write("/proc/self/oom_score_adj", "1000");
    Ok(())
}
