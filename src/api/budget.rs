//! What one request may spend, and what it has spent.

use std::borrow::Cow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::memory::Lease;
use super::{ApiError, Memory};
use crate::judge::Verdict;
use crate::locale::Locale;
use crate::puzzle::read::decode;
use crate::puzzle::{Board, BoardError, MAX_SIDE};
use crate::solver::{self, Algorithm, Budget, Options, Search, SearchError};

#[derive(Clone, Copy)]
pub struct Limits {
    pub max_side: usize,
    pub max_batch_items: usize,
    pub max_reply_bytes: usize,
    pub max_search_bytes: usize,
    pub deadline_ms: u64,
}

impl Limits {
    /// For the command line, where the machine is the user's own.
    pub const NONE: Self = Self {
        max_side: MAX_SIDE,
        max_batch_items: usize::MAX,
        max_reply_bytes: usize::MAX,
        max_search_bytes: usize::MAX,
        deadline_ms: u64::MAX,
    };

    pub(super) fn check_board(&self, board: Result<Board, BoardError>) -> Result<Board, ApiError> {
        match board {
            Ok(board) if board.rows().max(board.cols()) <= self.max_side => Ok(board),
            Ok(_) => Err(self.side_too_long()),
            Err(error) => Err(self.explain(error)),
        }
    }

    pub(super) fn check_reply(&self, bytes: usize) -> Result<(), ApiError> {
        if bytes > self.max_reply_bytes {
            Err(ApiError::LimitExceeded {
                what: "the size of the reply",
                limit: self.max_reply_bytes,
                setting: "max-reply-bytes",
            })
        } else {
            Ok(())
        }
    }

    pub fn explain(&self, error: BoardError) -> ApiError {
        match error {
            BoardError::TooLarge => self.side_too_long(),
            BoardError::Invalid { faults, rows } => ApiError::InvalidBoard { faults, rows },
        }
    }

    pub(super) fn side_too_long(&self) -> ApiError {
        ApiError::LimitExceeded {
            what: "a side of the board",
            limit: self.max_side,
            setting: "max-side",
        }
    }

    pub(super) fn too_many(&self, what: &'static str) -> ApiError {
        ApiError::LimitExceeded {
            what,
            limit: self.max_batch_items,
            setting: "max-batch-items",
        }
    }
}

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

/// Shared by all the threads that work on one request.
pub struct RequestBudget {
    pub limits: Limits,
    /// The language of the reply's sentences.
    pub locale: Locale,
    pub(super) search: Budget,
    lease: Lease,
    reply_bytes: AtomicUsize,
    states_explored: AtomicU64,
    conclusions: [AtomicU64; Conclusion::ALL.len()],
}

impl RequestBudget {
    pub fn new(limits: Limits, locale: Locale, search: Budget, memory: Arc<Memory>) -> Self {
        Self {
            locale,
            limits,
            search: search.max_bytes(limits.max_search_bytes),
            lease: Lease::new(memory),
            reply_bytes: AtomicUsize::new(0),
            states_explored: AtomicU64::new(0),
            conclusions: Default::default(),
        }
    }

    pub fn unlimited() -> Self {
        Self::new(
            Limits::NONE,
            Locale::English,
            Budget::default(),
            Memory::new(usize::MAX),
        )
    }

    /// Counts bytes against the shared bound for as long as this value lives.
    pub fn hold(&self, bytes: usize) -> Result<(), ApiError> {
        self.lease.grow(bytes)
    }

    /// A body's text. One that is not plain UTF-8 is counted before it is made, and at its largest.
    pub(super) fn decode<'a>(&self, body: &'a [u8]) -> Result<Cow<'a, str>, ApiError> {
        if let Ok(text) = str::from_utf8(body) {
            return Ok(text.strip_prefix('\u{FEFF}').unwrap_or(text).into());
        }
        self.hold(3 * body.len())?;
        Ok(decode(body))
    }

    pub(super) fn hold_reply(&self, bytes: usize) -> Result<(), ApiError> {
        let before = self.reply_bytes.fetch_add(bytes, Relaxed);
        self.limits.check_reply(before + bytes)?;
        self.hold(bytes)
    }

    /// Searches under this request's budget.
    pub(super) fn solve(
        &self,
        board: &Board,
        max_moves: Option<u64>,
        algorithm: Algorithm,
    ) -> Result<Search, ApiError> {
        let options = Options {
            max_moves,
            algorithm,
            budget: self.search.clone(),
        };
        solver::solve(board, &options).map_err(|error| self.explain(error))
    }

    /// Fails once the work should stop.
    pub fn check(&self) -> Result<(), ApiError> {
        self.search.check(0).map_err(|error| self.explain(error))
    }

    pub(super) fn explain(&self, error: SearchError) -> ApiError {
        match error {
            SearchError::Stopped => ApiError::DeadlineExceeded(self.limits.deadline_ms),
            SearchError::OutOfMemory => ApiError::SearchTooLarge(self.limits.max_search_bytes),
            SearchError::LimitTooHigh => {
                ApiError::InvalidRequest(format!("`algorithm` and `max_moves`: {error}"))
            }
        }
    }

    pub(super) fn record(&self, conclusion: Option<Conclusion>, states_explored: u64) {
        self.states_explored.fetch_add(states_explored, Relaxed);
        if let Some(index) = Conclusion::ALL
            .iter()
            .position(|known| Some(*known) == conclusion)
        {
            self.conclusions[index].fetch_add(1, Relaxed);
        }
    }

    pub fn states_explored(&self) -> u64 {
        self.states_explored.load(Relaxed)
    }

    /// In the order of [`Conclusion::ALL`].
    pub fn conclusions(&self) -> impl Iterator<Item = u64> {
        self.conclusions.iter().map(|count| count.load(Relaxed))
    }
}
