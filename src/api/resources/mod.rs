//! What a request may use: its limits, its share of the memory, and its worker.

mod budget;
mod limits;
mod memory;
mod usage;
mod worker;

use std::sync::Arc;

pub use budget::RequestBudget;
pub use limits::Limits;
pub use usage::{Conclusion, Usage};
pub use worker::{HelperTask, StopReason, Worker};

use memory::Memory;

/// What all requests share.
pub struct Resources {
    limits: Limits,
    memory: Arc<Memory>,
}

impl Resources {
    pub fn new(limits: Limits, max_inflight_bytes: usize) -> Arc<Self> {
        Arc::new(Self {
            limits,
            memory: Memory::new(max_inflight_bytes),
        })
    }

    pub fn inflight_bytes(&self) -> usize {
        self.memory.used()
    }
}
