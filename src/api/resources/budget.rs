//! `RequestBudget` holds a request's limits, and tells its work when to stop. Each thread that works on
//! the request has one.

use std::borrow::Cow;
use std::sync::Arc;

use super::worker::Unscheduled;
use crate::api::{ApiError, Limits, Resources, Usage, Worker};
use crate::locale::Locale;
use crate::puzzle::Board;
use crate::puzzle::read::decode;
use crate::solver::{self, Algorithm, Budget, Options, Search, SearchError};

pub struct RequestBudget {
    pub limits: Limits,
    /// The language of the reply's sentences.
    pub locale: Locale,
    pub usage: Arc<Usage>,
    pub worker: Arc<dyn Worker>,
    /// The same bounds, in the form that the solver takes.
    pub search: Budget,
}

impl RequestBudget {
    pub fn new(usage: Arc<Usage>, locale: Locale, worker: Arc<dyn Worker>) -> Self {
        let limits = usage.resources.limits;
        let polled = worker.clone();
        let search = Budget::default()
            .max_bytes(limits.max_search_bytes)
            .stop_when_holding(move |bytes| polled.checkpoint(bytes).is_err());
        Self {
            limits,
            locale,
            usage,
            worker,
            search,
        }
    }

    /// For the command line.
    pub fn for_command(max_search_bytes: usize) -> Self {
        let limits = Limits {
            max_search_bytes,
            ..Limits::NONE
        };
        let usage = Usage::new(Resources::new(limits, usize::MAX));
        Self::new(usage, Locale::English, Arc::new(Unscheduled))
    }

    /// A body's text. One that is not plain UTF-8 is counted before it is made, and at its largest.
    pub fn decode<'a>(&self, body: &'a [u8]) -> Result<Cow<'a, str>, ApiError> {
        if let Ok(text) = str::from_utf8(body) {
            return Ok(text.strip_prefix('\u{FEFF}').unwrap_or(text).into());
        }
        self.usage.hold(3 * body.len())?;
        Ok(decode(body))
    }

    /// Searches under this request's budget.
    pub fn solve(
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
        Ok(self.worker.checkpoint(0)?)
    }

    pub fn explain(&self, error: SearchError) -> ApiError {
        match error {
            SearchError::Stopped => self.check().err().unwrap_or(ApiError::Internal),
            SearchError::OutOfMemory => ApiError::SearchTooLarge(self.limits.max_search_bytes),
            SearchError::LimitTooHigh => {
                ApiError::InvalidRequest(format!("`algorithm` and `max_moves`: {error}"))
            }
        }
    }
}
