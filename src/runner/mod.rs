//! Builds submissions, runs them on a suite under limits, and writes reports. This is no sandbox: it guards
//! against accidents, not attacks. Only the command line uses it.

mod attempt;
mod grade;
mod java;
mod language;
mod process;
mod process_tree;
pub mod report;
mod submission;
mod supervisor;

pub use attempt::Outcome;
pub use grade::{Grade, Grader};
pub use process::Limits;
pub use submission::Submission;
pub use supervisor::Supervisor;
