//! Finds how many CPUs and how much memory this process may use.

use std::num::NonZeroUsize;

/// It respects the affinity mask and a container's quota.
pub fn cpus() -> usize {
    std::thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

/// Raises the limit on open descriptors as far as is allowed, and tells it.
#[cfg(unix)]
pub fn raise_descriptor_limit() -> usize {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

    let Rlimit { maximum, .. } = getrlimit(Resource::Nofile);
    _ = setrlimit(
        Resource::Nofile,
        Rlimit {
            current: maximum,
            maximum,
        },
    );
    let limit = getrlimit(Resource::Nofile).current.unwrap_or(u64::MAX);
    usize::try_from(limit).unwrap_or(usize::MAX)
}

#[cfg(not(unix))]
pub fn raise_descriptor_limit() -> usize {
    usize::MAX
}

/// The bytes that this process may use, by the tightest of its container's limit and its own.
pub fn memory_limit() -> usize {
    let limits = container_memory().into_iter().chain(address_space());
    limits
        .min()
        .and_then(|bytes| bytes.try_into().ok())
        .unwrap_or(usize::MAX)
}

/// Every control group from ours up to the root has a say, in either version of their files.
fn container_memory() -> Option<u64> {
    let groups = std::fs::read_to_string("/proc/self/cgroup").ok()?;
    let mut limits = Vec::new();
    for line in groups.lines() {
        let (root, file, group) = match line.splitn(3, ':').collect::<Vec<_>>()[..] {
            [_, "", group] => ("/sys/fs/cgroup", "memory.max", group),
            [_, "memory", group] => ("/sys/fs/cgroup/memory", "memory.limit_in_bytes", group),
            _ => continue,
        };
        for group in std::path::Path::new(group).ancestors() {
            let text = std::fs::read_to_string(format!("{root}{}/{file}", group.display()));
            limits.extend(text.ok().and_then(|text| text.trim().parse::<u64>().ok()));
        }
    }
    limits.into_iter().min()
}

/// These limits also count stacks and whatever is reserved but unused, which is most of it.
#[cfg(unix)]
fn address_space() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};

    let limits = [Resource::As, Resource::Data]
        .into_iter()
        .filter_map(|resource| getrlimit(resource).current);
    limits.min().map(|bytes| bytes / 5)
}

#[cfg(not(unix))]
fn address_space() -> Option<u64> {
    None
}
