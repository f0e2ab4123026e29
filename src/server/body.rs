//! Reads a whole request body before any reply is written: clients that send first and read later would
//! otherwise deadlock.
//!
//! tower-http's layers are not used: their errors are not problem documents, they know nothing of the
//! memory that requests share, and they would unpack on the async runtime.

use std::error::Error;
use std::io::Read;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use axum::body::{Body, HttpBody};
use axum::extract::Request;
use axum::http::{HeaderMap, Method, header};
use flate2::read::MultiGzDecoder;
use http_body_util::BodyExt;
use tokio::time::{Instant, timeout_at};

use super::context::RequestContext;
use super::{Settings, headers};
use crate::api::{self, ApiError, Form, RequestBudget};

/// Room for a board of 128 by 128 with a fifth of its cells walls.
const MAX_URL_BYTES: usize = 32 * 1024;
/// A body that arrives more slowly than this on average counts as stalled, or a trickle could last for ever.
const MIN_BYTES_PER_MS: usize = 1;

/// A request whose body has arrived, and may still be compressed.
pub struct Received {
    request: api::Request,
    is_gzipped: bool,
}

impl Received {
    pub async fn read(
        request: Request,
        settings: &Settings,
        context: &RequestContext,
    ) -> Result<Self, ApiError> {
        let (head, body) = request.into_parts();
        let query = head.uri.query().unwrap_or_default();
        if head.uri.path().len() + query.len() >= MAX_URL_BYTES {
            return Err(ApiError::UrlTooLong(MAX_URL_BYTES));
        }
        let form = match head.method {
            Method::GET | Method::HEAD => Form::Query,
            _ if headers::is_labelled_json(&head.headers) => Form::Json,
            _ => Form::Unlabelled,
        };
        Ok(Self {
            is_gzipped: is_gzipped(&head.headers)?,
            request: api::Request {
                body: read_body(body, settings, context).await?,
                query: query.to_owned(),
                form,
            },
        })
    }

    /// Of the body and the query together.
    pub fn len(&self) -> usize {
        self.request.body.len() + self.request.query.len()
    }

    /// `None` if its body is over `max_bytes` once unpacked. It blocks, so it belongs on a worker.
    pub fn unpack_within(
        &mut self,
        max_bytes: usize,
        budget: &RequestBudget,
    ) -> Result<Option<&api::Request>, ApiError> {
        if self.is_gzipped {
            let Some(body) = unzipped(&self.request.body, max_bytes, budget)? else {
                return Ok(None);
            };
            self.request.body = body;
            self.is_gzipped = false;
        }
        Ok((self.request.body.len() <= max_bytes).then_some(&self.request))
    }

    /// The body limit holds for what it unpacks to.
    pub fn unpack(mut self, budget: &RequestBudget) -> Result<api::Request, ApiError> {
        let max_bytes = budget.limits.max_body_bytes;
        self.unpack_within(max_bytes, budget)?
            .ok_or(ApiError::BodyTooLarge(max_bytes))?;
        Ok(self.request)
    }
}

async fn read_body(
    mut body: Body,
    settings: &Settings,
    context: &RequestContext,
) -> Result<Vec<u8>, ApiError> {
    if let Some(reason) = context.client.refusal {
        return Err(ApiError::Overloaded(reason));
    }
    let too_large = || ApiError::BodyTooLarge(settings.memory().body);
    let stalled = || ApiError::RequestTimeout(settings.read_timeout_ms);
    if body.size_hint().lower() > settings.memory().body as u64 {
        return Err(too_large());
    }
    let began = Instant::now();
    let mut bytes = Vec::new();
    while !body.is_end_stream() {
        let earned = began + Duration::from_millis((bytes.len() / MIN_BYTES_PER_MS) as u64);
        let frame = timeout_at(
            Instant::now().min(earned) + settings.read_timeout(),
            body.frame(),
        );
        let Some(frame) = frame.await.map_err(|_| stalled())? else {
            break;
        };
        if let Some(data) = frame.map_err(broken)?.data_ref() {
            if bytes.len() + data.len() > settings.memory().body {
                return Err(too_large());
            }
            // Counted as it arrives, so that merely announcing a large body reserves nothing.
            context.usage.hold(data.len())?;
            bytes.extend_from_slice(data);
        }
    }
    context.client.has_unread_body.store(false, Relaxed);
    Ok(bytes)
}

fn broken(error: axum::Error) -> ApiError {
    let causes = std::iter::successors(Some(&error as &dyn Error), |&error| error.source());
    let cause = causes.last().map(ToString::to_string).unwrap_or_default();
    ApiError::InvalidBody(format!(
        "the body is not framed as its headers say: {cause}"
    ))
}

fn is_gzipped(headers: &HeaderMap) -> Result<bool, ApiError> {
    let mut is_gzipped = false;
    for value in headers.get_all(header::CONTENT_ENCODING) {
        match &*value.as_bytes().trim_ascii().to_ascii_lowercase() {
            b"" | b"identity" => {}
            b"gzip" | b"x-gzip" if !is_gzipped => is_gzipped = true,
            _ => {
                return Err(ApiError::UnsupportedMediaType(
                    "the only `Content-Encoding` that a body may have is gzip",
                ));
            }
        }
    }
    Ok(is_gzipped)
}

fn unzipped(
    zipped: &[u8],
    max_bytes: usize,
    budget: &RequestBudget,
) -> Result<Option<Vec<u8>>, ApiError> {
    const PIECE_BYTES: u64 = 256 * 1024;
    let mut decoder = MultiGzDecoder::new(zipped);
    let mut bytes = Vec::new();
    loop {
        let piece = (&mut decoder).take(PIECE_BYTES).read_to_end(&mut bytes);
        match piece.map_err(|error| {
            ApiError::InvalidBody(format!("the body is not valid gzip: {error}"))
        })? {
            0 => return Ok(Some(bytes)),
            _ if bytes.len() > max_bytes => return Ok(None),
            length => budget.usage.hold(length)?,
        }
        budget.check()?;
    }
}
