//! Turns results and errors into HTTP responses.

use std::io::Write;
use std::sync::Arc;

use axum::body::{Body, Bytes};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use flate2::Compression;
use flate2::write::GzEncoder;

use crate::api::{ApiError, ErrorCode, RequestBudget, Usage};
use crate::locale::Locale;

/// Below this, compressing costs more time than it saves.
const MIN_GZIP_BYTES: usize = 4096;

/// A body that is ready to send. It is JSON, unless its handler labels it otherwise.
pub struct ReplyBody {
    bytes: Vec<u8>,
    varies: bool,
    gzipped: bool,
    /// Keeps the reply counted against the memory bound until hyper has sent it.
    _usage: Arc<Usage>,
}

impl ReplyBody {
    /// Compresses here, on the worker; tower-http's layer would do it on the async runtime.
    pub fn new(
        mut bytes: Vec<u8>,
        accepts_gzip: bool,
        budget: &RequestBudget,
    ) -> Result<Self, ApiError> {
        let varies = bytes.len() >= MIN_GZIP_BYTES;
        let gzipped = varies && accepts_gzip;
        if gzipped {
            let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
            for piece in bytes.chunks(1 << 20) {
                budget.check()?;
                encoder.write_all(piece).map_err(|_| ApiError::Internal)?;
            }
            bytes = encoder.finish().map_err(|_| ApiError::Internal)?;
        }
        Ok(Self {
            bytes,
            varies,
            gzipped,
            _usage: budget.usage.clone(),
        })
    }
}

impl AsRef<[u8]> for ReplyBody {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

impl IntoResponse for ReplyBody {
    fn into_response(self) -> Response {
        let mut headers = HeaderMap::with_capacity(6);
        headers.insert(
            header::CONTENT_TYPE,
            HeaderValue::from_static("application/json"),
        );
        if self.varies {
            headers.insert(header::VARY, HeaderValue::from_static("accept-encoding"));
        }
        if self.gzipped {
            headers.insert(header::CONTENT_ENCODING, HeaderValue::from_static("gzip"));
        }
        let mut response = Response::new(Body::from(Bytes::from_owner(self)));
        *response.headers_mut() = headers;
        response
    }
}

/// The body needs the request id, so the error travels out to [`write_problem`] as an extension.
impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        let mut response = Response::default();
        *response.status_mut() =
            StatusCode::from_u16(self.status()).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
        response.extensions_mut().insert(self);
        response
    }
}

pub fn write_problem(response: &mut Response, error: &ApiError, request_id: &str, locale: Locale) {
    let body = serde_json::to_vec(&error.body(Some(request_id), locale)).unwrap_or_default();
    let headers = response.headers_mut();
    if matches!(error, ApiError::InvalidBoard { .. }) {
        declare_language(headers, locale);
    }
    headers.insert(
        header::CONTENT_TYPE,
        HeaderValue::from_static("application/problem+json"),
    );
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    match error.code() {
        ErrorCode::Overloaded => {
            _ = headers.insert(header::RETRY_AFTER, HeaderValue::from_static("1"))
        }
        ErrorCode::Unauthorized => {
            _ = headers.insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"))
        }
        _ => {}
    }
    *response.body_mut() = body.into();
}

/// For the 200 of a `GET`, which is the same on every day. A shared cache would give it to callers who
/// lack the token. `public` would let one keep it even behind a proxy's own login.
pub fn allow_caching(headers: &mut HeaderMap, has_token: bool) {
    let policy = match has_token {
        true => "private, max-age=86400",
        false => "max-age=86400",
    };
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static(policy));
}

/// For a reply that has sentences for people.
pub fn declare_language(headers: &mut HeaderMap, locale: Locale) {
    headers.append(header::VARY, HeaderValue::from_static("accept-language"));
    headers.insert(
        header::CONTENT_LANGUAGE,
        HeaderValue::from_static(locale.tag()),
    );
}

/// nginx before 1.23 reads only the last `Vary` line, and would serve the wrong language or encoding.
pub fn join_vary_lines(headers: &mut HeaderMap) {
    let lines = headers.get_all(header::VARY);
    if lines.iter().nth(1).is_none() {
        return;
    }
    let lines: Vec<_> = lines.iter().map(HeaderValue::as_bytes).collect();
    if let Ok(joined) = HeaderValue::from_bytes(&lines.join(&b", "[..])) {
        headers.insert(header::VARY, joined);
    }
}
