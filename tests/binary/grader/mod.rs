//! The grader's routes and commands.

mod check;
mod grade;
mod grade_route;
mod statement;
mod task;
