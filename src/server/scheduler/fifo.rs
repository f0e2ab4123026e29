//! A fixed set of threads that take tasks in order.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread::{self, JoinHandle};

use crossbeam_channel::Sender;

use super::{Load, Pending, QueuePermits};
use crate::api::ApiError;

type Task = Box<dyn FnOnce() + Send>;

pub struct FifoPool {
    name: &'static str,
    tasks: Sender<Task>,
    permits: QueuePermits,
    busy: Arc<AtomicUsize>,
    threads: Vec<JoinHandle<()>>,
}

impl FifoPool {
    pub(super) fn new(
        name: &'static str,
        threads: usize,
        permits: QueuePermits,
    ) -> io::Result<Self> {
        let (tasks, queue) = crossbeam_channel::unbounded::<Task>();
        let busy = Arc::new(AtomicUsize::new(0));
        let spawn = |number| {
            let queue = queue.clone();
            let busy = busy.clone();
            thread::Builder::new()
                .name(format!("{name}-{number}"))
                .spawn(move || {
                    for task in queue {
                        busy.fetch_add(1, Relaxed);
                        task();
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
        let (permit, pending) = self.permits.admit()?;
        let task = Box::new(move || permit.run(work));
        self.tasks.send(task).map_err(|_| ApiError::Internal)?;
        Ok(pending)
    }

    pub fn load(&self) -> Load {
        let alive = self
            .threads
            .iter()
            .filter(|thread| !thread.is_finished())
            .count();
        Load {
            name: self.name,
            waiting: self.tasks.len(),
            busy: self.busy.load(Relaxed),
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
}
