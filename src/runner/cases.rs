//! Runs a suite's cases, without letting a program that hangs take all day.
//!
//! The first three time-outs each take the whole limit. After them the verdict is settled, and the
//! remaining cases get a short limit, so that a program that hangs on some boards still scores on
//! the others. A case that passes the short limit is not run to its end, and is reported as not run.

use std::time::Duration;

use super::Progress;
use super::program::{Measured, Ready};
use crate::generate::bulk;
use crate::grading::{CaseResult, Execution, GradeVerdict, NotRunReason, TestSuite};
use crate::solver::Budget;

const FULL_TIME_OUTS: usize = 3;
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
    time_outs: usize,
    /// Of the cases that did not time out.
    slowest: Option<Duration>,
}

impl CaseRuns {
    pub fn of(
        program: &mut Ready<'_>,
        suite: &TestSuite,
        budget: &Budget,
        tell: &mut dyn FnMut(Progress),
    ) -> Result<Self, NotRunReason> {
        let _span = tracing::info_span!("run").entered();
        let mut runs = Self {
            results: vec![None; suite.cases.len()],
            execution: program.execution(),
            time_outs: 0,
            slowest: None,
        };

        let mut order: Vec<_> = (0..suite.cases.len()).collect();
        for done in 0..order.len() {
            if runs.slowest.is_none() {
                match done.checked_sub(FULL_TIME_OUTS) {
                    Some(0) => sample_first(&mut order[done..], suite),
                    Some(LAST_CHANCES) => break,
                    _ => {}
                }
            }
            let case = order[done];
            let limit = runs.next_limit(program.time_limit());
            match program.run(&suite.cases[case].board, suite.spec.problem, limit) {
                Ok(measured) => runs.record(case, measured, limit < program.time_limit()),
                // A slow program that meets the service's deadline has earned its verdict by now.
                Err(_) if runs.time_outs >= FULL_TIME_OUTS && budget.check(0).is_err() => break,
                Err(reason) => return Err(reason),
            }
            tell(Progress::Running(done + 1));
        }
        Ok(runs)
    }

    fn next_limit(&self, whole: Duration) -> Duration {
        if self.time_outs < FULL_TIME_OUTS {
            return whole;
        }
        let enough = SLOWEST_CASE_FACTOR * self.slowest.unwrap_or_default();
        (whole / SHORT_LIMIT_DIVISOR)
            .max(enough)
            .max(MIN_SHORT_LIMIT)
            .min(whole)
    }

    fn record(&mut self, case: usize, measured: Measured, had_short_limit: bool) {
        if measured.result.verdict() != GradeVerdict::TimeLimit {
            self.slowest = self.slowest.max(Some(measured.cpu));
        } else if had_short_limit {
            return;
        } else {
            self.time_outs += 1;
        }
        let Execution {
            time_ms, memory_mb, ..
        } = &mut self.execution;
        *time_ms = (*time_ms).max(Some(measured.cpu.as_millis() as u64));
        *memory_mb = (*memory_mb).max(Some(measured.memory_bytes.div_ceil(1 << 20)));
        self.results[case] = Some(measured.result);
    }
}

/// Brings a few cases to the front, evenly spread from the smallest board upwards.
fn sample_first(cases: &mut [usize], suite: &TestSuite) {
    cases.sort_by_key(|&case| bulk(&suite.cases[case].board));
    let stride = (cases.len() / LAST_CHANCES).max(1);
    for place in 0..LAST_CHANCES.min(cases.len()) {
        cases.swap(place, place * stride);
    }
}
