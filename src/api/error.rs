//! Every way in which a request can fail. One enum decides the status, the code and the wording.

use axum::http::StatusCode;
use serde::Serialize;
use utoipa::ToSchema;

use super::{StopReason, wording};
use crate::locale::Locale;
use crate::puzzle::Fault;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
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
    #[error(transparent)]
    Stopped(#[from] StopReason),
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

/// An error's `code`.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr, strum::VariantArray,
)]
#[strum(serialize_all = "snake_case")]
pub enum ErrorCode {
    InvalidJson,
    InvalidBody,
    Unauthorized,
    RunCodeDisabled,
    NotFound,
    MethodNotAllowed,
    RequestTimeout,
    BodyTooLarge,
    UrlTooLong,
    UnsupportedMediaType,
    InvalidRequest,
    InvalidBoard,
    LimitExceeded,
    SearchTooLarge,
    GenerationFailed,
    Internal,
    Overloaded,
    DeadlineExceeded,
    ClientLeft,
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
    /// The status and the code.
    fn kind(&self) -> (u16, ErrorCode) {
        match self {
            Self::InvalidJson { .. } => (400, ErrorCode::InvalidJson),
            Self::Unauthorized => (401, ErrorCode::Unauthorized),
            Self::InvalidBody(_) => (400, ErrorCode::InvalidBody),
            Self::RunCodeDisabled => (403, ErrorCode::RunCodeDisabled),
            Self::UnsupportedMediaType(_) => (415, ErrorCode::UnsupportedMediaType),
            Self::NotFound => (404, ErrorCode::NotFound),
            Self::MethodNotAllowed => (405, ErrorCode::MethodNotAllowed),
            Self::RequestTimeout(_) => (408, ErrorCode::RequestTimeout),
            Self::BodyTooLarge(_) => (413, ErrorCode::BodyTooLarge),
            Self::UrlTooLong(_) => (414, ErrorCode::UrlTooLong),
            Self::InvalidRequest(_) => (422, ErrorCode::InvalidRequest),
            Self::InvalidBoard { .. } => (422, ErrorCode::InvalidBoard),
            Self::LimitExceeded { .. } => (422, ErrorCode::LimitExceeded),
            Self::SearchTooLarge(_) => (422, ErrorCode::SearchTooLarge),
            Self::GenerationFailed(_) => (422, ErrorCode::GenerationFailed),
            Self::Internal => (500, ErrorCode::Internal),
            Self::Overloaded(_) | Self::Stopped(StopReason::Shutdown | StopReason::MemoryInUse) => {
                (503, ErrorCode::Overloaded)
            }
            Self::Stopped(StopReason::Deadline(_) | StopReason::SubmitDeadline(_)) => {
                (503, ErrorCode::DeadlineExceeded)
            }
            // nginx's status for it. It is logged, and never sent.
            Self::Stopped(StopReason::ClientLeft) => (499, ErrorCode::ClientLeft),
        }
    }

    pub fn status(&self) -> u16 {
        self.kind().0
    }

    pub fn code(&self) -> ErrorCode {
        self.kind().1
    }

    pub fn body<'a>(&'a self, request_id: Option<&'a str>, locale: Locale) -> ErrorBody<'a> {
        let (status, code) = self.kind();
        let phrase = StatusCode::from_u16(status)
            .ok()
            .and_then(|status| status.canonical_reason());
        let mut body = ErrorBody {
            title: phrase.unwrap_or_default(),
            status,
            detail: self.to_string(),
            code: code.into(),
            request_id,
            line: None,
            column: None,
            errors: None,
            board: None,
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
#[derive(Serialize, ToSchema)]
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
