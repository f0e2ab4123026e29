//! A download becomes students, and their grades become reports, scores and feedback.

mod download;
mod layout;
pub mod report;
mod roster;
mod solution;
mod student;
mod wording;

pub use layout::Layout;
pub use roster::{Roster, Skipped, Submission};
pub use solution::Assignment;
pub use student::Student;
