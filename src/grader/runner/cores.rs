//! Shares the cores among submissions. Each has one of its own, and borrows those that nobody wants.
//!
//! A core runs one compiler or one case at a time, so the memory in use never passes what the limits
//! allow for each core.

use std::time::Duration;

use parking_lot::{Condvar, Mutex};

use crate::solver::{Budget, SearchError};

/// How soon a wait ends once the work is no longer wanted.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

pub struct Cores {
    counts: Mutex<Counts>,
    freed: Condvar,
}

struct Counts {
    free: usize,
    /// Submissions that have no core yet.
    waiting: usize,
}

/// It is given back when dropped.
pub struct Core<'a>(&'a Cores);

impl Cores {
    pub fn new(count: usize) -> Self {
        Self {
            counts: Mutex::new(Counts {
                free: count,
                waiting: 0,
            }),
            freed: Condvar::new(),
        }
    }

    /// A submission's own core. If all are in use, a borrowed one comes back when its case ends.
    pub fn take(&self, budget: &Budget) -> Result<Core<'_>, SearchError> {
        let mut counts = self.counts.lock();
        counts.waiting += 1;
        let mut is_wanted = Ok(());
        while counts.free == 0 && is_wanted.is_ok() {
            self.freed.wait_for(&mut counts, POLL_INTERVAL);
            is_wanted = budget.check(0);
        }
        counts.waiting -= 1;
        is_wanted?;
        counts.free -= 1;
        Ok(Core(self))
    }

    /// A core that no submission is waiting for.
    pub fn borrow(&self) -> Option<Core<'_>> {
        let mut counts = self.counts.lock();
        (counts.free > counts.waiting).then(|| {
            counts.free -= 1;
            Core(self)
        })
    }

    /// Whether a borrowed core should be given back.
    pub fn is_one_wanted(&self) -> bool {
        let counts = self.counts.lock();
        counts.waiting > counts.free
    }
}

impl Drop for Core<'_> {
    fn drop(&mut self) {
        self.0.counts.lock().free += 1;
        self.0.freed.notify_one();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_borrowed_core_goes_to_the_submission_that_waits() {
        let cores = Cores::new(2);
        let budget = Budget::default();
        let _own = cores.take(&budget).unwrap();
        let borrowed = cores.borrow().unwrap();
        assert!(cores.borrow().is_none() && !cores.is_one_wanted());
        assert!(cores.take(&budget.clone().stop_when(|| true)).is_err());

        std::thread::scope(|scope| {
            let second = scope.spawn(|| cores.take(&budget).unwrap());
            while !cores.is_one_wanted() {
                std::thread::yield_now();
            }
            drop(borrowed);
            assert!(cores.borrow().is_none());
            second.join().unwrap();
        });
        assert!(cores.borrow().is_some());
    }
}
