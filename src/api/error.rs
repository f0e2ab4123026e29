//! Every way in which a request can fail. One enum decides the status, the code and the wording.

use axum::http::StatusCode;
use serde::Serialize;
use utoipa::ToSchema;

use super::{StopReason, wording};
use crate::locale::Locale;
use crate::puzzle::Fault;

/// A variant's name is its `code`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, strum::EnumDiscriminants)]
#[strum_discriminants(name(ErrorCode), strum(serialize_all = "snake_case"))]
#[strum_discriminants(derive(PartialOrd, Ord, strum::IntoStaticStr, strum::VariantArray))]
pub enum ApiError {
    #[error("the body is not valid JSON: {reason}")]
    InvalidJson {
        reason: String,
        line: usize,
        column: usize,
    },
    #[error("send the server's token as `Authorization: Bearer TOKEN`")]
    Unauthorized,
    #[error("{0}")]
    InvalidBody(String),
    #[error("this service does not run code; it does when started with `serve --run-code`")]
    RunCodeDisabled,
    #[error("{0}")]
    UnsupportedMediaType(&'static str),
    #[error("there is nothing at this path; /docs lists the routes")]
    NotFound,
    #[error("this path does not take this method; see the Allow header")]
    MethodNotAllowed,
    #[error("the body stalled before its end (read-timeout-ms is {0})")]
    RequestTimeout(u64),
    #[error("the body is over the limit of {0} bytes (max-body-bytes)")]
    BodyTooLarge(usize),
    #[error("the URL is over the limit of {0} bytes; send the fields as the JSON body of a POST")]
    UrlTooLong(usize),
    #[error("{0}")]
    InvalidRequest(String),
    #[error("{}", summarise(faults, Locale::English))]
    InvalidBoard {
        faults: Vec<Fault>,
        rows: Vec<String>,
    },
    #[error("{what} is over the limit of {limit} ({setting})")]
    LimitExceeded {
        what: &'static str,
        limit: usize,
        setting: Setting,
    },
    #[error(
        "the search needs over {0} bytes (max-search-bytes) or more than the system gives, so whether there is a solution is unknown"
    )]
    SearchTooLarge(usize),
    #[error("{0}")]
    GenerationFailed(String),
    #[error("the server failed on this request; its log has the cause under the request id")]
    Internal,
    #[error("{0}; try again shortly")]
    Overloaded(&'static str),
    #[error("{0}")]
    DeadlineExceeded(String),
    #[error("the client left before the reply")]
    ClientLeft,
}

impl From<StopReason> for ApiError {
    fn from(reason: StopReason) -> Self {
        match reason {
            StopReason::Deadline(ms) => Self::DeadlineExceeded(format!(
                "the work was not finished within {ms} ms (deadline-ms), so its result is unknown"
            )),
            StopReason::SubmitDeadline(ms) => Self::DeadlineExceeded(format!(
                "the grading was not finished within {ms} ms (submit-deadline-ms), so there is no verdict"
            )),
            StopReason::ClientLeft => Self::ClientLeft,
            StopReason::Shutdown => {
                Self::Overloaded("the server shut down before the work was finished")
            }
            StopReason::MemoryInUse => Self::Overloaded("other searches hold the server's memory"),
        }
    }
}

fn summarise(faults: &[Fault], locale: Locale) -> String {
    let Some((first, others)) = faults.split_first() else {
        return String::new();
    };
    let mut summary = first.kind.sentence(locale);
    if let Some(line) = first.line {
        summary = wording::on_line(line, &summary, locale);
    }
    match others.len() {
        0 => summary,
        more => wording::and_more(&summary, more, locale),
    }
}

/// The settings that `limit_exceeded` names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Setting {
    #[strum(serialize = "max-side")]
    Side,
    #[strum(serialize = "max-batch-items")]
    BatchItems,
    #[strum(serialize = "max-reply-bytes")]
    ReplyBytes,
    #[strum(serialize = "max-inflight-bytes")]
    InflightBytes,
    #[strum(serialize = "max-source-bytes")]
    SourceBytes,
}

