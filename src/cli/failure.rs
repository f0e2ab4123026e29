//! A command's error: its message for stderr, and its exit code.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

pub struct Failure {
    exit_code: u8,
    message: Option<String>,
}

impl Failure {
    pub fn new(message: impl Display) -> Self {
        Self {
            exit_code: 1,
            message: Some(message.to_string()),
        }
    }

    pub fn usage(message: impl Display) -> Self {
        Self::new(message).with_exit_code(2)
    }

    /// A reader that has seen enough, such as `head`, is no failure.
    pub fn of_output(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self {
                exit_code: 0,
                message: None,
            },
            _ => Self::new(format_args!("cannot write the output: {error}")),
        }
    }

    /// The same, when what went before had already earned this exit code.
    pub fn of_output_after(error: io::Error, earned: u8) -> Self {
        let failure = Self::of_output(error);
        let exit_code = failure.exit_code.max(earned);
        failure.with_exit_code(exit_code)
    }

    pub fn with_exit_code(self, exit_code: u8) -> Self {
        Self { exit_code, ..self }
    }

    pub fn report(self) -> ExitCode {
        if let Some(message) = self.message {
            warn(message);
        }
        self.exit_code.into()
    }
}

/// Unlike `eprintln!`, this does not panic when stderr is closed.
pub fn warn(message: impl Display) {
    _ = writeln!(io::stderr(), "marble-escape: {message}");
}
