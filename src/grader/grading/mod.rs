//! Turns a program's results on a suite into a score, and puts that into a grade.
//!
//! The command, `/v1/grade` and `/v1/submit` differ only in who runs the program, so all three come
//! through here. Nothing here knows of a process, a file, a clock or HTTP.

mod case_view;
mod grade;
mod score;
mod test_suite;
pub mod view;
mod wording;

pub use case_view::{CaseVerdict, CaseView};
pub use grade::{Attempt, Execution, Grade};
pub use score::Scorecard;
pub use test_suite::TestSuite;
