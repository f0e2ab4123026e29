//! Takes measurements, and prints them beside their targets.

use std::ffi::OsStr;
use std::process::{Command, ExitCode, Stdio};
use std::time::Instant;

#[derive(Default)]
pub struct Report {
    missed: bool,
}

impl Report {
    pub fn note(&self, what: &str, value: f64, unit: &str) {
        println!("  {what:<52} {value:>10.2} {unit}");
    }

    pub fn at_least(&mut self, what: &str, value: f64, unit: &str, target: f64) {
        self.check(
            what,
            value,
            unit,
            &format!("at least {target}"),
            value >= target,
        );
    }

    pub fn at_most(&mut self, what: &str, value: f64, unit: &str, target: f64) {
        self.check(
            what,
            value,
            unit,
            &format!("at most {target}"),
            value <= target,
        );
    }

    fn check(&mut self, what: &str, value: f64, unit: &str, target: &str, met: bool) {
        self.missed |= !met;
        self.note(
            what,
            value,
            &format!("{unit:<4} {target}: {}", if met { "met" } else { "MISSED" }),
        );
    }

    pub fn exit_code(&self) -> ExitCode {
        u8::from(self.missed).into()
    }
}

pub fn pinned(core: usize, program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new("taskset");
    command.args(["--cpu-list", &core.to_string()]).arg(program);
    command
}

pub fn this_program() -> std::path::PathBuf {
    std::env::current_exe().unwrap()
}

/// The seconds that a command takes, and what it prints.
pub fn timed(command: &mut Command) -> (f64, String) {
    let began = Instant::now();
    let output = command
        .output()
        .unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    let seconds = began.elapsed().as_secs_f64();
    assert!(
        output.status.success(),
        "{command:?}: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    (seconds, String::from_utf8(output.stdout).unwrap())
}

/// Through GNU time, since a direct child's peak would include this program's own memory.
pub fn peak_megabytes_of(command: &Command) -> f64 {
    let output = Command::new("time")
        .args(["-f", "%M"])
        .arg(command.get_program())
        .args(command.get_args())
        .stdout(Stdio::null())
        .output();
    megabytes(
        str::from_utf8(&output.expect("GNU time is needed").stderr)
            .unwrap()
            .trim()
            .parse()
            .unwrap(),
    )
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

pub fn slowest(seconds: impl IntoIterator<Item = f64>) -> f64 {
    seconds.into_iter().fold(0.0, f64::max)
}

pub fn p99(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() * 99 / 100]
}

fn megabytes(kibibytes: f64) -> f64 {
    kibibytes * 1024.0 / 1e6
}

pub fn status_field(process: u32, name: &str) -> f64 {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
    status
        .lines()
        .find_map(|line| {
            line.strip_prefix(name)?
                .split_whitespace()
                .nth(1)?
                .parse()
                .ok()
        })
        // A process that has just exited shows no memory.
        .unwrap_or(0.0)
}

pub fn peak_megabytes(process: u32) -> f64 {
    megabytes(status_field(process, "VmHWM"))
}

/// What a process and all its descendants have resident now.
pub fn megabytes_of_tree(root: u32) -> f64 {
    let entries = std::fs::read_dir("/proc").unwrap().flatten();
    let processes = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    let parents: Vec<(u32, f64)> = processes
        .map(|process| (process, status_field(process, "PPid")))
        .collect();

    let mut total = 0.0;
    let mut pending = vec![root];
    while let Some(process) = pending.pop() {
        total += megabytes(status_field(process, "VmRSS"));
        let children = parents
            .iter()
            .filter(|(_, parent)| *parent == f64::from(process));
        pending.extend(children.map(|(child, _)| child));
    }
    total
}

/// Summed over the threads that are alive, to the nanosecond. An idle worker lives for ten seconds.
pub fn cpu_seconds(process: u32) -> f64 {
    let threads = std::fs::read_dir(format!("/proc/{process}/task")).unwrap();
    let of_thread = |thread: std::fs::DirEntry| {
        let statistics = std::fs::read_to_string(thread.path().join("schedstat")).ok()?;
        statistics.split(' ').next()?.parse::<f64>().ok()
    };
    threads.flatten().filter_map(of_thread).sum::<f64>() / 1e9
}

/// On a virtual machine, how long its cores have had to wait for the host.
pub fn stolen_seconds() -> f64 {
    let statistics = std::fs::read_to_string("/proc/stat").unwrap();
    statistics
        .split_whitespace()
        .nth(8)
        .unwrap()
        .parse::<f64>()
        .unwrap()
        / 100.0
}
