//! Black-box tests of the real binary. Every server here is started by the test, on loopback.

mod access;
mod analyze;
mod architecture;
mod batch;
mod bounded_work;
mod cases;
mod check;
mod errors;
mod faults;
mod generate;
mod grade;
mod grade_route;
mod help;
mod korean;
mod pages;
mod pictures;
mod position;
mod shutdown;
mod solve;
mod solve_command;
mod solve_requests;
mod support;
mod task;
mod telemetry;
mod transport;
mod verify;
