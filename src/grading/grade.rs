//! All that we can say of one submission, as data.

use super::hints::{self, Hint};
use super::marks::Marks;
use super::{Attempt, Clues, Exam, Scoring};
use crate::judge::{Mistake, Verdict};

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
pub enum Obstacle {
    /// The compiler's complaint.
    Rejected(String),
    CompilerOverLimit,
    SourceTooLarge,
    NoMainClass,
    /// No file of the student's is a source for this problem.
    NoSolution,
    /// Any of these files could be the solution.
    SeveralSolutions(Vec<String>),
    /// A fault of ours or of the machine.
    Ours(String),
}

pub(super) enum Summary {
    AllRight,
    NotRun {
        cases: usize,
    },
    /// The simplest board found that fails as the first failing case does.
    Failed(Box<Attempt>),
    Blocked(Obstacle),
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
    pub(super) summary: Summary,
    /// `None` when we could not grade it, which is not a score of 0.
    pub marks: Option<Marks>,
    pub total: usize,
    pub likely_mistakes: Vec<&'static Mistake>,
    pub hints: Vec<Hint>,
    pub execution: Option<Execution>,
}

impl Grade {
    pub fn blocked(exam: &Exam, obstacle: Obstacle, clues: Clues) -> Self {
        let mut grade = Self {
            hints: hints::before_running(&obstacle, clues),
            summary: Summary::Blocked(obstacle),
            marks: None,
            total: exam.cases.len(),
            likely_mistakes: Vec::new(),
            execution: None,
        };
        if grade.verdict() == GradeVerdict::CompileError {
            grade.marks = Some(Marks::new(exam, |_| false));
        }
        grade
    }

    pub fn verdict(&self) -> GradeVerdict {
        match &self.summary {
            Summary::AllRight => GradeVerdict::ACCEPTED,
            Summary::NotRun { .. } => GradeVerdict::Incomplete,
            Summary::Failed(attempt) => attempt.verdict(),
            Summary::Blocked(
                Obstacle::NoSolution | Obstacle::SeveralSolutions(_) | Obstacle::Ours(_),
            ) => GradeVerdict::JudgeError,
            Summary::Blocked(_) => GradeVerdict::CompileError,
        }
    }

    pub fn counterexample(&self) -> Option<&Attempt> {
        match &self.summary {
            Summary::Failed(attempt) => Some(attempt),
            _ => None,
        }
    }

    pub fn passed(&self) -> Option<usize> {
        self.marks.as_ref().map(Marks::passed)
    }

    pub fn score(&self, scoring: Scoring) -> Option<f64> {
        self.marks.as_ref().map(|marks| marks.score(scoring))
    }
}
