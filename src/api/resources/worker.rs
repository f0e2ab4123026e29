//! The `Worker` trait, through which running work learns that it should stop or pause, and finds other
//! threads to help it. The server's scheduler implements it.

use std::sync::Arc;

/// Why work was stopped before its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StopReason {
    #[error("the work was not finished within {0} ms (deadline-ms), so its result is unknown")]
    Deadline(u64),
    #[error(
        "the grading was not finished within {0} ms (submit-deadline-ms), so there is no verdict"
    )]
    SubmitDeadline(u64),
    #[error("the client left before the reply")]
    ClientLeft,
    #[error("the server shut down before the work was finished; try again shortly")]
    Shutdown,
    #[error("other searches hold the server's memory; try again shortly")]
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
