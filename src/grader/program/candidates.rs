//! The programs in a submission, and the reasons why one may not be run.

use std::ffi::OsString;
use std::path::PathBuf;

use super::Source;

pub enum Program {
    Source(Source),
    /// A student's executable: its name among their files, and its path.
    Executable(String, PathBuf),
    /// A command or an executable that the caller names.
    Command(Vec<OsString>),
}

impl Program {
    /// The student's file that starts it.
    pub fn file(&self) -> Option<&str> {
        match self {
            Self::Source(source) => Some(&source.main().path),
            Self::Executable(name, _) => Some(name),
            Self::Command(_) => None,
        }
    }

    pub fn language(&self) -> Option<&'static str> {
        match self {
            Self::Source(source) => Some(source.language.id),
            _ => None,
        }
    }
}

/// The programs in one submission, any of which may be the solution.
#[derive(Default)]
pub struct Candidates {
    /// The likeliest first. The best of those that answer counts.
    pub likely: Vec<Program>,
    /// Named for another problem, so one counts only if it passes every case.
    pub unlikely: Vec<Program>,
    /// Why the solution may be missing from both. Then only a perfect score is given.
    pub blocker: Option<NotRunReason>,
}

impl From<Program> for Candidates {
    fn from(program: Program) -> Self {
        Self {
            likely: vec![program],
            ..Self::default()
        }
    }
}

/// What kept a submission from being run.
#[derive(Clone, Debug)]
pub enum NotRunReason {
    /// The compiler's complaint.
    Rejected(String),
    CompilerOverLimit,
    SourceTooLarge,
    NoMainClass,
    /// No file of the student's is a source for this problem.
    NoSolution,
    /// It is neither a source nor executable.
    NotAProgram,
    /// This file may be the solution, but nothing says in which language.
    NoExtension(String),
    /// So many files could be the solution that not all were tried.
    TooManyCandidates(usize),
    /// A fault of ours or of the machine.
    JudgeFault(String),
}
