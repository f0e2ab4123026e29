//! Blocking worker threads behind bounded queues, in pools so that small work never waits for large.

pub mod fair;
mod fifo;
mod heavy;

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use tokio::sync::{Semaphore, oneshot};

pub use fifo::FifoPool;
pub use heavy::HeavyPool;

use super::Settings;
use crate::api::ApiError;
use crate::server::machine::cpus;

/// A low `max-queue` is meant to shed heavy work. Quick work is gone in microseconds, so its bursts still fit.
const MIN_QUICK_QUEUE: usize = 1024;

/// Every job catches its own panics.
type Task = Box<dyn FnOnce() + Send>;

pub struct Pools {
    pub quick: FifoPool,
    pub heavy: Arc<HeavyPool>,
    /// With `--run-code`.
    pub submit: Option<FifoPool>,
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
    pub fn new(settings: &Settings) -> io::Result<Self> {
        let workers = settings.workers();
        let quick_workers = workers.div_ceil(2);
        let quick_permits = QueuePermits::new(
            quick_workers + settings.max_queue.max(MIN_QUICK_QUEUE),
            QUEUE_IS_FULL,
        );
        let heavy_permits = QueuePermits::new(workers + settings.max_queue, QUEUE_IS_FULL);

        let submit_workers = settings.submit.submit_workers.unwrap_or_else(cpus);
        let submit_permits = QueuePermits::new(
            submit_workers + settings.submit.submit_queue,
            "too many submissions are waiting (submit-queue)",
        );
        let submit = settings
            .submit
            .run_code
            .then(|| FifoPool::new("submit", submit_workers, submit_permits));

        Ok(Self {
            quick: FifoPool::new("quick", quick_workers, quick_permits)?,
            heavy: Arc::new(HeavyPool::new(
                workers,
                settings.memory().all_searches,
                heavy_permits,
            )),
            submit: submit.transpose()?,
        })
    }

    pub fn loads(&self) -> impl Iterator<Item = Load> {
        let submit = self.submit.as_ref().map(FifoPool::load);
        [self.quick.load(), self.heavy.load()]
            .into_iter()
            .chain(submit)
    }
}

const QUEUE_IS_FULL: &str = "the queue is full (max-queue)";

/// One for each request that is running or waiting. They, and not a channel, bound a pool's queue.
struct QueuePermits {
    free: Arc<Semaphore>,
    refusal: &'static str,
}

/// What a job will come to.
pub struct Pending<T>(oneshot::Receiver<Result<T, ApiError>>);

impl<T> Pending<T> {
    pub async fn result(self) -> Result<T, ApiError> {
        self.0.await.unwrap_or(Err(ApiError::Internal))
    }
}

impl QueuePermits {
    fn new(count: usize, refusal: &'static str) -> Self {
        Self {
            free: Arc::new(Semaphore::new(count)),
            refusal,
        }
    }

    /// The job owns its place, so work whose client has left still counts until it has stopped.
    fn admit<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T, ApiError> + Send + 'static,
    ) -> Result<(Task, Pending<T>), ApiError> {
        let permit = self.free.clone().try_acquire_owned();
        let permit = permit.map_err(|_| ApiError::Overloaded(self.refusal))?;
        let (sender, result) = oneshot::channel();
        let job = Box::new(move || {
            // The panic hook logs the cause.
            let result = catch_unwind(AssertUnwindSafe(work)).unwrap_or(Err(ApiError::Internal));
            drop(permit);
            _ = sender.send(result);
        });
        Ok((job, Pending(result)))
    }
}
