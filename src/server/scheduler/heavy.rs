//! Work of any length. Each job has a thread of the runtime's blocking pool, and they share `workers` turns.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use tokio::runtime::Handle;

use super::{Load, Pending, QueuePermits, Task};
use crate::api::ApiError;
use crate::api::batch::Helpers;
use crate::server::scheduler::fair::{Job, Scheduler};

/// So many jobs can be set aside half done. Beyond that, new ones wait in order.
const MAX_SET_ASIDE: usize = 32;

pub struct HeavyPool {
    turns: Arc<Scheduler>,
    permits: QueuePermits,
    /// Jobs that have no thread yet.
    unstarted: Arc<AtomicUsize>,
}

impl HeavyPool {
    pub(super) fn new(workers: usize, search_bytes: usize, permits: QueuePermits) -> Self {
        Self {
            turns: Scheduler::new(workers, search_bytes),
            permits,
            unstarted: Arc::default(),
        }
    }

    pub fn max_threads(&self) -> usize {
        self.turns.count + MAX_SET_ASIDE
    }

    /// Queues `work`, or refuses at once.
    pub fn start<T: Send + 'static>(
        &self,
        ticket: Arc<Job>,
        work: impl FnOnce() -> Result<T, ApiError> + Send + 'static,
    ) -> Result<Pending<T>, ApiError> {
        let (job, pending) = self.permits.admit(work)?;
        self.spawn(ticket, job);
        Ok(pending)
    }

    fn spawn(&self, ticket: Arc<Job>, job: Task) {
        let turns = self.turns.clone();
        let unstarted = self.unstarted.clone();
        unstarted.fetch_add(1, Relaxed);
        Handle::current().spawn_blocking(move || {
            unstarted.fetch_sub(1, Relaxed);
            turns.take(&ticket, job);
        });
    }

    /// The other workers, as helpers of the request with this ticket.
    pub fn batch_workers(self: &Arc<Self>, ticket: Arc<Job>) -> impl Helpers + Send + use<> {
        BatchWorkers {
            pool: self.clone(),
            ticket,
        }
    }

    pub fn load(&self) -> Load {
        Load {
            name: "heavy",
            waiting: self.turns.waiting() + self.unstarted.load(Relaxed),
            busy: self.turns.taken(),
            alive: self.turns.count,
            is_healthy: true,
        }
    }
}

struct BatchWorkers {
    pool: Arc<HeavyPool>,
    ticket: Arc<Job>,
}

/// Offers need no place: the batch has one already, and makes fewer offers than there are workers.
impl Helpers for BatchWorkers {
    /// When others are waiting, there is nobody to spare.
    fn count(&self) -> usize {
        let turns = &self.pool.turns;
        (turns.count - 1).saturating_sub(turns.waiting())
    }

    fn offer(&self, task: Task) {
        let span = tracing::Span::current();
        self.pool
            .spawn(self.ticket.clone(), Box::new(move || span.in_scope(task)));
    }
}
