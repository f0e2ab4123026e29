//! `Budget` limits a search's memory, and lets its caller stop it.

use std::fmt;
use std::sync::Arc;

use super::MAX_EXHAUSTIVE_MOVES;

/// Why a search gave no answer. None of these means that the board has no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// The budget's stop condition came true.
    #[error("the search was stopped before it finished")]
    Stopped,
    /// The search outgrew the budget's memory, or the system refused it more.
    #[error("the search needs more memory than it may use")]
    OutOfMemory,
    /// The exhaustive algorithm was given no move limit, or too high a one.
    #[error("the exhaustive algorithm needs a move limit of at most {MAX_EXHAUSTIVE_MOVES}")]
    LimitTooHigh,
}

/// What a search may spend. The default has no bounds.
///
/// A breadth-first search of a board up to 16 by 16 always finishes: it takes at most about a millisecond,
/// in a fixed buffer.
///
/// ```
/// use std::time::{Duration, Instant};
///
/// let deadline = Instant::now() + Duration::from_secs(1);
/// let mut options = marble_escape::Options::default();
/// options.budget = options.budget.max_bytes(64 << 20).stop_when(move || Instant::now() > deadline);
/// ```
#[derive(Clone, Default)]
pub struct Budget {
    max_bytes: Option<usize>,
    /// It is told how many bytes the search holds.
    stop: Option<Arc<dyn Fn(usize) -> bool + Send + Sync>>,
}

impl Budget {
    /// Bounds the memory of one search.
    #[must_use]
    pub fn max_bytes(self, max_bytes: usize) -> Self {
        Self {
            max_bytes: Some(max_bytes),
            ..self
        }
    }

    /// Stops the search once `condition` is true. It is asked every few thousand states.
    #[must_use]
    pub fn stop_when(self, condition: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        self.stop_when_holding(move |_| condition())
    }

    /// The same, for a condition that wants to know the search's bytes.
    #[must_use]
    pub(crate) fn stop_when_holding(
        self,
        condition: impl Fn(usize) -> bool + Send + Sync + 'static,
    ) -> Self {
        Self {
            stop: Some(Arc::new(condition)),
            ..self
        }
    }

    /// For work that only waits, and so may not search at all.
    #[cfg(feature = "server")]
    pub(crate) const NO_SEARCH: Self = Self {
        max_bytes: Some(0),
        stop: None,
    };

    /// A budget of so many checks. A search checks at each level and every thousand states, so this
    /// counts its work, and unlike a clock it ends at the same point on every run.
    #[cfg(feature = "server")]
    pub(crate) fn of_checks(checks: usize) -> Self {
        Self::default().and_checks(checks)
    }

    /// The same, within this budget.
    #[cfg(feature = "server")]
    pub(crate) fn and_checks(&self, checks: usize) -> Self {
        use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

        let outer = self.stop.clone();
        let made = AtomicUsize::new(0);
        self.clone().stop_when_holding(move |bytes| {
            made.fetch_add(1, Relaxed) >= checks || outer.as_ref().is_some_and(|stop| stop(bytes))
        })
    }

    /// Whether work that now holds `bytes` may go on.
    pub(crate) fn check(&self, bytes: usize) -> Result<(), SearchError> {
        if self.stop.as_ref().is_some_and(|stop| stop(bytes)) {
            Err(SearchError::Stopped)
        } else if self.max_bytes.is_some_and(|max_bytes| bytes > max_bytes) {
            Err(SearchError::OutOfMemory)
        } else {
            Ok(())
        }
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget")
            .field("max_bytes", &self.max_bytes)
            .finish_non_exhaustive()
    }
}
