//! What surrounds every request: its id, its span, its timings, and one log line however it ends.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use axum::body::{Body, HttpBody};
use axum::http::{HeaderValue, Method, Request, header};
use axum::response::Response;
use http_body_util::BodyExt;
use hyper::body::Incoming;
use tracing::field::Empty;
use tracing::{Instrument, Level, Span};

use super::headers::{self, REQUEST_ID, SERVER_TIMING};
use super::scheduler::Cancellation;
use super::socket::{Phase, SharedPhase};
use super::telemetry::{self, Timings};
use super::{App, body, reply};
use crate::api::{ApiError, RequestBudget, StopReason, Usage, Worker};
use crate::locale::Locale;

/// Released, so `RUST_LOG` filters may name it.
const LOG_TARGET: &str = "marble_escape::server::exchange";

/// nginx's status for a client that left before its reply.
const CLIENT_LEFT: u16 = 499;

/// What a request knows of its connection.
#[derive(Clone)]
pub struct Client {
    pub phase: SharedPhase,
    /// Why it may only be used for probes, if so.
    pub refusal: Option<&'static str>,
}

/// Marks a response whose work goes on while its body is sent.
#[derive(Clone)]
pub struct Streamed;

/// One request's record, which its handler and its worker fill in.
pub struct RequestContext {
    pub app: Arc<App>,
    pub id: HeaderValue,
    pub span: Span,
    client: Client,
    pub locale: Locale,
    body_unread: AtomicBool,
    pub cancellation: Arc<Cancellation>,
    pub usage: Arc<Usage>,
    pub timings: Timings,
}

impl RequestContext {
    pub fn id(&self) -> &str {
        self.id.to_str().unwrap_or_default()
    }

    pub fn budget_on(&self, worker: Arc<dyn Worker>) -> RequestBudget {
        RequestBudget::new(self.usage.clone(), self.locale, worker)
    }

    /// From now on the work is worth stopping if the client leaves.
    pub fn begin_long_work(&self) {
        self.client.phase.set(Phase::LongWork);
    }

    /// The one way to a request's body, so that [`handle`] knows whether it was read.
    pub async fn read_body(&self, body: Body) -> Result<Vec<u8>, ApiError> {
        if let Some(reason) = self.client.refusal {
            return Err(ApiError::Overloaded(reason));
        }
        let bytes = body::read(body, &self.app.settings, &self.usage).await?;
        self.body_unread.store(false, Relaxed);
        Ok(bytes)
    }
}

pub struct Handled {
    pub response: Response,
    /// The client may still be sending, so the connection can serve no further request.
    pub body_left_unread: bool,
}

/// `route` is the request's name in logs and metrics.
pub async fn handle<Responding: Future<Output = Response>>(
    app: &Arc<App>,
    route: &'static str,
    request: Request<Incoming>,
    client: &Client,
    respond: impl FnOnce(Request<Body>, Arc<RequestContext>) -> Responding,
) -> Handled {
    let mut record = Record::begin(app, route, &request, client);
    let context = &record.context;
    let responding = respond(request.map(Body::new), context.clone());
    let mut response = responding.instrument(context.span.clone()).await;

    if let Some(error) = response.extensions_mut().remove::<ApiError>() {
        reply::write_problem(&mut response, &error, context.id(), context.locale);
        record.code = Some(error.code());
    }
    record.status = response.status().as_u16();

    let body_left_unread = context.body_unread.load(Relaxed);
    let headers = response.headers_mut();
    if body_left_unread || app.draining.load(Relaxed) {
        headers.insert(header::CONNECTION, HeaderValue::from_static("close"));
    }
    headers.insert(REQUEST_ID, context.id.clone());
    headers.insert(SERVER_TIMING, context.timings.read().header());
    if response.extensions().get::<Streamed>().is_some() {
        // The record then ends with the body, whether that is sent or dropped.
        response = response.map(|body| {
            Body::new(body.map_frame(move |frame| {
                let _held = &record;
                frame
            }))
        });
    }
    Handled {
        response,
        body_left_unread,
    }
}

/// Reports when dropped, since hyper just drops the handler of a client that has left.
struct Record {
    context: Arc<RequestContext>,
    method: Method,
    route: &'static str,
    trace_id: Option<String>,
    status: u16,
    code: Option<&'static str>,
}

impl Record {
    fn begin(
        app: &Arc<App>,
        route: &'static str,
        request: &Request<Incoming>,
        client: &Client,
    ) -> Self {
        let id = headers::request_id(request.headers());
        let method = request.method().clone();
        let span = tracing::info_span!(
            "request",
            request_id = id.to_str().ok(),
            http.request.method = method.as_str(),
            http.route = route,
            http.response.status_code = Empty,
            otel.name = %format_args!("{method} {route}"),
            otel.kind = "server",
            otel.status_code = Empty,
        );
        let trace_id = telemetry::continue_trace(&span, request.headers());
        let context = Arc::new(RequestContext {
            app: app.clone(),
            id,
            span,
            client: client.clone(),
            locale: headers::locale(request.headers()),
            body_unread: AtomicBool::new(!request.body().is_end_stream()),
            cancellation: Cancellation::new(app.closing.clone()),
            usage: Usage::new(app.resources.clone()),
            timings: Timings::start(),
        });
        Self {
            context,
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
            context,
            route,
            status,
            code,
            ..
        } = &*self;
        context.cancellation.cancel(StopReason::ClientLeft);
        let times = context.timings.read();
        context
            .app
            .metrics
            .observe(route, *status, *code, times.total, &context.usage);
        context
            .span
            .record("http.response.status_code", i64::from(*status));
        if *status >= 500 {
            context.span.record("otel.status_code", "error");
        }
        let milliseconds = |time: Duration| time.as_micros() as f64 / 1000.0;
        macro_rules! log {
            ($level:expr) => {
                tracing::event!(
                    target: LOG_TARGET,
                    parent: &context.span,
                    $level,
                    request_id = context.id(),
                    trace_id = self.trace_id.as_deref(),
                    method = self.method.as_str(),
                    route,
                    status,
                    code,
                    duration_ms = milliseconds(times.total),
                    queue_ms = milliseconds(times.queue),
                    search_ms = milliseconds(times.search),
                    states_explored = context.usage.states_explored(),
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
