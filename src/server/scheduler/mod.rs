//! Runs requests' work on blocking threads, in separate pools so that small work never waits for large.
//!
//! | Pool | Takes | Order |
//! | --- | --- | --- |
//! | quick | work that is over within about a millisecond | first in, first out |
//! | heavy | all other work | the job with the least CPU time first |

mod cancellation;
mod fair;
mod fifo;
mod heavy;
mod permits;

use std::io;
use std::sync::Arc;

pub use cancellation::Cancellation;
pub use fifo::FifoPool;
pub use permits::{Pending, QueuePermits};

use super::Settings;
use heavy::HeavyPool;

/// A low `max-queue` is meant to shed heavy work. Quick work is gone in microseconds, so its bursts still fit.
const MIN_QUICK_QUEUE: usize = 1024;

pub struct Pools {
    pub quick: FifoPool,
    pub heavy: Arc<HeavyPool>,
    /// An extension's.
    other: Option<Arc<FifoPool>>,
}

/// How a pool stands right now.
pub struct Load {
    pub name: &'static str,
    pub waiting: usize,
    pub busy: usize,
    pub alive: usize,
    pub is_healthy: bool,
}

impl Pools {
    pub fn new(settings: &Settings, other: Option<Arc<FifoPool>>) -> io::Result<Self> {
        let workers = settings.workers();
        let quick_workers = workers.div_ceil(2);
        let quick_permits = QueuePermits::new(
            quick_workers + settings.max_queue.max(MIN_QUICK_QUEUE),
            QUEUE_IS_FULL,
        );
        let heavy_permits = QueuePermits::new(workers + settings.max_queue, QUEUE_IS_FULL);

        Ok(Self {
            quick: FifoPool::new("quick", quick_workers, quick_permits)?,
            heavy: HeavyPool::new(workers, settings.memory().all_searches, heavy_permits),
            other,
        })
    }

    pub fn loads(&self) -> impl Iterator<Item = Load> {
        let other = self.other.as_deref().map(FifoPool::load);
        [self.quick.load(), self.heavy.load()]
            .into_iter()
            .chain(other)
    }
}

const QUEUE_IS_FULL: &str = "the queue is full (max-queue)";
