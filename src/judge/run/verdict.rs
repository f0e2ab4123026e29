//! The verdict on a run, or on a whole submission.

use crate::judge::Verdict;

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

    pub fn named(name: &str) -> Option<Self> {
        let judged = [
            Verdict::Accepted,
            Verdict::WrongAnswer,
            Verdict::MalformedOutput,
        ]
        .map(Self::Judged);
        let others = [
            Self::TimeLimit,
            Self::MemoryLimit,
            Self::OutputLimit,
            Self::RuntimeError,
            Self::CompileError,
            Self::Incomplete,
            Self::JudgeError,
        ];
        judged
            .into_iter()
            .chain(others)
            .find(|verdict| verdict.as_str() == name)
    }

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
