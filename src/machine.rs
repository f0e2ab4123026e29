//! What this process may use of the machine.

use std::num::NonZeroUsize;

/// It heeds the affinity mask and a container's quota.
pub fn cpus() -> usize {
    std::thread::available_parallelism().map_or(1, NonZeroUsize::get)
}
