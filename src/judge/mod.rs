//! The four judge problems.

mod problem;

pub use problem::{Problem, UnknownProblem};
