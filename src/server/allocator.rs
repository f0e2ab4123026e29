//! Makes glibc's allocator hold little more than we use, where memory is tight.
//!
//! It reads its settings only when a process starts, and changing them later takes `unsafe`. So the
//! process starts again in its own place, with the same id.

use std::env;
use std::os::unix::process::CommandExt;
use std::process::Command;

use crate::server::machine::{address_space, memory_limit};

/// Above this there is room for what the allocator keeps, and keeping it is faster.
const TIGHT_BYTES: usize = 2 << 30;

/// Otherwise a thread keeps what its search has freed, and a few searches on different threads fill a container.
const RETURN_LARGE_BLOCKS: (&str, &str) = ("MALLOC_MMAP_THRESHOLD_", "131072");
/// Otherwise each thread reserves 64 MiB, which counts against `ulimit -v`.
const SHARE_ONE_ARENA: (&str, &str) = ("MALLOC_ARENA_MAX", "1");

/// Returns only if there is nothing to change, or no way to. What the user has set stays.
pub fn restart_if_memory_is_tight() {
    if memory_limit() > TIGHT_BYTES {
        return;
    }
    let mut settings = vec![RETURN_LARGE_BLOCKS];
    if address_space().is_some() {
        settings.push(SHARE_ONE_ARENA);
    }
    settings.retain(|(name, _)| env::var_os(name).is_none());

    if !settings.is_empty()
        && let Ok(program) = env::current_exe()
    {
        let arguments = env::args_os().skip(1);
        _ = Command::new(program).args(arguments).envs(settings).exec();
    }
}
