//! A small process that runs one submission's compiler and cases, and cleans up after them.
//!
//! It is apart from the grader for three reasons. Its input closes however the grader ends, even by
//! SIGKILL, so no process or file is left behind. It goes on enforcing limits while the grader
//! is suspended. And a child's peak memory starts from its parent's, which here is small.

mod descriptors;
mod pipes;
mod process_tree;
mod scratch;
mod watch;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::process::{ExitCode, Stdio};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use serde::Serialize;
use signal_hook::consts::{SIGINT, SIGTERM};

use super::run_spec::{
    Finished, LAUNCHER_COMMAND, Reply, RunSpec, SupervisorError, hidden_command,
};
use scratch::Scratch;

pub fn main() -> ExitCode {
    if let Err(error) = serve() {
        _ = reply::<()>(Err(error));
    }
    ExitCode::SUCCESS
}

fn serve() -> io::Result<()> {
    // What the grader's shell left open must not reach a submission.
    close_fds::set_fds_cloexec(3, &[]);
    // A signal meant for the grader and all its children must not keep us from cleaning up.
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, Arc::new(AtomicBool::new(false)))?;
    }
    // Orphans then become our children and not init's, so they can be found.
    #[cfg(target_os = "linux")]
    {
        rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
        process_tree::check_visible()?;
    }

    let scratch = Scratch::new()?;
    reply(Ok(scratch.path()))?;
    for line in io::stdin().lines() {
        let spec = serde_json::from_str(&line?)?;
        reply(execute(spec, scratch.path()))?;
    }
    Ok(())
}

fn reply<T: Serialize>(result: io::Result<T>) -> io::Result<()> {
    let reply: Reply<T> = result.map_err(|error| SupervisorError(error.to_string()));
    let mut line = serde_json::to_vec(&reply)?;
    line.push(b'\n');
    io::stdout().write_all(&line)
}

fn execute(mut spec: RunSpec, scratch: &Path) -> io::Result<Finished> {
    let input = scratch.join("input");
    let error_file = scratch.join("trouble");
    // Emptying a file in place would make some file systems write it out first.
    _ = fs::remove_file(&input);
    _ = fs::remove_file(&error_file);
    fs::write(&input, &spec.input)?;
    if let Some(confinement) = &mut spec.confinement {
        // Opening `/dev/stdin` by name opens this file again.
        confinement.readable.push(input.clone().into());
    }
    if spec.is_folder_fresh {
        fs::create_dir(&spec.folder)?;
    }
    if let Some(user) = spec.user {
        scratch::hand_over(scratch, &spec.folder, user)?;
    }

    let mut command = hidden_command(LAUNCHER_COMMAND)?;
    if !spec.inherits_environment {
        command.env_clear();
    }
    let child = command
        .arg(&error_file)
        .arg(serde_json::to_string(&spec)?)
        .current_dir(&spec.folder)
        .stdin(File::open(&input)?)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()?;
    let finished = watch::wait_within_limits(child, &spec)?;

    if spec.is_folder_fresh {
        scratch::remove(&spec.folder)?;
    }
    if finished.ending.is_crash() {
        let cause = fs::read_to_string(&error_file)?;
        if !cause.is_empty() {
            return Err(io::Error::other(cause));
        }
    }
    Ok(finished)
}
