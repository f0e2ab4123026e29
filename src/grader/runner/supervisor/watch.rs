//! Watches one process until it ends or passes a limit, and then ends all that it started.

use std::io;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, ExitStatus};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};
use wait4::Wait4;

use super::pipes::Pipes;
use super::process_tree::{self, ProcessUsage};
use super::scratch;
use crate::grader::runner::run_spec::{Ending, Finished, Limit, RunLimits, RunSpec};

/// How often a running process is looked at.
const TICK: Duration = Duration::from_millis(10);
/// Between closing its output and exiting, a process takes about this long.
const EXIT_PAUSE: Duration = Duration::from_micros(50);

const FLOOD_BYTES: usize = 32 * 1024;

pub fn wait_within_limits(mut child: Child, spec: &RunSpec) -> io::Result<Finished> {
    let mut watch = Watch {
        spec,
        pipes: Pipes::of(&mut child, spec.limits.output_bytes),
        last_sample: Instant::now(),
        printed_at_last_sample: 0,
        watched: Duration::ZERO,
        waited: Duration::ZERO,
        peak: ProcessUsage::default(),
    };
    let passed_limit = watch.until_over(Pid::from_child(&child));

    // It has not been waited for yet, so its id cannot have gone to another process.
    _ = kill_process_group(Pid::from_child(&child), Signal::KILL);
    _ = child.kill();
    let end = child.wait4();
    process_tree::end_descendants();
    let end = end?;

    let mut usage = watch.peak;
    usage.cpu = usage.cpu.max(end.rusage.utime + end.rusage.stime);
    usage.memory_bytes = usage.memory_bytes.max(end.rusage.maxrss);
    let passed_limit = passed_limit?
        .or(limit_passed(&usage, &spec.limits))
        .or(fills_the_disk(&usage, spec).then_some(Limit::Disk));
    Ok(Finished {
        ending: passed_limit.map_or_else(|| ending_of(end.status), Ending::Over),
        stdout: watch.pipes.stdout.text(),
        stderr: watch.pipes.stderr.text(),
        cpu: usage.cpu,
        memory_bytes: usage.memory_bytes,
        free_disk_bytes: scratch::free_bytes(&spec.folder),
    })
}

fn ending_of(status: ExitStatus) -> Ending {
    match status.signal() {
        Some(signal) if signal == Signal::XFSZ.as_raw() => Ending::Over(Limit::Disk),
        Some(signal) => {
            let name = signal_hook::low_level::signal_name(signal);
            Ending::Signalled(name.map_or_else(|| signal.to_string(), str::to_owned))
        }
        None => Ending::Exited(status.code().unwrap_or(-1)),
    }
}

fn fills_the_disk(usage: &ProcessUsage, spec: &RunSpec) -> bool {
    let room = spec.limits.disk_bytes.checked_sub(usage.held.disk_bytes());
    usage.held.is_hidden || room.is_none_or(|room| scratch::is_overfull(&spec.folder, room))
}

fn limit_passed(usage: &ProcessUsage, limits: &RunLimits) -> Option<Limit> {
    // A child's peak starts from ours, so it says nothing unless it is higher.
    let is_its_own = || usage.memory_bytes > process_tree::own_peak_bytes();
    if usage.memory_bytes > limits.memory_bytes && is_its_own() {
        Some(Limit::Memory)
    } else if usage.threads > limits.threads {
        Some(Limit::Threads)
    } else if usage.cpu > limits.cpu {
        Some(Limit::Cpu)
    } else {
        None
    }
}

struct Watch<'a> {
    spec: &'a RunSpec,
    pipes: Pipes,
    last_sample: Instant,
    printed_at_last_sample: usize,
    /// The time that we have seen pass, and the part of it in which no thread wanted to run.
    watched: Duration,
    waited: Duration,
    peak: ProcessUsage,
}

impl Watch<'_> {
    /// Collects output until the child exits, or tells which limit it passed first.
    fn until_over(&mut self, child: Pid) -> io::Result<Option<Limit>> {
        let began = Instant::now();
        let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        loop {
            let has_exited = waitid(WaitId::Pid(child), peek)?.is_some();
            let pause = if has_exited {
                // What it left running could otherwise keep the pipes busy for ever.
                _ = kill_process_group(child, Signal::KILL);
                Duration::ZERO
            } else if self.pipes.are_closed() {
                (began.elapsed() / 16).clamp(EXIT_PAUSE, TICK)
            } else {
                TICK
            };
            let had_output = self.pipes.read(pause)?;

            if self.pipes.stdout.total_bytes > self.spec.limits.output_bytes {
                return Ok(Some(Limit::Output));
            }
            if has_exited && !had_output {
                return Ok(None);
            }
            if self.last_sample.elapsed() >= TICK
                && let Some(limit) = self.sample()?
            {
                return Ok(Some(limit));
            }
        }
    }

    fn sample(&mut self) -> io::Result<Option<Limit>> {
        let limits = &self.spec.limits;
        let usage = process_tree::usage_of_descendants(self.spec);
        self.peak.cpu = self.peak.cpu.max(usage.cpu);
        self.peak.memory_bytes = self.peak.memory_bytes.max(usage.memory_bytes);

        // A longer gap means that we were held up ourselves, and cannot know what it did meanwhile.
        let slice = self.last_sample.elapsed().min(2 * TICK);
        self.last_sample = Instant::now();
        self.watched += slice;
        // A program that floods its pipes waits for us, and that is not its own time.
        let printed = self.pipes.total_bytes();
        let is_flooding = printed - self.printed_at_last_sample >= FLOOD_BYTES;
        self.printed_at_last_sample = printed;
        if !usage.wants_to_run && !is_flooding {
            self.waited += slice;
        }

        if self.waited > limits.waiting() {
            return Ok(Some(Limit::Waiting));
        }
        if self.watched > 100 * limits.cpu + Duration::from_secs(60) {
            return Err(io::Error::other(
                "the machine is too busy to give it its CPU time",
            ));
        }
        if fills_the_disk(&usage, self.spec) {
            return Ok(Some(Limit::Disk));
        }
        Ok(limit_passed(&usage, limits))
    }
}
