//! The grader's routes.

pub mod job;
pub mod submit;
