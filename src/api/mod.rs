//! Requests, replies and the operations between them. HTTP, batches and `--json` all go through here.
//!
//! Everything in this module blocks, and none of it knows of sockets or threads.

pub mod analyze;
pub mod batch;
mod budget;
mod error;
mod fields;
pub mod generate;
pub mod grade;
mod limits;
mod memory;
mod output;
mod plain_json;
pub mod replay;
mod runs;
pub mod solve;
pub mod states;
pub mod submit;
pub mod suite;
mod suite_cache;
mod usage;
mod values;
pub mod verify;
mod wording;
mod worker;

pub use budget::RequestBudget;
pub use error::{ApiError, ErrorBody};
pub use fields::Fields;
pub use limits::Limits;
pub use usage::{Conclusion, Usage};
pub use values::MAX_WHOLE;
pub use worker::{HelperTask, StopReason, Worker};

use std::sync::Arc;

use memory::Memory;
use output::{Output, Reply};
use suite_cache::SuiteCache;

/// No board of quick work takes this much text, even as indented arrays of cells.
const QUICK_BOARD_BYTES: usize = 8 * 1024;

/// What all requests share.
pub struct Resources {
    limits: Limits,
    memory: Arc<Memory>,
    suites: SuiteCache,
}

impl Resources {
    pub fn new(limits: Limits, max_inflight_bytes: usize) -> Arc<Self> {
        Arc::new(Self {
            limits,
            memory: Memory::new(max_inflight_bytes),
            suites: SuiteCache::default(),
        })
    }

    pub fn inflight_bytes(&self) -> usize {
        self.memory.used()
    }
}

/// A request as it arrived.
#[derive(Default)]
pub struct Request {
    pub body: Vec<u8>,
    pub query: String,
    pub labelled_json: bool,
}

/// A checked request of one route.
pub trait Operation: Sized {
    const FIELDS: &'static [&'static str];

    /// Whether its reply has sentences for people, which follow the caller's language.
    const HAS_SENTENCES: bool = false;

    fn from_fields(fields: &Fields<'_>, limits: &Limits) -> Result<Self, ApiError>;

    /// Reads a body that is a board file and not JSON, on the routes that take one.
    fn from_board_file(
        _text: &str,
        _query: &str,
        _limits: &Limits,
    ) -> Option<Result<Self, ApiError>> {
        None
    }

    /// Whether it is sure to be over within about a millisecond.
    fn is_quick(&self) -> bool {
        false
    }

    fn run(&self, budget: &RequestBudget) -> Result<impl Reply, ApiError>;
}

/// The JSON reply to a request.
pub fn answer<O: Operation>(
    request: &Request,
    budget: &RequestBudget,
) -> Result<Vec<u8>, ApiError> {
    let operation = parse::<O>(request, budget, usize::MAX)?.ok_or(ApiError::Internal)?;
    reply(&operation, budget)
}

/// The reply if the request is quick work. Finding that it is not is quick too.
pub fn answer_if_quick<O: Operation>(
    request: &Request,
    budget: &RequestBudget,
) -> Result<Option<Vec<u8>>, ApiError> {
    let operation = parse::<O>(request, budget, QUICK_BOARD_BYTES)?;
    operation
        .filter(O::is_quick)
        .map(|operation| reply(&operation, budget))
        .transpose()
}

/// The JSON reply to a request that is already checked.
pub fn reply(operation: &impl Operation, budget: &RequestBudget) -> Result<Vec<u8>, ApiError> {
    let mut output = Output::new(budget);
    operation.run(budget)?.write(&mut output)?;
    output.finish()
}

/// Gives `None` instead of reading a board whose text is over `max_board_bytes`.
fn parse<O: Operation>(
    request: &Request,
    budget: &RequestBudget,
    max_board_bytes: usize,
) -> Result<Option<O>, ApiError> {
    let text = budget.decode(&request.body)?;
    // A string with escapes is copied twice as it is read.
    if text.len() > QUICK_BOARD_BYTES && text.contains('\\') {
        budget.usage.hold(2 * text.len())?;
    }
    if !request.labelled_json && !looks_like_json(&text) {
        if text.len() > max_board_bytes {
            return Ok(None);
        }
        if let Some(operation) = O::from_board_file(&text, &request.query, &budget.limits) {
            return operation.map(Some);
        }
    }
    let fields = Fields::of_body(&text, &request.query, O::FIELDS)?;
    if fields
        .raw("board")
        .is_some_and(|board| board.get().len() > max_board_bytes)
    {
        return Ok(None);
    }
    O::from_fields(&fields, &budget.limits).map(Some)
}

/// Damaged JSON counts too, or it would be read as a board file and lose its limit.
fn looks_like_json(text: &str) -> bool {
    let names_a_board = || {
        text.split("\"board\"")
            .skip(1)
            .any(|rest| rest.trim_start().starts_with(':'))
    };
    let is_array = || serde_json::from_str::<Vec<serde::de::IgnoredAny>>(text).is_ok();
    text.trim_start().starts_with('{') || names_a_board() || is_array()
}
