//! The values that requests, task files and flags share, with their readers and their schemas.

mod schemas;
mod values;

pub use schemas::{board_schema, boards_schema, optional_problem_schema, problem_schema};
pub use values::{BoardField, MAX_WHOLE, ProblemField, Text, Whole};
