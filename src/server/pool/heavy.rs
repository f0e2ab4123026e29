//! Work of any length. Each job has a thread of the runtime's blocking pool, and they share `workers` turns.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use tokio::runtime::Handle;

use super::{Job, Load, Pending, Places};
use crate::api::ApiError;
use crate::api::batch::Helpers;
use crate::turns::{Ticket, Turns};

/// So many jobs can be set aside half done. Beyond that, new ones wait in order.
const MAX_SET_ASIDE: usize = 32;

pub struct HeavyPool {
    turns: Arc<Turns>,
    places: Places,
    /// Jobs that have no thread yet.
    unstarted: Arc<AtomicUsize>,
}

impl HeavyPool {
    pub(super) fn new(workers: usize, search_bytes: usize, places: Places) -> Self {
        Self {
            turns: Turns::new(workers, search_bytes),
            places,
            unstarted: Arc::default(),
        }
    }

    pub fn max_threads(&self) -> usize {
        self.turns.count + MAX_SET_ASIDE
    }

    /// Queues `work`, or refuses at once.
    pub fn start<T: Send + 'static>(
        &self,
        ticket: Arc<Ticket>,
        work: impl FnOnce() -> Result<T, ApiError> + Send + 'static,
    ) -> Result<Pending<T>, ApiError> {
        let (job, pending) = self.places.admit(work)?;
        self.spawn(ticket, job);
        Ok(pending)
    }

    fn spawn(&self, ticket: Arc<Ticket>, job: Job) {
        let turns = self.turns.clone();
        let unstarted = self.unstarted.clone();
        unstarted.fetch_add(1, Relaxed);
        Handle::current().spawn_blocking(move || {
            unstarted.fetch_sub(1, Relaxed);
            turns.take(&ticket, job);
        });
    }

    /// The other workers, as helpers of the request with this ticket.
    pub fn crew(self: &Arc<Self>, ticket: Arc<Ticket>) -> impl Helpers + Send + use<> {
        Crew {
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

struct Crew {
    pool: Arc<HeavyPool>,
    ticket: Arc<Ticket>,
}

/// Offers need no place: the batch has one already, and makes fewer offers than there are workers.
impl Helpers for Crew {
    /// When others are waiting, there is nobody to spare.
    fn count(&self) -> usize {
        let turns = &self.pool.turns;
        (turns.count - 1).saturating_sub(turns.waiting())
    }

    fn offer(&self, task: Job) {
        let span = tracing::Span::current();
        self.pool
            .spawn(self.ticket.clone(), Box::new(move || span.in_scope(task)));
    }
}
