//! Runs submissions on a whole suite, and explains their failures.

use std::fs;
use std::io;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::attempt::{Attempt, Outcome, Program};
use super::language::{BuildError, Builder};
use super::submission::Source;
use super::{Limits, Submission, Supervisor};
use crate::generate::{Case, shrink};
use crate::judge::mistakes::{self, Trial};
use crate::judge::{Mistake, Problem};
use crate::printable::printable_lines;
use crate::puzzle::Board;

const MAX_TIME_OUTS: usize = 3;
const MAX_SHRINKING_RUNS: usize = 300;
const MAX_SHRINKING_TIME: Duration = Duration::from_secs(20);
const MAX_COMPLAINT_LINES: usize = 20;

pub struct Grade {
    pub name: String,
    /// That of the first failing case.
    pub outcome: Outcome,
    /// `None` when we could not grade it, which is not a score of 0.
    pub passed: Option<usize>,
    pub total: usize,
    /// Printable, but it may have several lines.
    pub message: String,
    /// The smallest board found that fails in the same way.
    pub counterexample: Option<Attempt>,
    pub likely_mistakes: Vec<&'static Mistake>,
}

pub struct Grader<'a> {
    pub problem: Problem,
    pub cases: &'a [Case],
    pub limits: Limits,
    pub supervisor: &'a Supervisor,
}

impl Grader<'_> {
    /// In the order of `submissions`. `advance` is told of cases as they are done or skipped.
    pub fn grade_all(
        &self,
        submissions: &[Submission],
        jobs: usize,
        advance: &(impl Fn(usize) + Sync),
    ) -> Vec<Grade> {
        let (next, grades) = (
            AtomicUsize::new(0),
            submissions
                .iter()
                .map(|_| OnceLock::new())
                .collect::<Vec<_>>(),
        );
        let work = || {
            while let index = next.fetch_add(1, Relaxed)
                && index < submissions.len()
                && self.supervisor.stop_signal().is_none()
            {
                let mut cases_left = self.cases.len();
                let mut on_case = || {
                    cases_left -= 1;
                    advance(1);
                };
                grades[index].get_or_init(|| self.grade(&submissions[index], &mut on_case));
                advance(cases_left);
            }
        };
        std::thread::scope(|scope| {
            (0..jobs.min(submissions.len())).for_each(|_| _ = scope.spawn(work))
        });
        grades
            .into_iter()
            .filter_map(OnceLock::into_inner)
            .collect()
    }

    fn grade(&self, submission: &Submission, on_case: &mut impl FnMut()) -> Grade {
        let (outcome, passed, message) = match self.build_and_run(submission, on_case) {
            Ok(grade) => return grade,
            Err(BuildError::Rejected(complaint)) => (Outcome::CompileError, Some(0), complaint),
            Err(BuildError::Ours(cause)) => {
                (Outcome::JudgeError, None, format!("Not graded: {cause}"))
            }
        };
        Grade {
            name: submission.name.clone(),
            outcome,
            passed,
            total: self.cases.len(),
            message: printable_lines(&message, MAX_COMPLAINT_LINES),
            counterexample: None,
            likely_mistakes: Vec::new(),
        }
    }

    fn build_and_run(
        &self,
        submission: &Submission,
        on_case: &mut impl FnMut(),
    ) -> Result<Grade, BuildError> {
        let Self {
            problem,
            limits,
            supervisor,
            ..
        } = *self;
        let scratch = tempfile::tempdir()?;
        let folder = &scratch.path().join("build");
        fs::create_dir(folder)?;
        let words = match &submission.source {
            Source::File(path) => Builder {
                folder,
                memory_bytes: limits.memory_bytes,
                supervisor,
            }
            .build(path)?,
            Source::Command(words) => words.clone(),
        };
        let program = Program {
            words,
            scratch: scratch.path(),
            problem,
            limits,
            supervisor,
        };
        let attempts = self.run_cases(&program, on_case).map_err(|error| {
            BuildError::Ours(format!(
                "cannot run {}: {error}",
                program.words[0].to_string_lossy()
            ))
        })?;

        let passed = attempts
            .iter()
            .filter(|attempt| attempt.outcome == Outcome::ACCEPTED)
            .count();
        let likely_mistakes = self.explain(&attempts);
        let counterexample = smallest_failure(attempts).map(|failure| shrunk(failure, &program));
        let (outcome, message) = match &counterexample {
            Some(failure) => (failure.outcome, failure.message.clone()),
            None => (Outcome::ACCEPTED, "Every case is right.".to_owned()),
        };
        Ok(Grade {
            name: submission.name.clone(),
            outcome,
            passed: Some(passed),
            total: self.cases.len(),
            message,
            counterexample,
            likely_mistakes,
        })
    }

    fn run_cases(
        &self,
        program: &Program<'_>,
        on_case: &mut impl FnMut(),
    ) -> io::Result<Vec<Attempt>> {
        let (mut attempts, mut time_outs) = (Vec::new(), 0);
        for case in self.cases {
            let attempt = program.attempt(&case.board)?;
            time_outs += usize::from(attempt.outcome == Outcome::TimeLimit);
            attempts.push(attempt);
            on_case();
            if time_outs == MAX_TIME_OUTS {
                break;
            }
        }
        Ok(attempts)
    }

    /// The mistakes of which one variant prints the submission's number on every case, and is wrong on some.
    fn explain(&self, attempts: &[Attempt]) -> Vec<&'static Mistake> {
        let observed = attempts
            .iter()
            .map(|attempt| Some((Trial::new(&attempt.board, self.problem)?, attempt.number?)));
        let observed: Vec<_> = observed.collect::<Option<_>>().unwrap_or_default();
        mistakes::with_a_variant(self.problem, |variant| {
            observed
                .iter()
                .all(|(trial, number)| trial.printed_by(variant) == *number)
                && observed.iter().any(|(trial, _)| trial.exposes(variant))
        })
    }
}

/// Of the cases that fail as the first failing one does.
fn smallest_failure(attempts: Vec<Attempt>) -> Option<Attempt> {
    let outcome = attempts
        .iter()
        .find(|attempt| attempt.outcome != Outcome::ACCEPTED)?
        .outcome;
    let failures = attempts
        .into_iter()
        .filter(|attempt| attempt.outcome == outcome);
    failures.min_by_key(|attempt| attempt.board.rows() * attempt.board.cols())
}

fn shrunk(failure: Attempt, program: &Program<'_>) -> Attempt {
    // Each try would cost the whole limit.
    if failure.outcome == Outcome::TimeLimit {
        return failure;
    }
    let began = Instant::now();
    let still_fails = |board: &Board| {
        let attempt = (began.elapsed() < MAX_SHRINKING_TIME)
            .then(|| program.attempt(board).ok())
            .flatten();
        attempt.filter(|attempt| attempt.outcome == failure.outcome)
    };
    shrink(&failure.board, MAX_SHRINKING_RUNS, still_fails).unwrap_or(failure)
}
