//! Counts the memory that all requests hold together, and refuses a request that would pass the limit.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use parking_lot::Mutex;

use crate::api::{ApiError, Setting};

/// A request that holds no more than this may use the share that larger ones must leave free.
const SMALL_REQUEST_BYTES: usize = 128 * 1024;

const FULL: ApiError =
    ApiError::Overloaded("the requests in flight fill the server's memory (max-inflight-bytes)");

pub struct Memory {
    limit: usize,
    used: AtomicUsize,
}

impl Memory {
    pub fn new(limit: usize) -> Arc<Self> {
        Arc::new(Self {
            limit,
            used: AtomicUsize::new(0),
        })
    }

    pub fn used(&self) -> usize {
        self.used.load(Relaxed)
    }
}

/// One request's share, given back when it is dropped.
pub(super) struct Lease {
    memory: Arc<Memory>,
    /// `None` once it has been refused.
    held: Mutex<Option<usize>>,
}

impl Lease {
    pub fn new(memory: Arc<Memory>) -> Self {
        Self {
            memory,
            held: Mutex::new(Some(0)),
        }
    }

    pub fn grow(&self, bytes: usize) -> Result<(), ApiError> {
        if bytes == 0 {
            return Ok(());
        }
        let mut lease = self.held.lock();
        let before = lease.ok_or(FULL)?;
        let held = before + bytes;
        let limit = self.memory.limit;
        if held > limit {
            // No retry could help, so this is not `Overloaded`.
            return Err(ApiError::LimitExceeded {
                what: "the size of the body and reply",
                limit,
                setting: Setting::InflightBytes,
            });
        }
        // A request that is alone may go past the large requests' share, or it would be told to retry for ever.
        let ceiling = if held <= SMALL_REQUEST_BYTES {
            limit
        } else {
            held.max(limit - limit / 8)
        };
        // A refused request is about to end, so its share goes back in the same step. Otherwise two
        // that fill the memory together would both be refused, at every retry.
        let fits = |used: usize| used + bytes <= ceiling;
        let change = |used| {
            if fits(used) {
                used + bytes
            } else {
                used - before
            }
        };
        let used = self.memory.used.update(Relaxed, Relaxed, change);
        *lease = fits(used).then_some(held);
        lease.map(drop).ok_or(FULL)
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        let held = self.held.get_mut();
        self.memory.used.fetch_sub(held.unwrap_or(0), Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::api::ErrorCode;

    #[test]
    fn large_requests_leave_room_for_small_ones() {
        let memory = Memory::new(8 << 20);
        let [large, second, small] = [(); 3].map(|()| Lease::new(memory.clone()));
        assert_eq!(large.grow(7 << 20), Ok(()));
        assert_eq!(
            second.grow(200_000).unwrap_err().code(),
            ErrorCode::Overloaded
        );
        assert_eq!(small.grow(1000), Ok(()));
        assert_eq!(
            large.grow(2 << 20).unwrap_err().code(),
            ErrorCode::LimitExceeded
        );
        drop(large);
        assert_eq!(memory.used(), 1000);
    }

    #[test]
    fn of_two_that_fit_only_alone_one_finishes() {
        let memory = Memory::new(192 << 20);
        let leases = [(); 2].map(|()| Lease::new(memory.clone()));
        let mut refusals = [false; 2];
        for _ in 0..129 {
            for (lease, is_refused) in leases.iter().zip(&mut refusals) {
                *is_refused |= lease.grow(1 << 20).is_err();
            }
        }
        assert_eq!(refusals, [true, false]);
    }
}
