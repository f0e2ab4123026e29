//! Bounds a pool's queue, and carries each task's result back to its request.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};

use crate::api::ApiError;

/// One for each request that is running or waiting.
pub struct QueuePermits {
    free: Arc<Semaphore>,
    refusal: &'static str,
}

impl QueuePermits {
    pub fn new(count: usize, refusal: &'static str) -> Self {
        Self {
            free: Arc::new(Semaphore::new(count)),
            refusal,
        }
    }

    pub fn admit<T>(&self) -> Result<(Permit<T>, Pending<T>), ApiError> {
        let held = self.free.clone().try_acquire_owned();
        let held = held.map_err(|_| ApiError::Overloaded(self.refusal))?;
        let (sender, receiver) = oneshot::channel();
        Ok((Permit { held, sender }, Pending(receiver)))
    }
}

/// The task owns it, so work whose client has left still counts until it has stopped.
pub struct Permit<T> {
    held: OwnedSemaphorePermit,
    sender: oneshot::Sender<Result<T, ApiError>>,
}

impl<T> Permit<T> {
    pub fn run(self, work: impl FnOnce() -> Result<T, ApiError>) {
        // The panic hook logs the cause.
        let result = catch_unwind(AssertUnwindSafe(work)).unwrap_or(Err(ApiError::Internal));
        drop(self.held);
        _ = self.sender.send(result);
    }
}

/// The result that a task will have.
pub struct Pending<T>(oneshot::Receiver<Result<T, ApiError>>);

impl<T> Pending<T> {
    pub async fn result(self) -> Result<T, ApiError> {
        self.0.await.unwrap_or(Err(ApiError::Internal))
    }
}
