//! Grades several submissions at once, with a progress bar, until done or told to stop.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use signal_hook::consts::{SIGINT, SIGTERM};

use super::not_graded;
use super::resume::FinishedGrades;
use crate::cli::budget::search_budget;
use crate::cli::failure::{Failure, warn};
use crate::grader::class::report::Row;
use crate::grader::class::{Assignment, Submission};
use crate::grader::grading::TestSuite;
use crate::grader::grading::view::GradeView;
use crate::grader::judging::{Judging, Progress};
use crate::grader::runner::Runner;
use crate::grader::task::Scoring;
use crate::locale::Locale;
use crate::solver::Budget;
use crate::text::readable;

/// What every submission is graded with.
pub struct Jobs {
    pub suite: TestSuite,
    pub scoring: Scoring,
    pub assignment: Assignment,
    pub runner: Runner,
    pub locale: Locale,
    pub finished: Option<FinishedGrades>,
}

impl Jobs {
    /// In the order of `submissions`.
    pub fn grade_all<'a>(
        &self,
        submissions: &'a [Submission],
        threads: usize,
    ) -> Result<Vec<Row<'a>>, Failure> {
        let signal = catch_stop_signals().map_err(not_graded)?;
        let seen_signal = signal.clone();
        let budget = search_budget().stop_when(move || seen_signal.load(Relaxed) != 0);
        let bar = progress_bar(submissions.len() * self.suite.cases.len());

        let next = AtomicUsize::new(0);
        let grades: Vec<_> = submissions.iter().map(|_| OnceLock::new()).collect();
        let work = || {
            while let index = next.fetch_add(1, Relaxed)
                && index < submissions.len()
                && signal.load(Relaxed) == 0
            {
                grades[index]
                    .get_or_init(|| self.grade_with_bar(&submissions[index], &budget, &bar));
            }
        };
        std::thread::scope(|scope| {
            for _ in 0..threads.min(submissions.len()) {
                scope.spawn(work);
            }
        });
        bar.finish_and_clear();

        if let signal @ 1.. = signal.load(Relaxed) {
            let advice = match self.finished {
                Some(_) => "the same command goes on from here",
                None => "with --resume, finished grades would be kept",
            };
            let failure = Failure::new(format_args!("stopped, so there is no report; {advice}"));
            return Err(failure.with_exit_code(128 + signal as u8));
        }
        let grades = grades.into_iter().filter_map(OnceLock::into_inner);
        Ok(submissions
            .iter()
            .zip(grades)
            .map(|(submission, grade)| Row { submission, grade })
            .collect())
    }

    fn grade_with_bar(
        &self,
        submission: &Submission,
        budget: &Budget,
        bar: &ProgressBar,
    ) -> GradeView {
        let mut cases_left = self.suite.cases.len() as u64;
        let graded = self.grade(submission, budget, &mut |progress| {
            // Several of a submission's programs may be run.
            if matches!(progress, Progress::Running(1..)) && cases_left > 0 {
                cases_left -= 1;
                bar.inc(1);
            }
        });
        bar.inc(cases_left);
        graded
    }

    fn grade(
        &self,
        submission: &Submission,
        budget: &Budget,
        on_progress: &mut dyn FnMut(Progress<'_>),
    ) -> GradeView {
        let Self {
            suite,
            runner,
            scoring,
            ..
        } = self;
        let candidates = submission.candidates(self.assignment);
        let slot = self
            .finished
            .as_ref()
            .and_then(|finished| finished.slot(&submission.name, &candidates, runner));
        if let Some(graded) = slot.as_ref().and_then(|slot| slot.load(self.locale)) {
            return graded;
        }

        let grade = Judging {
            runner,
            suite,
            scoring: *scoring,
            budget,
            on_progress,
        }
        .grade(&candidates);
        // What we failed to grade, or were stopped in, is tried again.
        let is_finished = grade.scorecard.is_some() && budget.check(0).is_ok();
        if let Some(slot) = slot.filter(|_| is_finished)
            && let Err(error) = slot.store(&grade, *scoring)
        {
            warn(format_args!(
                "cannot keep the grade of {}: {error}",
                readable(&submission.name)
            ));
        }
        grade.view(*scoring, self.locale)
    }
}

/// The signal that asked us to stop, or 0. Any other that ends us leaves the supervisors to clean up.
fn catch_stop_signals() -> std::io::Result<Arc<AtomicUsize>> {
    let signal = Arc::new(AtomicUsize::new(0));
    #[cfg_attr(not(unix), expect(unused_mut, reason = "only Unix has more"))]
    let mut numbers = vec![SIGINT, SIGTERM];
    #[cfg(unix)]
    if !is_hang_up_ignored() {
        numbers.push(signal_hook::consts::SIGHUP);
    }
    for number in numbers {
        signal_hook::flag::register_usize(number, signal.clone(), number as usize)?;
    }
    Ok(signal)
}

/// As it is under `nohup`, and must stay. It is the lowest bit of the mask.
#[cfg(unix)]
fn is_hang_up_ignored() -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok())
        .is_none_or(|mask| mask & 1 == 1)
}

fn progress_bar(cases: usize) -> ProgressBar {
    let bar = ProgressBar::new(cases as u64);
    if let Ok(style) =
        ProgressStyle::with_template("grading {wide_bar} {pos}/{len} cases, {elapsed}")
    {
        bar.set_style(style);
    }
    bar.enable_steady_tick(Duration::from_millis(200));
    bar
}
