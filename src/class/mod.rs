//! A download becomes students, and their grades become reports, scores and feedback.

mod archive;
mod download;
mod layout;
mod names;
pub mod report;
mod roster;
mod solution;
mod student;
mod submission;
mod wording;

pub use layout::Layout;
pub use roster::{Roster, Skipped};
pub use solution::Assignment;
pub use student::Student;
pub use submission::Submission;
