//! The grader's commands.

pub mod check;
pub mod grade;
pub mod statement;
pub mod suite;
pub mod task;
mod task_flags;
pub mod validate;
