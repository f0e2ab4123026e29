//! Turns a program's results on a suite into a score, and puts that into a grade.
//!
//! The command, `/v1/grade` and `/v1/submit` differ only in who runs the program, so all three come
//! through here. Nothing here knows of a process, a file, a clock or HTTP.

pub mod grade;
pub mod score;
mod test_suite;
pub mod view;
mod wording;

pub use grade::{Execution, Grade};
pub use test_suite::{MAX_STUDIED_CASES, TestSuite};
