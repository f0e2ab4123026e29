//! Confines this process and all that it becomes or starts. It needs no privilege and no namespace.
//!
//! Landlock decides which files it may open. It leaves much alone, such as `chmod`, sockets and
//! signals, so a seccomp filter allows only the system calls that runtimes need.

#[cfg(target_os = "linux")]
mod calls;
#[cfg(target_os = "linux")]
mod files;
#[cfg(target_os = "linux")]
pub mod own_signals;

use std::io;
use std::path::Path;

use super::run_spec::Confinement;

/// There is no partial sandbox: this fails unless every part is in force.
#[cfg(target_os = "linux")]
pub fn enter(confinement: &Confinement, folder: &Path) -> io::Result<()> {
    use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities};

    files::restrict(&confinement.readable, folder)
        .map_err(|cause| io::Error::other(cause.to_string()))?;

    // Landlock has set `no_new_privs`, so even root does not get these back by `exec`.
    let none = CapabilitySet::empty();
    set_capabilities(
        None,
        CapabilitySets {
            effective: none,
            permitted: none,
            inheritable: none,
        },
    )?;

    calls::restrict(confinement.may_start_processes)
        .map_err(|cause| io::Error::other(format!("seccomp is not available ({cause})")))
}

#[cfg(not(target_os = "linux"))]
pub fn enter(_: &Confinement, _: &Path) -> io::Result<()> {
    Err(io::Error::other("the sandbox needs Linux"))
}

/// What is left when there is no sandbox: root becomes a user that owns nothing but its folder.
#[cfg(target_os = "linux")]
pub fn become_user(id: u32) -> io::Result<()> {
    use rustix::thread::{
        Gid, Uid, set_no_new_privs, set_thread_gid, set_thread_groups, set_thread_uid,
    };
    use std::os::unix::fs::fchown;

    // Opening `/dev/stdin` or `/dev/stdout` by name checks their owner.
    fchown(io::stdin(), Some(id), None)?;
    fchown(io::stdout(), Some(id), None)?;
    fchown(io::stderr(), Some(id), None)?;

    // The launcher has just this one thread.
    set_thread_groups(&[])?;
    set_thread_gid(Gid::from_raw(id))?;
    set_thread_uid(Uid::from_raw(id))?;
    Ok(set_no_new_privs(true)?)
}

#[cfg(not(target_os = "linux"))]
pub fn become_user(_: u32) -> io::Result<()> {
    Err(io::Error::other("changing the user needs Linux"))
}
