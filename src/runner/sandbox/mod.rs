//! Confines this process and all that it becomes or starts. It needs no privilege and no namespace.
//!
//! Landlock decides which files it may open. It leaves much alone, such as `chmod`, sockets and
//! signals, so a seccomp filter allows only the system calls that runtimes need.

#[cfg(target_os = "linux")]
mod calls;
#[cfg(target_os = "linux")]
mod files;

use std::io;
use std::path::Path;

use super::run_spec::Confinement;

/// There is no partial sandbox: this fails unless every part is in force.
#[cfg(target_os = "linux")]
pub fn enter(confinement: &Confinement, folder: &Path) -> io::Result<()> {
    use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities};

    files::restrict(&confinement.readable, folder).map_err(|cause| {
        io::Error::other(format!(
            "Landlock, as in Linux 5.19 or later, is not available ({cause})"
        ))
    })?;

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
