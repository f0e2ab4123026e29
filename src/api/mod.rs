//! Requests, replies and the operations between them. HTTP, batches and `--json` all go through here.
//!
//! Everything in this module blocks, and none of it knows of sockets or threads.

pub mod analyze;
pub mod batch;
mod error;
pub mod generate;
mod graph;
pub mod json;
mod lost_board;
pub mod picture;
mod position;
pub mod replay;
mod reply_writer;
mod resources;
pub mod solve;
pub mod states;
mod step_shortcut;
pub mod verify;
mod wording;

pub use error::{ApiError, ErrorBody, ErrorCode, Setting};
pub use resources::{
    Conclusion, HelperTask, Limits, RequestBudget, Resources, StopReason, Usage, Worker,
};

use serde::Serialize;
use serde::de::DeserializeOwned;
use utoipa::ToSchema;

use reply_writer::ReplyWriter;

/// No board of quick work takes this much text, even as indented arrays of cells.
const QUICK_BOARD_BYTES: usize = 8 * 1024;

/// A request as it arrived.
#[derive(Default)]
pub struct Request {
    pub body: Vec<u8>,
    pub query: String,
    pub form: Form,
}

/// Where a request has its fields.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Form {
    /// In the query, as a `GET` has.
    Query,
    /// In a body that is labelled JSON.
    Json,
    /// In a body that may be JSON or a board file.
    #[default]
    Unlabelled,
}

/// The request of one route.
pub trait Operation: DeserializeOwned + ToSchema + 'static {
    type Reply<'a>: Serialize + ToSchema;

    /// Whether its reply has sentences for people, which follow the caller's language.
    const HAS_SENTENCES: bool = false;

    /// Whether items of a batch may need the same slow set-up, such as a suite. They are then begun in
    /// a shuffled order, so that the workers seldom wait for each other's set-up.
    const SHARES_SLOW_SETUP: bool = false;

    /// The longest body that can be quick work, or 0 if none is.
    const MAX_QUICK_BYTES: usize = 0;

    /// Reads a body that is a board file and not JSON, on the routes that take one.
    fn from_board_file(_text: &str, _query: &str) -> Option<Result<Self, ApiError>> {
        None
    }

    /// Whether it is sure to be over within about a millisecond.
    fn is_quick(&self) -> bool {
        false
    }

    /// Whether it is too little work to hand to a thread by itself.
    fn is_light(&self) -> bool {
        self.is_quick()
    }

    fn run(&self, budget: &RequestBudget) -> Result<Self::Reply<'_>, ApiError>;
}

pub fn parse<O: Operation>(request: &Request, budget: &RequestBudget) -> Result<O, ApiError> {
    if request.form == Form::Query {
        return parse_query(request);
    }
    let text = budget.decode(&request.body)?;
    // A string with escapes is copied twice as it is read.
    if text.len() > QUICK_BOARD_BYTES && text.contains('\\') {
        budget.usage.hold(2 * text.len())?;
    }
    if request.form == Form::Unlabelled && !looks_like_json(&text) {
        lost_board::check_body(&text)?;
        if let Some(operation) = O::from_board_file(&text, &request.query) {
            return operation;
        }
    }
    // A board file may have any bytes around its rows, but in JSON they would be garbled.
    drop(text);
    json::parse_body(&json::text(&request.body, 1)?, &request.query)
}

/// Reads a `GET`. Its body would be ignored, and with it perhaps a limit.
fn parse_query<T: DeserializeOwned>(request: &Request) -> Result<T, ApiError> {
    if !request.body.is_empty() {
        let reason = "a GET has its fields in the query; send a body with POST";
        return Err(ApiError::InvalidRequest(reason.to_owned()));
    }
    let fields = json::parse_query(&request.query)?;
    lost_board::check_query(&request.query)?;
    Ok(fields)
}

/// Runs an operation, and gives its reply as JSON.
pub fn answer(operation: &impl Operation, budget: &RequestBudget) -> Result<Vec<u8>, ApiError> {
    let mut writer = ReplyWriter::new(budget);
    writer.json(&operation.run(budget)?)?;
    writer.finish()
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
