//! The four Baekjoon problems: what each asks a program to print, whether an output is right, and the
//! known mistakes behind wrong ones.

mod check_result;
mod claim;
pub(crate) mod mistakes;
mod problem;
mod problem_spec;
#[cfg(test)]
mod tests;
mod tokens;
mod verdict;
mod verify;
mod wording;

pub use mistakes::Mistake;
pub use problem::{Problem, UnknownProblem};

pub(crate) use problem_spec::ProblemSpec;
pub use verdict::{Judgement, Reason, Verdict};
pub use verify::verify;
#[cfg(feature = "server")]
pub(crate) use {
    check_result::CheckResult, problem_spec::USUAL_MAX_SIDE, tokens::Tokens, verify::Checker,
};
