//! Says how a run ended. The cause and the line of a crash are read from what it left on stderr.

use super::run_spec::{Ending, Finished, Limit, RunLimits};
use super::source_tree::Names;
use crate::grader::run::{Crash, Exit, Termination};
use crate::text::printable_lines;

const MAX_LINES: usize = 12;
/// Of a longer stack trace, so many lines are kept at each end.
const FRAME_LINES: usize = 2;

/// What runtimes say when they are refused memory.
const OUT_OF_MEMORY: [&str; 6] = [
    "java.lang.OutOfMemoryError: Java heap",
    "\nMemoryError",
    "std::bad_alloc",
    "out of memory",
    "OutOfMemoryException",
    "memory allocation of",
];

/// `names` are those of a program that we built.
pub fn termination(
    finished: &Finished,
    limits: &RunLimits,
    names: Option<&Names>,
) -> Option<Termination> {
    let exit = match &finished.ending {
        &Ending::CLEAN => return None,
        &Ending::Over(limit) => return Some(over(limit, limits)),
        &Ending::Exited(code) => Exit::Code(code),
        Ending::Signalled(signal) => Exit::Signal(signal.clone()),
    };
    let stderr = with_own_names(&finished.stderr, names);
    if OUT_OF_MEMORY.iter().any(|sign| stderr.contains(sign)) {
        return Some(over(Limit::Memory, limits));
    }
    Some(Termination::Crash(Crash {
        exit,
        line: names.and_then(|names| line_in(&stderr, names.main())),
        stderr_tail: stderr_tail(&stderr),
    }))
}

/// The end of stderr, as a student should read it.
pub fn shown_stderr(stderr: &str, names: Option<&Names>) -> String {
    let tail = stderr_tail(&with_own_names(stderr, names));
    printable_lines(&tail, MAX_LINES)
}

fn with_own_names(stderr: &str, names: Option<&Names>) -> String {
    names.map_or_else(|| stderr.to_owned(), |names| names.restore(stderr))
}

fn over(limit: Limit, limits: &RunLimits) -> Termination {
    match limit {
        Limit::Cpu => Termination::CpuTime {
            limit_ms: limits.cpu.as_millis() as u64,
        },
        Limit::Waiting => Termination::Waiting {
            limit_ms: limits.waiting().as_millis() as u64,
        },
        Limit::Memory => Termination::Memory {
            limit_mb: limits.memory_bytes >> 20,
        },
        Limit::Output => Termination::Output {
            limit_bytes: limits.output_bytes,
        },
        Limit::Disk => Termination::Disk {
            limit_mb: limits.disk_bytes >> 20,
        },
        Limit::Threads => Termination::Threads {
            limit: limits.threads,
        },
    }
}

/// Python lists the innermost call last, and every other runtime lists it first.
fn line_in(stderr: &str, file: &str) -> Option<u32> {
    let (_, rest) = stderr
        .rsplit_once(&format!("{file}\", line "))
        .or_else(|| stderr.split_once(&format!("{file}:")))?;
    rest.trim_start_matches("line ")
        .split(|c: char| !c.is_ascii_digit())
        .next()?
        .parse()
        .ok()
}

/// The last lines, with stack traces cut short so that the error itself is among them.
fn stderr_tail(stderr: &str) -> String {
    let lines: Vec<_> = stderr
        .lines()
        .filter(|line| !line.trim().is_empty())
        .collect();
    let is_frame = |line: &str| line.starts_with(char::is_whitespace);

    let mut kept = Vec::new();
    for run in lines.chunk_by(|one, next| is_frame(one) && is_frame(next)) {
        if run.len() > 2 * FRAME_LINES + 1 {
            kept.extend(&run[..FRAME_LINES]);
            kept.push("  ...");
            kept.extend(&run[run.len() - FRAME_LINES..]);
        } else {
            kept.extend(run);
        }
    }
    kept[kept.len().saturating_sub(MAX_LINES)..].join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_error_survives_noise_before_it_and_a_deep_trace_after_it() {
        let noise = "debug\n".repeat(3000);
        let frames = "\tat Main.roll(Main.java:17)\n".repeat(1024);
        let stderr =
            format!("{noise}java.lang.StackOverflowError\n{frames}\tat Main.main(Main.java:3)");
        assert!(stderr_tail(&stderr).contains("StackOverflowError"));
        assert_eq!(stderr_tail(&stderr).lines().count(), MAX_LINES);
        assert_eq!(line_in(&stderr, "Main.java"), Some(17));

        let python = "  File \"main.py\", line 30, in <module>\n  File \"main.py\", line 9, in f";
        assert_eq!(line_in(python, "main.py"), Some(9));
    }
}
