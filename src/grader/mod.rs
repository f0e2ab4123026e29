//! The grading of programs: tasks, suites, running, scores, explanations, classes and handouts.

pub mod api;
pub mod class;
pub mod cli;
pub mod explain;
pub mod export;
pub mod grading;
pub mod judging;
pub mod program;
pub mod run;
pub mod runner;
pub mod service;
pub mod statement;
pub mod strict;
pub mod suite;
pub mod task;
