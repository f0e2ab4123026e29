//! The solver's routes and commands.

mod access;
mod analyze;
mod batch;
mod bounded_work;
mod bulk;
mod cases;
mod errors;
mod faults;
mod generate;
mod help;
mod korean;
mod levels;
mod pages;
mod pictures;
mod position;
mod settings;
mod shutdown;
mod solve;
mod solve_command;
mod solve_requests;
mod telemetry;
mod tokens;
mod transport;
mod verify;
