//! The requests and replies of the grader's routes.

pub mod grade;
mod runs;
pub mod submit;
pub mod suite;
pub mod suite_cache;
mod task;