impl ApiError {
    pub fn status(&self) -> u16 {
        use ErrorCode::*;
        match self.code() {
            InvalidJson | InvalidBody => 400,
            Unauthorized => 401,
            RunCodeDisabled => 403,
            NotFound => 404,
            MethodNotAllowed => 405,
            RequestTimeout => 408,
            BodyTooLarge => 413,
            UrlTooLong => 414,
            UnsupportedMediaType => 415,
            InvalidRequest | InvalidBoard | LimitExceeded | SearchTooLarge | GenerationFailed => {
                422
            }
            // nginx's status for it. It is logged, and never sent.
            ClientLeft => 499,
            Internal => 500,
            Overloaded | DeadlineExceeded => 503,
        }
    }

    pub fn code(&self) -> ErrorCode {
        self.into()
    }

    pub fn body<'a>(&'a self, request_id: Option<&'a str>, locale: Locale) -> ErrorBody<'a> {
        let status = self.status();
        let phrase = StatusCode::from_u16(status)
            .ok()
            .and_then(|status| status.canonical_reason());
        let mut body = ErrorBody {
            title: phrase.unwrap_or_default(),
            status,
            detail: self.to_string(),
            code: self.code().into(),
            request_id,
            ..ErrorBody::default()
        };
        match self {
            Self::InvalidJson { line, column, .. } => {
                body.line = Some(*line);
                body.column = Some(*column);
            }
            Self::InvalidBoard { faults, rows } => {
                let described = |fault| BoardFault::new(fault, locale);
                body.detail = summarise(faults, locale);
                body.errors = Some(faults.iter().map(described).collect());
                body.board = Some(rows);
            }
            _ => {}
        }
        body
    }
}

/// An RFC 9457 problem. A retry is worth it only when the reply has `Retry-After`.
#[derive(Default, Serialize, ToSchema)]
pub struct ErrorBody<'a> {
    /// The status's own phrase.
    title: &'static str,
    status: u16,
    /// The cause and its place, in words that may change.
    detail: String,
    /// One of `invalid_json`, `invalid_body`, `unauthorized`, `run_code_disabled`, `not_found`,
    /// `method_not_allowed`, `request_timeout`, `body_too_large`, `url_too_long`, `unsupported_media_type`,
    /// `invalid_request`, `invalid_board`, `limit_exceeded`, `search_too_large`, `generation_failed`,
    /// `internal`, `overloaded` and `deadline_exceeded`. Later releases may add more.
    code: &'static str,
    /// The reply's `X-Request-Id`. Left out inside a batch.
    #[serde(skip_serializing_if = "Option::is_none")]
    request_id: Option<&'a str>,
    /// For `invalid_json`, the line of the body, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    /// For `invalid_json`, the column in that line.
    #[serde(skip_serializing_if = "Option::is_none")]
    column: Option<usize>,
    /// For `invalid_board`, every fault found, up to the first 20.
    #[serde(skip_serializing_if = "Option::is_none")]
    errors: Option<Vec<BoardFault>>,
    /// For `invalid_board`, the rows as they were read, in which the faults' `row` and `col` count.
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<&'a [String]>,
}

#[derive(Serialize, ToSchema)]
struct BoardFault {
    /// One of `empty_board`, `too_small`, `ambiguous_board`, `ragged_rows`, `size_mismatch`, `unknown_cell`,
    /// `open_border`, `missing_red`, `missing_blue`, `missing_hole`, `duplicate_red`, `duplicate_blue`,
    /// `duplicate_hole` and `multiple_boards`. Later releases may add more.
    code: &'static str,
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    row: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    col: Option<usize>,
    /// The line of text, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
}

impl BoardFault {
    fn new(fault: &Fault, locale: Locale) -> Self {
        Self {
            code: fault.code.as_str(),
            message: fault.kind.sentence(locale),
            row: fault.row,
            col: fault.col,
            line: fault.line,
        }
    }
}
