//! Turns runs into a grade: the marks, the diagnosis, and the boards to try next.
//!
//! The command, `/v1/grade` and `/v1/submit` differ only in who runs the program, so all three come
//! through here. Nothing here knows of a process, a file, a clock or HTTP.

mod attempt;
mod diagnosis;
mod exam;
mod grade;
mod hints;
mod inquiry;
mod marks;
#[cfg(test)]
mod mutation;
mod suspects;
#[cfg(test)]
mod tests;
mod traits;
pub mod view;
mod wording;

pub use attempt::{Attempt, Crash, Exit, Halt, Run};
pub use exam::Exam;
pub use grade::{Execution, Grade, GradeVerdict, Obstacle};
pub use hints::Clues;
pub use inquiry::{Inquiry, MAX_EXTRAS};
pub use marks::Scoring;
