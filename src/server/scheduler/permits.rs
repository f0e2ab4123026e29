//! Bounds a pool's queue, and carries each task's result back to its request.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::{Semaphore, oneshot};

use crate::api::ApiError;

/// One for each request that is running or waiting.
pub struct QueuePermits {
    count: usize,
    free: Arc<Semaphore>,
    refusal: &'static str,
}

impl QueuePermits {
    pub fn new(count: usize, refusal: &'static str) -> Self {
        Self {
            count,
            free: Arc::new(Semaphore::new(count)),
            refusal,
        }
    }

    pub fn in_use(&self) -> usize {
        self.count - self.free.available_permits()
    }

    /// The task owns the permit. So running work counts until it has stopped, even if its client
    /// has left, while waiting work is withdrawn with its [`Pending`].
    pub fn admit<A: 'static, T: Send + 'static>(
        &self,
        work: impl FnOnce(A) -> Result<T, ApiError> + Send + 'static,
    ) -> Result<Pending<T, A>, ApiError> {
        let permit = self.free.clone().try_acquire_owned();
        let permit = permit.map_err(|_| ApiError::Overloaded(self.refusal))?;
        let (sender, result) = oneshot::channel();
        let run = move |argument| {
            // The panic hook logs the cause.
            let result = catch_unwind(AssertUnwindSafe(|| work(argument)));
            drop(permit);
            _ = sender.send(result.unwrap_or(Err(ApiError::Internal)));
        };
        let task = Arc::new(QueuedWork(Mutex::new(Some(Box::new(run)))));
        Ok(Pending { task, result })
    }
}

type Work<A> = Box<dyn FnOnce(A) + Send>;

/// Work in a queue, which takes an `A` from the thread that runs it. Empty once begun or withdrawn.
pub struct QueuedWork<A = ()>(Mutex<Option<Work<A>>>);

impl<A> QueuedWork<A> {
    pub fn run(&self, argument: A) {
        if let Some(work) = self.take() {
            work(argument);
        }
    }

    fn take(&self) -> Option<Work<A>> {
        self.0.lock().take()
    }
}

/// The result that a task will have. Dropping it withdraws a task that has not begun.
pub struct Pending<T, A = ()> {
    pub(super) task: Arc<QueuedWork<A>>,
    result: oneshot::Receiver<Result<T, ApiError>>,
}

impl<T, A> Pending<T, A> {
    pub async fn result(mut self) -> Result<T, ApiError> {
        (&mut self.result).await.unwrap_or(Err(ApiError::Internal))
    }
}

impl<T, A> Drop for Pending<T, A> {
    fn drop(&mut self) {
        self.task.take();
    }
}
