//! Adds up what one request has used on all its threads: memory, states searched, and outcomes for the
//! metrics.

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;

use super::memory::Lease;
use crate::api::{ApiError, ErrorCode, Resources};
use crate::judge::Verdict;

/// How a solve or a verification came out. It is a reply's `status` or `verdict`, and a metric's label.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conclusion {
    Solved,
    NotWithinLimit,
    Unsolvable,
    Judged(Verdict),
}

impl Conclusion {
    pub const ALL: [Self; 6] = [
        Self::Solved,
        Self::NotWithinLimit,
        Self::Unsolvable,
        Self::Judged(Verdict::Accepted),
        Self::Judged(Verdict::WrongAnswer),
        Self::Judged(Verdict::MalformedOutput),
    ];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::NotWithinLimit => "not_within_limit",
            Self::Unsolvable => "unsolvable",
            Self::Judged(verdict) => verdict.as_str(),
        }
    }
}

pub struct Usage {
    pub resources: Arc<Resources>,
    shared: OnceLock<Box<dyn Any + Send + Sync>>,
    lease: Lease,
    reply_bytes: AtomicUsize,
    states_explored: AtomicU64,
    conclusions: [AtomicU64; Conclusion::ALL.len()],
    failed_items: Mutex<BTreeMap<ErrorCode, u64>>,
}

impl Usage {
    pub fn new(resources: Arc<Resources>) -> Arc<Self> {
        Arc::new(Self {
            lease: Lease::new(resources.memory.clone()),
            resources,
            shared: OnceLock::new(),
            reply_bytes: AtomicUsize::new(0),
            states_explored: AtomicU64::new(0),
            conclusions: Default::default(),
            failed_items: Mutex::default(),
        })
    }

    /// What all the items of one batch share. `None` if it already is of another type.
    pub fn shared<T: Any + Default + Send + Sync>(&self) -> Option<&T> {
        self.shared
            .get_or_init(|| Box::new(T::default()))
            .downcast_ref()
    }

    /// Counts bytes against the memory that all requests share, for as long as this value lives.
    pub fn hold(&self, bytes: usize) -> Result<(), ApiError> {
        self.lease.grow(bytes)
    }

    pub fn hold_reply(&self, bytes: usize) -> Result<(), ApiError> {
        let before = self.reply_bytes.fetch_add(bytes, Relaxed);
        self.resources.limits.check_reply(before + bytes)?;
        self.hold(bytes)
    }

    pub fn record(&self, conclusion: Option<Conclusion>, states_explored: u64) {
        self.states_explored.fetch_add(states_explored, Relaxed);
        if let Some(index) = Conclusion::ALL
            .iter()
            .position(|known| Some(*known) == conclusion)
        {
            self.conclusions[index].fetch_add(1, Relaxed);
        }
    }

    pub fn record_failed_item(&self, code: ErrorCode) {
        let mut counts = self.failed_items.lock();
        *counts.entry(code).or_default() += 1;
    }

    /// How many of a batch's items failed, by their error's code.
    pub fn failed_items(&self) -> BTreeMap<ErrorCode, u64> {
        self.failed_items.lock().clone()
    }

    pub fn states_explored(&self) -> u64 {
        self.states_explored.load(Relaxed)
    }

    /// In the order of [`Conclusion::ALL`].
    pub fn conclusions(&self) -> impl Iterator<Item = u64> {
        self.conclusions.iter().map(|count| count.load(Relaxed))
    }
}
