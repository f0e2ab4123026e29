//! Turns runs into a grade: the score, the diagnosis, and the boards to try next.
//!
//! The command, `/v1/grade` and `/v1/submit` differ only in who runs the program, so all three come
//! through here. Nothing here knows of a process, a file, a clock or HTTP.

mod case_result;
mod clues;
mod diagnosis;
mod direction;
mod evidence;
mod explanation;
mod features;
mod grade;
mod grader;
mod hints;
#[cfg(test)]
#[path = "../../measures/mutation/mod.rs"]
mod mutation;
mod outputs;
mod rounds;
mod score;
mod state_graph;
mod suspects;
mod test_suite;
#[cfg(test)]
mod tests;
pub mod view;
mod wording;

pub use case_result::{CaseResult, Crash, Exit, Run, Termination};
pub use grade::{Execution, Grade, GradeVerdict};
pub use grader::Grader;
pub use hints::{Clues, Hint, MemoryFault, Warning};
pub use rounds::MAX_EXTRAS;
pub use test_suite::{MAX_STUDIED_CASES, TestSuite};
