//! Runs a suite's cases, without letting a program that hangs take all day.
//!
//! The first three time-outs each take the whole limit. After them the verdict is settled, and the
//! remaining cases get a short limit, so that a program that hangs on some boards still scores on
//! the others. A case that passes the short limit is not run to its end, and is reported as not run.
//!
//! The simplest board is run first. If both it and the next time out, there is no need for a third.

use std::time::Duration;

use super::Progress;
use crate::grader::grading::{Execution, TestSuite};
use crate::grader::program::NotRunReason;
use crate::grader::run::{CaseResult, GradeVerdict};
use crate::grader::runner::program::{BuiltProgram, Measured};
use crate::grader::runner::side_by_side::BoardsToRun;
use crate::grader::suite::complexity;
use crate::puzzle::Board;

const FULL_TIME_OUTS: usize = 3;
const FULL_TIME_OUTS_AT_THE_START: usize = 2;
/// The short limit is this fraction of the whole, or this many times the slowest case that has ended.
const SHORT_LIMIT_DIVISOR: u32 = 10;
const SLOWEST_CASE_FACTOR: u32 = 4;
/// Enough for any runtime to start.
const MIN_SHORT_LIMIT: Duration = Duration::from_millis(200);
/// If no case has ended yet, so many boards of all sizes are tried before the run is given up.
const LAST_CHANCES: usize = 6;

pub struct CaseRuns {
    /// One for each case; `None` if it was not run.
    pub results: Vec<Option<CaseResult>>,
    pub execution: Execution,
    /// Whether the budget ended the run.
    pub is_cut_short: bool,
    whole_limit: Duration,
    /// The cases in the order in which they are run, and how many of them are over.
    order: Vec<usize>,
    done: usize,
    /// How many more time-outs get the whole limit.
    time_outs_left: usize,
    /// Of the cases that did not time out.
    slowest: Option<Duration>,
    has_reported_the_verdict: bool,
}

impl CaseRuns {
    pub fn of(
        program: &mut BuiltProgram<'_>,
        suite: &TestSuite,
        on_progress: &mut dyn FnMut(Progress<'_>),
    ) -> Result<Self, NotRunReason> {
        let _span = tracing::info_span!("run").entered();
        let mut runs = Self {
            results: vec![None; suite.cases.len()],
            execution: program.execution(),
            is_cut_short: false,
            whole_limit: program.time_limit(),
            order: simplest_first(suite),
            done: 0,
            time_outs_left: FULL_TIME_OUTS,
            slowest: None,
            has_reported_the_verdict: false,
        };

        on_progress(Progress::Running(0));
        while let boards = runs.next_boards(suite)
            && !boards.is_empty()
        {
            let batch = BoardsToRun {
                boards: &boards,
                problem: suite.spec.problem,
                time_limit: runs.next_limit(),
            };
            // A result counts only under the limit that its case would get in a run in order. That is
            // what makes the grade the same on any number of cores.
            let ran = program.run_batch(&batch, |measured| {
                runs.record(measured);
                runs.report_progress(on_progress);
                runs.next_limit() == batch.time_limit && !runs.has_hung_from_the_start()
            });
            match ran {
                // A program that has failed a case has earned its verdict by now.
                Err(_) if runs.has_a_failure() && program.budget.check(0).is_err() => {
                    runs.is_cut_short = true;
                    break;
                }
                other => other?,
            }
        }
        Ok(runs)
    }

    fn has_a_failure(&self) -> bool {
        self.results.iter().flatten().any(|result| !result.passed())
    }

    fn has_hung_from_the_start(&self) -> bool {
        self.slowest.is_none() && self.done == FULL_TIME_OUTS_AT_THE_START
    }

    fn next_boards<'a>(&mut self, suite: &'a TestSuite) -> Vec<&'a Board> {
        if self.has_hung_from_the_start() {
            self.time_outs_left = 0;
            sample_first(&mut self.order[self.done..], suite);
        }
        let end = match self.slowest {
            None => FULL_TIME_OUTS_AT_THE_START + LAST_CHANCES,
            Some(_) => usize::MAX,
        };
        let cases = self.order.iter().take(end).skip(self.done);
        cases.map(|&case| &suite.cases[case].board).collect()
    }

    /// The verdict is that of the first failing case, so it is certain once all before that are over.
    fn report_progress(&mut self, on_progress: &mut dyn FnMut(Progress<'_>)) {
        on_progress(Progress::Running(self.done));
        let has_failed =
            |result: &Option<CaseResult>| result.as_ref().is_some_and(|result| !result.passed());
        if !self.has_reported_the_verdict
            && let Some(first) = self.results.iter().position(has_failed)
            && self.order[self.done..].iter().all(|&case| case > first)
            && let Some(result) = &self.results[first]
        {
            self.has_reported_the_verdict = true;
            on_progress(Progress::Failed(first, result));
        }
    }

    fn next_limit(&self) -> Duration {
        let whole = self.whole_limit;
        if self.time_outs_left > 0 {
            return whole;
        }
        let enough = SLOWEST_CASE_FACTOR * self.slowest.unwrap_or_default();
        (whole / SHORT_LIMIT_DIVISOR)
            .max(enough)
            .max(MIN_SHORT_LIMIT)
            .min(whole)
    }

    fn record(&mut self, measured: Measured) {
        let case = self.order[self.done];
        let had_short_limit = self.next_limit() < self.whole_limit;
        self.done += 1;
        if measured.result.verdict() != GradeVerdict::TimeLimit {
            self.slowest = self.slowest.max(Some(measured.cpu));
        } else if had_short_limit {
            return;
        } else {
            self.time_outs_left = self.time_outs_left.saturating_sub(1);
        }
        let Execution {
            time_ms, memory_mb, ..
        } = &mut self.execution;
        *time_ms = (*time_ms).max(Some(measured.cpu.as_millis() as u64));
        *memory_mb = (*memory_mb).max(Some(measured.memory_bytes.div_ceil(1 << 20)));
        self.results[case] = Some(measured.result);
    }
}

fn simplest_first(suite: &TestSuite) -> Vec<usize> {
    let mut order: Vec<_> = (0..suite.cases.len()).collect();
    let simplest = order
        .iter()
        .min_by_key(|&&case| complexity(&suite.cases[case].board));
    if let Some(&simplest) = simplest {
        order[..=simplest].rotate_right(1);
    }
    order
}

/// Brings a few cases to the front, evenly spread from the smallest board upwards.
fn sample_first(cases: &mut [usize], suite: &TestSuite) {
    cases.sort_by_key(|&case| complexity(&suite.cases[case].board));
    let stride = (cases.len() / LAST_CHANCES).max(1);
    for place in 0..LAST_CHANCES.min(cases.len()) {
        cases.swap(place, place * stride);
    }
}
