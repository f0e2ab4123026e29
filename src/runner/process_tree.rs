//! What Linux's `/proc` tells of running processes. Elsewhere it tells nothing, and limits are only
//! enforced by the clock and after the end.

use std::fs;
use std::time::Duration;

use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::Pid;

#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub cpu: Duration,
    pub memory_bytes: u64,
}

pub fn children(parent: Pid) -> Vec<Pid> {
    let threads = fs::read_dir(format!("/proc/{parent}/task"))
        .into_iter()
        .flatten()
        .flatten();
    let lists: Vec<_> = threads
        .flat_map(|thread| fs::read_to_string(thread.path().join("children")))
        .collect();
    lists
        .iter()
        .flat_map(|list| list.split_whitespace())
        .filter_map(|id| Pid::from_raw(id.parse().ok()?))
        .collect()
}

pub fn group_of(process: Pid) -> Option<u64> {
    statistics(process, [5]).map(|[group]| group)
}

/// Of a process and all its descendants, right now.
pub fn usage(root: Pid) -> Usage {
    let (mut usage, mut pending) = (Usage::default(), vec![root]);
    while let Some(process) = pending.pop() {
        if let Some([ticks @ .., pages]) = statistics(process, [14, 15, 16, 17, 24]) {
            usage.cpu +=
                Duration::from_millis(ticks.iter().sum::<u64>() * 1000 / clock_ticks_per_second());
            usage.memory_bytes += pages * page_size() as u64;
            pending.extend(children(process));
        }
    }
    usage
}

pub fn own_peak_bytes() -> u64 {
    1024 * own_status("VmHWM:", 10)
}

pub fn we_ignore(signal: i32) -> bool {
    own_status("SigIgn:", 16) >> (signal - 1) & 1 == 1
}

fn own_status(name: &str, radix: u32) -> u64 {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let value = status
        .lines()
        .find_map(|line| line.strip_prefix(name)?.split_whitespace().next());
    value
        .and_then(|value| u64::from_str_radix(value, radix).ok())
        .unwrap_or(0)
}

/// Fields as proc_pid_stat(5) numbers them. The second is a name, which may hold anything.
fn statistics<const N: usize>(process: Pid, numbers: [usize; N]) -> Option<[u64; N]> {
    let line = fs::read(format!("/proc/{process}/stat")).ok()?;
    let after_name = str::from_utf8(line.rsplit(|&byte| byte == b')').next()?).ok()?;
    let fields: Vec<_> = after_name.split_whitespace().collect();
    Some(numbers.map(|number| {
        fields
            .get(number - 3)
            .and_then(|field| field.parse().ok())
            .unwrap_or(0)
    }))
}
