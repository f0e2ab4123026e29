//! One run of a program on one board, and the verdict on it.

mod verdict;
mod wording;

use crate::judge::{CheckResult, Checker, ProblemSpec, Tokens, Verdict};
use crate::puzzle::{Board, Direction};
use crate::solver::{Budget, SearchError};

pub use verdict::GradeVerdict;

const KEPT_OUTPUT_BYTES: usize = 1024;

/// What a program did, as whoever ran it tells us.
pub struct Run {
    pub output: String,
    /// `None` if it ran to a clean end.
    pub termination: Option<Termination>,
}

/// How a run ended, if not with exit code 0. Its output is then not checked.
#[derive(Clone, Debug)]
pub enum Termination {
    CpuTime {
        limit_ms: u64,
    },
    Waiting {
        limit_ms: u64,
    },
    Memory {
        limit_mb: u64,
    },
    Output {
        limit_bytes: usize,
    },
    Disk {
        limit_mb: u64,
    },
    Threads {
        limit: u64,
    },
    Crash(Crash),
    /// A caller who ran it says only this much.
    Reported(GradeVerdict),
}

#[derive(Clone, Debug)]
pub struct Crash {
    pub exit: Exit,
    /// The line of the source, where the runtime tells it.
    pub line: Option<u32>,
    /// The end of stderr.
    pub stderr_tail: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Exit {
    Code(i32),
    /// By its name, such as `SIGSEGV`.
    Signal(String),
}

impl Termination {
    fn verdict(&self) -> GradeVerdict {
        match self {
            Self::CpuTime { .. } | Self::Waiting { .. } => GradeVerdict::TimeLimit,
            Self::Memory { .. } => GradeVerdict::MemoryLimit,
            Self::Output { .. } | Self::Disk { .. } => GradeVerdict::OutputLimit,
            Self::Threads { .. } | Self::Crash(_) => GradeVerdict::RuntimeError,
            Self::Reported(verdict) => *verdict,
        }
    }
}

#[derive(Clone)]
pub struct CaseResult {
    pub board: Board,
    pub expected: String,
    /// The start of what it printed.
    pub got: String,
    pub outcome: Result<CheckResult, Termination>,
    /// The fewest moves that win within the limit.
    pub min_moves: Option<usize>,
    /// The number that a right output starts with.
    pub right_number: isize,
    /// The number that it printed first, if it ran to a clean end.
    pub number: Option<isize>,
    /// Of a malformed output, the number of what would be an answer at its end.
    pub last_number: Option<isize>,
    /// Whether it is malformed, and has more words than an answer.
    pub is_wordy: bool,
    /// Whether it is wordy, and has an answer at either end.
    pub buries_an_answer: bool,
    /// The end of its stderr, if we ran it.
    pub stderr_tail: Option<String>,
}

impl CaseResult {
    pub fn new(
        board: &Board,
        problem: impl Into<ProblemSpec>,
        run: &Run,
        budget: &Budget,
    ) -> Result<Self, SearchError> {
        let checker = Checker::new(board, problem, budget)?;
        let tokens = Tokens::of(run.output.as_bytes());
        let outcome = match &run.termination {
            Some(termination) => Err(termination.clone()),
            None => Ok(checker.check(&tokens)?),
        };

        let verdict = outcome.as_ref().map(|checked| checked.reason().verdict());
        let is_malformed = matches!(verdict, Ok(Verdict::MalformedOutput));
        let kept = run.output.floor_char_boundary(KEPT_OUTPUT_BYTES);
        let number = tokens.first_number().filter(|_| outcome.is_ok());
        let last_number = is_malformed.then(|| last_number(&run.output)).flatten();
        let is_wordy = is_malformed && has_more_than_an_answer(&run.output);
        Ok(Self {
            board: board.clone(),
            expected: checker.expected(),
            got: run.output[..kept].to_owned(),
            min_moves: checker.search.moves.as_ref().map(Vec::len),
            right_number: checker.right_number(),
            number,
            last_number,
            is_wordy,
            buries_an_answer: is_wordy && number.or(last_number).is_some(),
            stderr_tail: None,
            outcome,
        })
    }

    pub fn verdict(&self) -> GradeVerdict {
        match &self.outcome {
            Ok(checked) => checked.reason().verdict().into(),
            Err(termination) => termination.verdict(),
        }
    }

    pub fn line_of_crash(&self) -> Option<u32> {
        match &self.outcome {
            Err(Termination::Crash(crash)) => crash.line,
            _ => None,
        }
    }

    pub fn passed(&self) -> bool {
        self.verdict() == GradeVerdict::Accepted
    }
}

fn is_moves(word: &str) -> bool {
    word.chars()
        .all(|letter| Direction::from_letter(letter.to_ascii_uppercase()).is_some())
}

/// The last word, or the one before a last sequence of moves.
fn last_number(output: &str) -> Option<isize> {
    let word = output
        .split_whitespace()
        .rev()
        .take(2)
        .find(|word| !is_moves(word))?;
    word.parse().ok()
}

/// Moves that are spelt in the wrong way are still a part of the answer.
fn has_more_than_an_answer(output: &str) -> bool {
    let mut words = output.split_whitespace().filter(|word| !is_moves(word));
    words.nth(1).is_some()
}
