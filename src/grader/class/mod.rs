//! Grading a class: finds each student's files in a download, and turns their grades into reports,
//! score sheets and feedback pages.

mod archive;
mod download;
mod layout;
mod names;
pub mod report;
mod roster;
mod solution;
mod student;
mod submission;
#[cfg(test)]
mod tests;
mod wording;

pub use layout::Layout;
pub use roster::{Roster, Skipped};
pub use solution::Assignment;
pub use student::Student;
pub use submission::Submission;
