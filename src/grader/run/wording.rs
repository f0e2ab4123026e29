//! The sentences for how a run ended.

use super::{CaseResult, Crash, Exit, GradeVerdict, Termination};
use crate::locale::{Locale, say};
use crate::text::printable_lines;

impl CaseResult {
    pub fn message(&self, locale: Locale) -> String {
        match &self.outcome {
            Ok(checked) => checked.sentence(locale),
            Err(termination) => termination.sentence(locale),
        }
    }
}

impl GradeVerdict {
    pub fn title(self, locale: Locale) -> String {
        match self {
            Self::Accepted => say!(locale, "verdict-accepted", "Accepted"),
            Self::WrongAnswer => say!(locale, "verdict-wrong", "Wrong answer"),
            Self::MalformedOutput => {
                say!(locale, "verdict-malformed", "Malformed output")
            }
            Self::TimeLimit => say!(locale, "verdict-time", "Time limit"),
            Self::MemoryLimit => say!(locale, "verdict-memory", "Memory limit"),
            Self::OutputLimit => say!(locale, "verdict-output", "Output limit"),
            Self::RuntimeError => say!(locale, "verdict-runtime", "Runtime error"),
            Self::CompileError => say!(locale, "verdict-compile", "Compile error"),
            Self::Incomplete => say!(locale, "verdict-incomplete", "Incomplete"),
            Self::JudgeError => say!(locale, "verdict-judge", "Not graded"),
        }
    }
}

impl Termination {
    fn sentence(&self, locale: Locale) -> String {
        match self {
            Self::CpuTime { limit_ms } => say!(
                locale,
                "termination-cpu",
                "It takes over {limit_ms} ms of CPU time.",
                limit_ms
            ),
            Self::Waiting { limit_ms } => say!(
                locale,
                "termination-waiting",
                "It sleeps or waits for over {limit_ms} ms, and uses little CPU time.",
                limit_ms
            ),
            Self::Memory { limit_mb } => say!(
                locale,
                "termination-memory",
                "It needs over {limit_mb} MB of memory.",
                limit_mb
            ),
            Self::Output { limit_bytes } => say!(
                locale,
                "termination-output",
                "It prints over {limit_bytes} bytes.",
                limit_bytes
            ),
            Self::Disk { limit_mb } => say!(
                locale,
                "termination-disk",
                "Its files take over {limit_mb} MB, are too many, or are hidden where they cannot be measured.",
                limit_mb
            ),
            Self::Threads { limit } => say!(
                locale,
                "termination-threads",
                "It starts over {limit} threads.",
                limit
            ),
            Self::Crash(crash) => crash.sentence(locale),
            Self::Reported(verdict) => format!("{}.", verdict.title(locale)),
        }
    }
}

impl Crash {
    fn sentence(&self, locale: Locale) -> String {
        let how = match &self.exit {
            Exit::Code(code) => say!(locale, "crash-code", "exit code {code}", code),
            Exit::Signal(name) => format!("{} ({name})", meaning_of_signal(name, locale)),
        };
        let crash = match self.line {
            Some(line) => say!(
                locale,
                "crash-at-line",
                "It ended at line {line} with {how}.",
                line,
                how
            ),
            None => say!(locale, "crash", "It ended with {how}.", how),
        };
        if self.stderr_tail.is_empty() {
            return crash;
        }
        let heading = say!(locale, "crash-stderr", "The end of stderr:");
        let stderr_tail = printable_lines(&self.stderr_tail, usize::MAX);
        format!("{crash} {heading}\n{stderr_tail}")
    }
}

fn meaning_of_signal(name: &str, locale: Locale) -> String {
    match name {
        "SIGSEGV" | "SIGBUS" => say!(
            locale,
            "signal-memory",
            "a segmentation fault, as from an index out of range or endless recursion"
        ),
        "SIGFPE" => say!(
            locale,
            "signal-arithmetic",
            "an arithmetic fault, as from division by zero"
        ),
        "SIGABRT" => say!(
            locale,
            "signal-abort",
            "an abort, as from a failed assertion or an uncaught exception"
        ),
        "SIGILL" | "SIGTRAP" => say!(
            locale,
            "signal-illegal",
            "an illegal instruction, as from a function that lacks its return"
        ),
        _ => say!(locale, "signal-other", "a signal"),
    }
}
