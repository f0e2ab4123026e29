//! What surrounds every request: its id, its span, its timings, and one log line however it ends.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use axum::Router;
use axum::body::HttpBody;
use axum::http::{HeaderMap, HeaderName, HeaderValue, Method, Request, header};
use axum::response::Response;
use hyper::body::Incoming;
use tower::Service;
use tracing::field::Empty;
use tracing::{Instrument, Level, Span};

use super::telemetry::{self, Timings};
use super::{App, reply, routes};
use crate::api::{ApiError, Work};

pub const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
pub const SERVER_TIMING: HeaderName = HeaderName::from_static("server-timing");

/// nginx's status for a client that left before its reply.
const CLIENT_LEFT: u16 = 499;

/// One request's record, which its handler and its worker fill in.
pub struct Exchange {
    pub app: Arc<App>,
    pub id: HeaderValue,
    pub span: Span,
    /// Why this connection may only be used for probes, if so.
    pub refusal: Option<&'static str>,
    pub body_unread: AtomicBool,
    /// Set once nobody waits for the work any more.
    pub ended: Arc<AtomicBool>,
    pub work: OnceLock<Arc<Work>>,
    pub timings: Timings,
}

impl Exchange {
    pub fn id(&self) -> &str {
        self.id.to_str().unwrap_or_default()
    }
}

pub async fn handle(
    app: &Arc<App>,
    mut router: Router,
    mut request: Request<Incoming>,
    refusal: Option<&'static str>,
) -> Response {
    let mut record = Record::begin(app, &request, refusal);
    request.extensions_mut().insert(record.exchange.clone());
    let Ok(mut response) = router
        .call(request)
        .instrument(record.exchange.span.clone())
        .await;

    let exchange = &record.exchange;
    if let Some(error) = response.extensions_mut().remove::<ApiError>() {
        reply::write_problem(&mut response, &error, exchange.id());
        record.code = Some(error.code());
        if exchange.body_unread.load(Relaxed) {
            response
                .headers_mut()
                .insert(header::CONNECTION, HeaderValue::from_static("close"));
        }
    }
    record.status = response.status().as_u16();
    response
        .headers_mut()
        .insert(REQUEST_ID, exchange.id.clone());
    response
        .headers_mut()
        .insert(SERVER_TIMING, exchange.timings.read().header());
    response
}

/// Reports when dropped, since hyper just drops the handler of a client that has left.
struct Record {
    exchange: Arc<Exchange>,
    method: Method,
    route: &'static str,
    trace_id: Option<String>,
    status: u16,
    code: Option<&'static str>,
}

impl Record {
    fn begin(app: &Arc<App>, request: &Request<Incoming>, refusal: Option<&'static str>) -> Self {
        let id = request_id(request.headers());
        let (method, route) = (
            request.method().clone(),
            routes::label(request.uri().path()),
        );
        let span = tracing::info_span!(
            "request",
            request_id = id.to_str().ok(),
            http.request.method = method.as_str(),
            http.route = route,
            http.response.status_code = Empty,
            otel.kind = "server",
            otel.status_code = Empty,
        );
        let trace_id = telemetry::continue_trace(&span, request.headers());
        let exchange = Arc::new(Exchange {
            app: app.clone(),
            id,
            span,
            refusal,
            body_unread: AtomicBool::new(!request.body().is_end_stream()),
            ended: Arc::default(),
            work: OnceLock::new(),
            timings: Timings::start(),
        });
        Self {
            exchange,
            method,
            route,
            trace_id,
            status: CLIENT_LEFT,
            code: None,
        }
    }
}

impl Drop for Record {
    fn drop(&mut self) {
        let Self {
            exchange,
            route,
            status,
            code,
            ..
        } = &*self;
        exchange.ended.store(true, Relaxed);
        let (times, work) = (exchange.timings.read(), exchange.work.get());
        exchange
            .app
            .metrics
            .observe(route, *status, *code, times.total, work.map(Arc::as_ref));
        exchange
            .span
            .record("http.response.status_code", i64::from(*status));
        if *status >= 500 {
            exchange.span.record("otel.status_code", "error");
        }
        let milliseconds = |time: Duration| time.as_micros() as f64 / 1000.0;
        macro_rules! log {
            ($level:expr) => {
                tracing::event!(
                    parent: &exchange.span,
                    $level,
                    request_id = exchange.id(),
                    trace_id = self.trace_id.as_deref(),
                    method = self.method.as_str(),
                    route,
                    status,
                    code,
                    duration_ms = milliseconds(times.total),
                    queue_ms = milliseconds(times.queue),
                    search_ms = milliseconds(times.search),
                    states_explored = work.map_or(0, |work| work.states_explored()),
                    "request"
                )
            };
        }
        match status {
            500 => log!(Level::ERROR),
            503 => log!(Level::WARN),
            _ => log!(Level::INFO),
        }
    }
}

fn request_id(headers: &HeaderMap) -> HeaderValue {
    let is_usable = |id: &&HeaderValue| {
        (1..=128).contains(&id.len()) && id.as_bytes().iter().all(u8::is_ascii_graphic)
    };
    headers
        .get(REQUEST_ID)
        .filter(is_usable)
        .cloned()
        .unwrap_or_else(|| {
            let bits = fastrand::u128(..);
            let digits: [u8; 32] = std::array::from_fn(|place| {
                b"0123456789abcdef"[(bits >> (4 * place)) as usize & 15]
            });
            HeaderValue::from_bytes(&digits).expect("it is plain ASCII")
        })
}
