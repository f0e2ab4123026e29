//! The four judge problems: their text, verdicts on a submission's output, and the mistakes behind those.

pub(crate) mod mistakes;
mod problem;
pub(crate) mod strict;
#[cfg(test)]
mod tests;
mod tokens;
mod verdict;
mod verify;

pub use mistakes::Mistake;
pub use problem::{Problem, UnknownProblem};
pub(crate) use tokens::Tokens;
pub use verdict::{Judgement, Reason, Verdict};
pub(crate) use verify::Referee;
pub use verify::verify;
