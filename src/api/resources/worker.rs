//! The `Worker` trait, through which running work learns that it should stop or pause, and finds other
//! threads to help it. The server's scheduler implements it.

use std::sync::Arc;

/// Why work was stopped before its end. A deadline is in milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StopReason {
    Deadline(u64),
    SubmitDeadline(u64),
    ClientLeft,
    Shutdown,
    MemoryInUse,
}

/// A share of a batch, for another worker to do.
pub type HelperTask = Box<dyn FnOnce(Arc<dyn Worker>) + Send>;

/// The defaults are those of a thread that shares its CPU with no other job.
pub trait Worker: Send + Sync {
    /// Called every millisecond or so, with the bytes that the search holds. It may pause while a
    /// shorter job runs. Once it has failed, it always fails.
    fn checkpoint(&self, search_bytes: usize) -> Result<(), StopReason>;

    /// Frees the CPU while `wait` blocks, since the thread that it waits for may need that CPU.
    fn block_on(&self, wait: &mut dyn FnMut()) {
        wait();
    }

    /// How many other workers could help now.
    fn idle_peers(&self) -> usize {
        0
    }

    /// Offers a task to another worker, which may never start it.
    fn offer(&self, _task: HelperTask) {}
}

/// The command line's own thread, which nothing stops.
pub struct Unscheduled;

impl Worker for Unscheduled {
    fn checkpoint(&self, _: usize) -> Result<(), StopReason> {
        Ok(())
    }
}
