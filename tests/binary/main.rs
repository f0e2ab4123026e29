//! Black-box tests of the real binary. Every server here is started by the test, on loopback.

mod architecture;
mod grader;
mod solver;
mod support;
