//! The memory bound that all requests in flight share.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::ApiError;

/// A request that holds no more than this may use the share that larger ones must leave free.
const SMALL_REQUEST_BYTES: usize = 128 * 1024;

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
    held: AtomicUsize,
}

impl Lease {
    pub fn new(memory: Arc<Memory>) -> Self {
        Self {
            memory,
            held: AtomicUsize::new(0),
        }
    }

    pub fn grow(&self, bytes: usize) -> Result<(), ApiError> {
        if bytes == 0 {
            return Ok(());
        }
        let held = self.held.load(Relaxed) + bytes;
        let limit = self.memory.limit;
        if held > limit {
            // No retry could help, so this is not `Overloaded`.
            return Err(ApiError::LimitExceeded {
                what: "the size of the body and reply",
                limit,
                setting: "max-inflight-bytes",
            });
        }
        // A request that is alone may go past the large requests' share, or it would be told to retry for ever.
        let ceiling = if held <= SMALL_REQUEST_BYTES {
            limit
        } else {
            held.max(limit - limit / 8)
        };
        let grown = self.memory.used.fetch_update(Relaxed, Relaxed, |used| {
            Some(used + bytes).filter(|&sum| sum <= ceiling)
        });
        grown.map_err(|_| {
            ApiError::Overloaded(
                "the requests in flight fill the server's memory (max-inflight-bytes)",
            )
        })?;
        self.held.fetch_add(bytes, Relaxed);
        Ok(())
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.memory.used.fetch_sub(*self.held.get_mut(), Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn large_requests_leave_room_for_small_ones() {
        let memory = Memory::new(8 << 20);
        let [large, second, small] = [(); 3].map(|()| Lease::new(memory.clone()));
        assert_eq!(large.grow(7 << 20), Ok(()));
        assert_eq!(second.grow(200_000).unwrap_err().code(), "overloaded");
        assert_eq!(small.grow(1000), Ok(()));
        assert_eq!(large.grow(2 << 20).unwrap_err().code(), "limit_exceeded");
        drop(large);
        assert_eq!(memory.used(), 1000);
    }
}
