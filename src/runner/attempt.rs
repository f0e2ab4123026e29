//! One run of a built submission on one board, and what it comes to.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::path::Path;

use super::process::{self, Ending, Run, command_in};
use super::{Limits, Supervisor};
use crate::judge::{Problem, Referee, Tokens, Verdict};
use crate::printable::printable;
use crate::puzzle::Board;
use crate::solver::Budget;

const SHOWN_OUTPUT_BYTES: usize = 1024;

/// A verdict on an output, or the reason why there is none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Judged(Verdict),
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
    CompileError,
    JudgeError,
}

impl Outcome {
    pub const ACCEPTED: Self = Self::Judged(Verdict::Accepted);

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Judged(verdict) => verdict.as_str(),
            Self::TimeLimit => "time_limit",
            Self::MemoryLimit => "memory_limit",
            Self::OutputLimit => "output_limit",
            Self::RuntimeError => "runtime_error",
            Self::CompileError => "compile_error",
            Self::JudgeError => "judge_error",
        }
    }
}

pub struct Attempt {
    pub board: Board,
    pub outcome: Outcome,
    pub message: String,
    pub expected: String,
    /// The start of what it printed.
    pub got: String,
    /// The number that it printed first, if it ran to a clean end.
    pub(super) number: Option<isize>,
}

pub(super) struct Program<'a> {
    pub words: Vec<OsString>,
    pub scratch: &'a Path,
    pub problem: Problem,
    pub limits: Limits,
    pub supervisor: &'a Supervisor,
}

impl Program<'_> {
    pub fn attempt(&self, board: &Board) -> io::Result<Attempt> {
        let (input, folder) = (self.scratch.join("input"), self.scratch.join("run"));
        fs::create_dir_all(&folder)?;
        fs::write(&input, board.to_string())?;
        let stdin = File::open(input)?.into();
        let run = process::run(
            &mut command_in(&folder, &self.words),
            stdin,
            &self.limits,
            self.supervisor,
        )?;

        let budget = Budget::default();
        let referee = Referee::new(board, self.problem, &budget).map_err(io::Error::other)?;
        let ((outcome, message), number) = match self.failure(&run) {
            Some(failure) => (failure, None),
            None => {
                let tokens = Tokens::of(&run.stdout);
                let (reason, message) = referee.rule(&tokens).map_err(io::Error::other)?;
                (
                    (Outcome::Judged(reason.verdict()), message),
                    tokens.first_number(),
                )
            }
        };
        let mut got =
            String::from_utf8_lossy(&run.stdout[..run.stdout.len().min(2 * SHOWN_OUTPUT_BYTES)])
                .into_owned();
        got.truncate(got.floor_char_boundary(SHOWN_OUTPUT_BYTES));
        Ok(Attempt {
            board: board.clone(),
            outcome,
            message,
            expected: referee.expected(),
            got,
            number,
        })
    }

    fn failure(&self, run: &Run) -> Option<(Outcome, String)> {
        let Limits {
            cpu,
            memory_bytes,
            output_bytes,
        } = self.limits;
        let stderr = String::from_utf8_lossy(&run.stderr);
        let over_memory = (
            Outcome::MemoryLimit,
            format!("It needs over {} MB of memory.", memory_bytes >> 20),
        );
        Some(match run.ending {
            Ending::Exited(status) if status.success() => return None,
            Ending::Exited(_) if stderr.contains("java.lang.OutOfMemoryError") => over_memory,
            Ending::Exited(status) => (
                Outcome::RuntimeError,
                format!("It ended with {status}{}", last_words(&stderr)),
            ),
            Ending::OverMemory => over_memory,
            Ending::OverOutput => (
                Outcome::OutputLimit,
                format!("It prints over {output_bytes} bytes."),
            ),
            Ending::OverTime => {
                let (cpu, clock) = (cpu.as_millis(), self.limits.by_the_clock().as_millis());
                (
                    Outcome::TimeLimit,
                    format!("It takes over {cpu} ms of CPU time, or {clock} ms by the clock."),
                )
            }
        })
    }
}

/// Python and Java indent their stack traces and not the error itself; Rust ends with a note.
fn last_words(stderr: &str) -> String {
    let is_telling = |line: &&str| {
        !line.is_empty() && !line.starts_with(char::is_whitespace) && !line.starts_with("note:")
    };
    stderr
        .lines()
        .rfind(is_telling)
        .map_or(".".to_owned(), |line| {
            format!(", after printing: {}", printable(line, 200))
        })
}
