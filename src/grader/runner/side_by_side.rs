//! Runs one program on many boards, on its own core and on any that are idle.
//!
//! Each core has a thread with a supervisor, which takes the next board that nobody has begun. The
//! results are put back in order, so the caller sees what it would see with one core.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use parking_lot::Mutex;

use super::program::{BuiltProgram, Measured};
use super::supervisor_handle::SupervisorHandle;
use crate::grader::program::NotRunReason;
use crate::grader::run::GradeVerdict;
use crate::judge::ProblemSpec;
use crate::puzzle::Board;

/// Boards to run under one time limit.
pub struct BoardsToRun<'a> {
    pub boards: &'a [&'a Board],
    pub problem: ProblemSpec,
    pub time_limit: Duration,
}

impl BuiltProgram<'_> {
    /// Gives each result to `take`, in order, for as long as that returns true.
    ///
    /// It also stops early after a time-out, which may change the limit that the next boards get. At
    /// least one result is given, unless there is an error.
    pub fn run_batch(
        &mut self,
        batch: &BoardsToRun<'_>,
        mut take: impl FnMut(Measured) -> bool,
    ) -> Result<(), NotRunReason> {
        let Self {
            supervisor,
            helpers,
            launch,
            runner,
            budget,
            ..
        } = self;
        let next = AtomicUsize::new(0);
        let is_over = AtomicBool::new(false);
        let has_boards_left = || !is_over.load(Relaxed) && next.load(Relaxed) < batch.boards.len();
        let idle_helpers = Mutex::new(helpers);
        let idle_helpers = || idle_helpers.lock();
        let (sender, results) = mpsc::channel();

        let run_next = |supervisor: &mut SupervisorHandle| {
            let index = next.fetch_add(1, Relaxed);
            let Some(board) = batch.boards.get(index) else {
                return;
            };
            let run = launch.run(supervisor, board, batch.problem, batch.time_limit);
            let has_ended = |run: &Measured| run.result.verdict() != GradeVerdict::TimeLimit;
            is_over.fetch_or(!run.as_ref().is_ok_and(has_ended), Relaxed);
            _ = sender.send((index, run));
        };
        let help = || {
            let idle = idle_helpers().pop();
            // Without a supervisor it cannot help, and the submission's own core does the work.
            if let Some(mut supervisor) = idle.or_else(|| SupervisorHandle::open(budget).ok()) {
                while has_boards_left() && !runner.cores.is_one_wanted() {
                    run_next(&mut supervisor);
                }
                idle_helpers().push(supervisor);
            }
        };

        let mut in_order = InOrder::default();
        let mut deliver = || {
            let is_wanted = in_order.deliver(results.try_iter(), &mut take);
            is_over.fetch_or(!is_wanted, Relaxed);
        };
        thread::scope(|scope| {
            while has_boards_left() {
                let unclaimed = batch.boards.len().saturating_sub(next.load(Relaxed) + 1);
                let wanted = if launch.may_run_side_by_side {
                    unclaimed
                } else {
                    0
                };
                for core in (0..wanted).map_while(|_| runner.cores.borrow()) {
                    _ = thread::Builder::new().spawn_scoped(scope, || {
                        help();
                        drop(core);
                    });
                }
                run_next(supervisor);
                deliver();
            }
        });
        deliver();
        in_order.error.map_or(Ok(()), Err)
    }
}

/// Holds each result back until all before it have come.
#[derive(Default)]
struct InOrder {
    early: BTreeMap<usize, Result<Measured, NotRunReason>>,
    delivered: usize,
    is_closed: bool,
    error: Option<NotRunReason>,
}

impl InOrder {
    /// Tells whether more are wanted.
    fn deliver(
        &mut self,
        arrived: impl Iterator<Item = (usize, Result<Measured, NotRunReason>)>,
        take: &mut impl FnMut(Measured) -> bool,
    ) -> bool {
        self.early.extend(arrived);
        while !self.is_closed
            && let Some(run) = self.early.remove(&self.delivered)
        {
            self.delivered += 1;
            match run {
                Ok(measured) => self.is_closed = !take(measured),
                Err(reason) => (self.is_closed, self.error) = (true, Some(reason)),
            }
        }
        !self.is_closed
    }
}
