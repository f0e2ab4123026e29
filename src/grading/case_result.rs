//! One run of a program on one board, and what it comes to.

use serde::{Deserialize, Serialize};

use super::GradeVerdict;
use crate::judge::{CheckResult, Checker, ProblemSpec, Reason, Tokens, Verdict};
use crate::puzzle::Board;
use crate::solver::{Budget, SearchError};

const KEPT_OUTPUT_BYTES: usize = 1024;

/// What a program did, as whoever ran it tells us.
pub struct Run {
    pub output: String,
    /// `None` if it ran to a clean end.
    pub termination: Option<Termination>,
}

/// How a run ended, if not with exit code 0. Its output is then not checked.
#[derive(Clone, Debug, Serialize, Deserialize)]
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
    #[serde(skip)]
    Reported(GradeVerdict),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Crash {
    pub exit: Exit,
    /// The line of the source, where the runtime tells it.
    pub line: Option<u32>,
    /// The end of stderr.
    pub last_words: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
    pub(super) outcome: Result<CheckResult, Termination>,
    /// The number that it printed first, if it ran to a clean end.
    pub(super) number: Option<isize>,
    /// Whether a right answer stands at either end of a malformed output.
    pub(super) buries_the_answer: bool,
}

impl CaseResult {
    pub fn new(
        board: &Board,
        problem: impl Into<ProblemSpec>,
        run: &Run,
    ) -> Result<Self, SearchError> {
        let budget = Budget::default();
        let checker = Checker::new(board, problem, &budget)?;
        let tokens = Tokens::of(run.output.as_bytes());
        let outcome = match &run.termination {
            Some(termination) => Err(termination.clone()),
            None => Ok(checker.check(&tokens)?),
        };

        let verdict = outcome.as_ref().map(|checked| checked.reason().verdict());
        let is_malformed = matches!(verdict, Ok(Verdict::MalformedOutput));
        let kept = run.output.floor_char_boundary(KEPT_OUTPUT_BYTES);
        Ok(Self {
            board: board.clone(),
            expected: checker.expected(),
            got: run.output[..kept].to_owned(),
            number: tokens.first_number().filter(|_| outcome.is_ok()),
            buries_the_answer: is_malformed && ends_hold_an_answer(&run.output, &checker),
            outcome,
        })
    }

    pub fn verdict(&self) -> GradeVerdict {
        match &self.outcome {
            Ok(checked) => GradeVerdict::Judged(checked.reason().verdict()),
            Err(termination) => termination.verdict(),
        }
    }

    pub fn passed(&self) -> bool {
        self.verdict() == GradeVerdict::ACCEPTED
    }
}

fn ends_hold_an_answer(output: &str, checker: &Checker<'_>) -> bool {
    let length = checker.expected().split_whitespace().count();
    let first: Vec<_> = output.split_whitespace().take(length).collect();
    let mut last: Vec<_> = output.split_whitespace().rev().take(length).collect();
    last.reverse();

    [first, last].iter().any(|words| {
        let checked = checker.check(&Tokens::of(words.join(" ").as_bytes()));
        checked.is_ok_and(|checked| checked.reason() == Reason::Correct)
    })
}
