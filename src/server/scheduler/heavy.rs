//! The pool for work of any length. Each task has a thread of the runtime's blocking pool, and the
//! [`Scheduler`] shares `workers` CPUs among them.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use parking_lot::Mutex;

use super::fair::{Job, Scheduler, Turn};
use super::{Cancellation, Load, Pending, QueuePermits};
use crate::api::{ApiError, HelperTask, StopReason, Worker};

/// So many tasks can be paused half done. Beyond that, new ones wait in order.
const MAX_PAUSED: usize = 32;

pub struct HeavyPool {
    scheduler: Arc<Scheduler>,
    permits: QueuePermits,
    /// Tasks that have no thread yet.
    unstarted: AtomicUsize,
}

impl HeavyPool {
    pub(super) fn new(workers: usize, search_bytes: usize, permits: QueuePermits) -> Arc<Self> {
        Arc::new(Self {
            scheduler: Scheduler::new(workers, search_bytes),
            permits,
            unstarted: AtomicUsize::new(0),
        })
    }

    pub fn max_threads(&self) -> usize {
        self.scheduler.cpus + MAX_PAUSED
    }

    /// Queues `work`, or refuses at once.
    pub fn start<T: Send + 'static>(
        self: &Arc<Self>,
        cancellation: Arc<Cancellation>,
        work: impl FnOnce(Arc<dyn Worker>) -> Result<T, ApiError> + Send + 'static,
    ) -> Result<Pending<T, Arc<dyn Worker>>, ApiError> {
        let pending = self.permits.admit(work)?;
        let task = pending.task.clone();
        self.spawn(
            Job::new(cancellation),
            Box::new(move |worker| task.run(worker)),
        );
        Ok(pending)
    }

    fn spawn(self: &Arc<Self>, job: Arc<Job>, task: HelperTask) {
        let pool = self.clone();
        pool.unstarted.fetch_add(1, Relaxed);
        tokio::task::spawn_blocking(move || {
            pool.unstarted.fetch_sub(1, Relaxed);
            let turn = Mutex::new(pool.scheduler.wait_for_turn(job.clone()));
            task(Arc::new(HeavyWorker { pool, job, turn }));
        });
    }

    pub fn load(&self) -> Load {
        Load {
            name: "heavy",
            waiting: self.scheduler.waiting() + self.unstarted.load(Relaxed),
            busy: self.scheduler.busy(),
            alive: self.scheduler.cpus,
            is_healthy: true,
        }
    }
}

struct HeavyWorker {
    pool: Arc<HeavyPool>,
    job: Arc<Job>,
    turn: Mutex<Turn>,
}

impl Worker for HeavyWorker {
    fn checkpoint(&self, search_bytes: usize) -> Result<(), StopReason> {
        self.turn.lock().checkpoint(search_bytes)
    }

    fn block_on(&self, wait: &mut dyn FnMut()) {
        self.turn.lock().pause(wait);
    }

    /// When other jobs are waiting, there is nobody to spare.
    fn idle_peers(&self) -> usize {
        let scheduler = &self.pool.scheduler;
        (scheduler.cpus - 1).saturating_sub(scheduler.waiting())
    }

    /// Helper jobs need no queue permit, because their batch holds one.
    fn offer(&self, task: HelperTask) {
        let span = tracing::Span::current();
        let traced = move |worker| span.in_scope(|| task(worker));
        self.pool.spawn(self.job.clone(), Box::new(traced));
    }
}
