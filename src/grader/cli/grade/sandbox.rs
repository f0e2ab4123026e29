//! Decides how programs are confined, and refuses to run them where they would not be.

use std::collections::BTreeSet;

use super::args::{Args, Sandbox};
use super::not_graded;
use crate::cli::failure::{Failure, warn};
use crate::grader::class::{Assignment, Roster};
use crate::grader::runner::{self, Confine, Runner, SandboxError};

const WAYS_ON: &str = "Run it in the judge image (docker build --target judge) on a kernel with Landlock, \
    or pass --sandbox off to run the programs with your rights";

pub fn confinement(choice: Sandbox) -> Result<Confine, Failure> {
    let checked = match choice {
        Sandbox::Off => runner::check_supervisor().map(|_| Confine::Nothing),
        Sandbox::Auto | Sandbox::Require => runner::check_sandbox().map(|()| Confine::Sandbox),
    };
    let fallback = Confine::without_sandbox().filter(|_| choice == Sandbox::Auto);
    match (checked, fallback) {
        (Ok(confine), _) => Ok(confine),
        (Err(lack @ SandboxError::Missing(_)), Some(fallback)) => {
            warn(format_args!(
                "programs run unconfined, as an unprivileged user, since {lack}"
            ));
            Ok(fallback)
        }
        (Err(lack @ SandboxError::Missing(_)), None) => Err(not_graded(format_args!(
            "nothing was run, since {lack}. {WAYS_ON}"
        ))),
        (Err(lack), _) => Err(not_graded(format_args!("nothing was run, since {lack}"))),
    }
}

/// No program may be able to read the task, the class's marks, or another student's work.
pub fn check_privacy(
    args: &Args,
    roster: &Roster,
    assignment: Assignment,
    runner: &Runner,
) -> Result<(), Failure> {
    let mut readable = BTreeSet::new();
    for submission in &roster.submissions {
        let candidates = submission.candidates(assignment);
        for program in candidates.likely.iter().chain(&candidates.unlikely) {
            readable.extend(runner.readable_by(program));
        }
    }

    let reporting = &args.reporting;
    let teachers = [
        &args.task.file,
        &args.resume,
        &reporting.worksheet,
        &reporting.feedback,
    ];
    let mut private: Vec<_> = teachers.into_iter().flatten().map(AsRef::as_ref).collect();
    if roster.submissions.len() > 1 || !args.student.is_empty() {
        private.extend(args.paths.iter().map(|path| path.as_path()));
        private.extend(roster.submissions.iter().flat_map(|one| one.linked_file()));
    }
    runner::check_hidden(&private, &readable)
        .map_err(|exposure| not_graded(format_args!("nothing was run, since {exposure}")))
}
