//! A fixed set of threads that take tasks in order.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread::{self, JoinHandle};

use crossbeam_channel::Sender;

use super::permits::QueuedWork;
use super::{Load, Pending, QueuePermits};
use crate::api::ApiError;

pub struct FifoPool {
    name: &'static str,
    tasks: Sender<Arc<QueuedWork>>,
    permits: QueuePermits,
    busy: Arc<AtomicUsize>,
    threads: Vec<JoinHandle<()>>,
}

impl FifoPool {
    pub fn new(name: &'static str, threads: usize, permits: QueuePermits) -> io::Result<Self> {
        let (tasks, queue) = crossbeam_channel::unbounded::<Arc<QueuedWork>>();
        let busy = Arc::new(AtomicUsize::new(0));
        let spawn = |number| {
            let queue = queue.clone();
            let busy = busy.clone();
            thread::Builder::new()
                .name(format!("{name}-{number}"))
                .spawn(move || {
                    for task in queue {
                        busy.fetch_add(1, Relaxed);
                        task.run(());
                        busy.fetch_sub(1, Relaxed);
                    }
                })
        };
        let threads = (0..threads).map(spawn).collect::<io::Result<_>>()?;
        Ok(Self {
            name,
            tasks,
            permits,
            busy,
            threads,
        })
    }

    /// Queues `work`, or refuses at once.
    pub fn start<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T, ApiError> + Send + 'static,
    ) -> Result<Pending<T>, ApiError> {
        let pending = self.permits.admit(|()| work())?;
        self.tasks
            .send(pending.task.clone())
            .map_err(|_| ApiError::Internal)?;
        Ok(pending)
    }

    pub fn load(&self) -> Load {
        let alive = self
            .threads
            .iter()
            .filter(|thread| !thread.is_finished())
            .count();
        let busy = self.busy.load(Relaxed);
        Load {
            name: self.name,
            waiting: self.permits.in_use().saturating_sub(busy),
            busy,
            alive,
            is_healthy: alive == self.threads.len(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_panic_fails_one_job_and_costs_no_worker_or_permit() {
        let pool = FifoPool::new("test", 1, QueuePermits::new(1, "full")).unwrap();
        for _ in 0..3 {
            let panicking = pool.start::<()>(|| panic!("a bug")).unwrap();
            assert_eq!(panicking.result().await, Err(ApiError::Internal));
            assert_eq!(pool.start(|| Ok(7)).unwrap().result().await, Ok(7));
        }
        assert!(pool.load().is_healthy);
    }

    #[tokio::test]
    async fn a_client_that_leaves_while_waiting_frees_its_permit_at_once() {
        let pool = FifoPool::new("test", 1, QueuePermits::new(2, "full")).unwrap();
        let (release, held) = std::sync::mpsc::channel::<()>();
        let _running = pool.start(move || Ok(held.recv())).unwrap();
        for _ in 0..40 {
            drop(pool.start(|| Ok(0)).unwrap());
        }

        let last = pool.start(|| Ok(7)).unwrap();
        drop(release);
        assert_eq!(last.result().await, Ok(7));
    }
}
