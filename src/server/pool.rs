//! Blocking worker threads behind bounded queues, in two pools so that small work never waits for large.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread::{self, JoinHandle};

use crossbeam_channel::Sender;
use tokio::sync::{Semaphore, oneshot};

use crate::api::ApiError;
use crate::api::batch::Helpers;

/// A low `max-queue` is meant to shed heavy work. Quick work is gone in microseconds, so its bursts still fit.
const MIN_QUICK_QUEUE: usize = 1024;

/// Every job catches its own panics.
type Job = Box<dyn FnOnce() + Send>;

pub struct Pools {
    pub quick: Arc<WorkerPool>,
    pub heavy: Arc<WorkerPool>,
}

impl Pools {
    pub fn new(workers: usize, max_queue: usize) -> io::Result<Self> {
        Ok(Self {
            quick: WorkerPool::new("quick", workers.div_ceil(2), max_queue.max(MIN_QUICK_QUEUE))?,
            heavy: WorkerPool::new("heavy", workers, max_queue)?,
        })
    }

    pub fn all(&self) -> [&WorkerPool; 2] {
        [&self.quick, &self.heavy]
    }
}

pub struct WorkerPool {
    pub name: &'static str,
    jobs: Sender<Job>,
    /// One for each request that is running or waiting. They, and not the channel, bound the queue.
    permits: Arc<Semaphore>,
    busy: Arc<AtomicUsize>,
    threads: Vec<JoinHandle<()>>,
}

impl WorkerPool {
    fn new(name: &'static str, threads: usize, max_queue: usize) -> io::Result<Arc<Self>> {
        let (jobs, queue) = crossbeam_channel::unbounded::<Job>();
        let busy = Arc::new(AtomicUsize::new(0));
        let spawn = |number| {
            let queue = queue.clone();
            let busy = busy.clone();
            thread::Builder::new()
                .name(format!("{name}-{number}"))
                .spawn(move || {
                    for job in queue {
                        busy.fetch_add(1, Relaxed);
                        job();
                        busy.fetch_sub(1, Relaxed);
                    }
                })
        };
        let permits = Arc::new(Semaphore::new(threads + max_queue));
        let threads = (0..threads).map(spawn).collect::<io::Result<_>>()?;
        Ok(Arc::new(Self {
            name,
            jobs,
            permits,
            busy,
            threads,
        }))
    }

    /// Runs `job` on a worker, or refuses at once.
    pub async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> Result<T, ApiError> + Send + 'static,
    ) -> Result<T, ApiError> {
        let permit = self.permits.clone().try_acquire_owned();
        let permit = permit.map_err(|_| ApiError::Overloaded("the queue is full (max-queue)"))?;
        let (sender, result) = oneshot::channel();
        // The job owns the permit, so work whose client has left still counts until it has stopped.
        let job = Box::new(move || {
            // The panic hook logs the cause.
            let result = catch_unwind(AssertUnwindSafe(job)).unwrap_or(Err(ApiError::Internal));
            drop(permit);
            _ = sender.send(result);
        });
        self.jobs.send(job).map_err(|_| ApiError::Internal)?;
        result.await.unwrap_or(Err(ApiError::Internal))
    }

    pub fn queue_depth(&self) -> usize {
        self.jobs.len()
    }

    pub fn busy_workers(&self) -> usize {
        self.busy.load(Relaxed)
    }

    pub fn live_workers(&self) -> usize {
        self.threads
            .iter()
            .filter(|thread| !thread.is_finished())
            .count()
    }

    pub fn is_healthy(&self) -> bool {
        self.live_workers() == self.threads.len()
    }
}

/// Offers need no permit: the batch has one already, and makes fewer offers than there are threads.
impl Helpers for WorkerPool {
    fn count(&self) -> usize {
        self.threads.len() - 1
    }

    fn offer(&self, task: Job) {
        let span = tracing::Span::current();
        _ = self.jobs.send(Box::new(move || span.in_scope(task)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_panic_fails_one_job_and_costs_no_worker_or_place() {
        let pool = WorkerPool::new("test", 1, 0).unwrap();
        for _ in 0..3 {
            assert_eq!(
                pool.run::<()>(|| panic!("a bug")).await,
                Err(ApiError::Internal)
            );
            assert_eq!(pool.run(|| Ok(7)).await, Ok(7));
        }
        assert!(pool.is_healthy());
    }
}
