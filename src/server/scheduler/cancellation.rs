//! The signal that stops a request's work, with its reason.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use crate::api::{StopReason, Worker};

pub struct Cancellation {
    reason: OnceLock<StopReason>,
    /// Shared by all requests.
    shutdown: Arc<AtomicBool>,
}

impl Cancellation {
    pub fn new(shutdown: Arc<AtomicBool>) -> Arc<Self> {
        Arc::new(Self {
            reason: OnceLock::new(),
            shutdown,
        })
    }

    /// The first reason stands.
    pub fn cancel(&self, reason: StopReason) {
        _ = self.reason.set(reason);
    }

    pub fn check(&self) -> Result<(), StopReason> {
        match self.reason.get() {
            Some(&reason) => Err(reason),
            None if self.shutdown.load(Relaxed) => Err(StopReason::Shutdown),
            None => Ok(()),
        }
    }
}

/// A quick job keeps its thread until it ends, so it only needs to know when to stop.
impl Worker for Cancellation {
    fn checkpoint(&self, _: usize) -> Result<(), StopReason> {
        self.check()
    }
}
