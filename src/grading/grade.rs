//! All that we can say of one submission, as data.

use super::hints::{self, Hint};
use super::score::Scorecard;
use super::{CaseResult, Clues, Scoring, TestSuite};
use crate::judge::{Mistake, ProblemSpec, Verdict};

/// A verdict on an output, or the reason why there is none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GradeVerdict {
    Judged(Verdict),
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
    CompileError,
    /// Nothing failed, but not every case was run.
    Incomplete,
    JudgeError,
}

impl GradeVerdict {
    pub const ACCEPTED: Self = Self::Judged(Verdict::Accepted);

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Judged(verdict) => verdict.as_str(),
            Self::TimeLimit => "time_limit",
            Self::MemoryLimit => "memory_limit",
            Self::OutputLimit => "output_limit",
            Self::RuntimeError => "runtime_error",
            Self::CompileError => "compile_error",
            Self::Incomplete => "incomplete",
            Self::JudgeError => "judge_error",
        }
    }
}

/// What kept a submission from being run.
#[derive(Clone, Debug)]
pub enum NotRunReason {
    /// The compiler's complaint.
    Rejected(String),
    CompilerOverLimit,
    SourceTooLarge,
    NoMainClass,
    /// No file of the student's is a source for this problem.
    NoSolution,
    /// It is neither a source nor executable.
    NotAProgram,
    /// So many files could be the solution that not all were tried.
    TooManyCandidates(usize),
    /// A fault of ours or of the machine.
    Ours(String),
}

pub(super) enum Summary {
    AllRight,
    NotRun {
        cases: usize,
    },
    /// The simplest board found that fails as the first failing case does.
    Failed(Box<CaseResult>),
    Blocked(NotRunReason),
}

/// How a program was run, when we ran it.
#[derive(Clone, Copy)]
pub struct Execution {
    /// `None` for an executable or a command.
    pub language: Option<&'static str>,
    pub sandboxed: bool,
    /// The most that any case took.
    pub time_ms: Option<u64>,
    pub memory_mb: Option<u64>,
}

pub struct Grade {
    pub problem: ProblemSpec,
    pub(super) summary: Summary,
    /// `None` when we could not grade it, which is not a score of 0.
    pub scorecard: Option<Scorecard>,
    pub total: usize,
    pub likely_mistakes: Vec<&'static Mistake>,
    pub hints: Vec<Hint>,
    pub execution: Option<Execution>,
    /// The student's file that was run.
    pub file: Option<String>,
}

impl Grade {
    pub fn blocked(suite: &TestSuite, reason: NotRunReason, clues: Clues) -> Self {
        let mut grade = Self {
            problem: suite.spec.problem,
            hints: hints::before_running(&reason, clues),
            summary: Summary::Blocked(reason),
            scorecard: None,
            total: suite.cases.len(),
            likely_mistakes: Vec::new(),
            execution: None,
            file: None,
        };
        if grade.verdict() == GradeVerdict::CompileError {
            grade.scorecard = Some(Scorecard::new(suite, |_| None));
        }
        grade
    }

    pub fn verdict(&self) -> GradeVerdict {
        match &self.summary {
            Summary::AllRight => GradeVerdict::ACCEPTED,
            Summary::NotRun { .. } => GradeVerdict::Incomplete,
            Summary::Failed(result) => result.verdict(),
            Summary::Blocked(
                NotRunReason::NoSolution
                | NotRunReason::NotAProgram
                | NotRunReason::TooManyCandidates(_)
                | NotRunReason::Ours(_),
            ) => GradeVerdict::JudgeError,
            Summary::Blocked(_) => GradeVerdict::CompileError,
        }
    }

    pub fn has_no_solution(&self) -> bool {
        matches!(self.summary, Summary::Blocked(NotRunReason::NoSolution))
    }

    pub fn counterexample(&self) -> Option<&CaseResult> {
        match &self.summary {
            Summary::Failed(result) => Some(result),
            _ => None,
        }
    }

    pub fn passed(&self) -> Option<usize> {
        self.scorecard.as_ref().map(Scorecard::passed)
    }

    pub fn not_run(&self) -> usize {
        self.scorecard
            .as_ref()
            .map_or(self.total, Scorecard::not_run)
    }

    /// Whether some cases were run and others not.
    pub fn has_cases_not_run(&self) -> bool {
        (1..self.total).contains(&self.not_run())
    }

    pub fn score(&self, scoring: Scoring) -> Option<f64> {
        self.scorecard
            .as_ref()
            .map(|scorecard| scorecard.score(scoring))
    }
}
