//! The verdict on a run, or on a whole submission.

use serde::{Deserialize, Serialize};

use crate::judge::Verdict;

/// A verdict on an output, or the reason why there is none.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Deserialize,
    Serialize,
    strum::IntoStaticStr,
    strum::VariantNames,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum GradeVerdict {
    Accepted,
    WrongAnswer,
    MalformedOutput,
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
    pub fn as_str(self) -> &'static str {
        self.into()
    }
}

impl From<Verdict> for GradeVerdict {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Accepted => Self::Accepted,
            Verdict::WrongAnswer => Self::WrongAnswer,
            Verdict::MalformedOutput => Self::MalformedOutput,
        }
    }
}
