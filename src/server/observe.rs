//! The middleware around every request: its id, its span, its timings, its metrics, and one log
//! line however it ends.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use axum::Extension;
use axum::body::{Body, HttpBody};
use axum::extract::{MatchedPath, Request, State};
use axum::http::{HeaderValue, Method, header};
use axum::middleware::Next;
use axum::response::Response;
use http_body_util::BodyExt;
use tracing::field::Empty;
use tracing::{Instrument, Level, Span};

use super::context::{Client, RequestContext};
use super::headers::{self, REQUEST_ID, SERVER_TIMING};
use super::scheduler::Cancellation;
use super::telemetry::{self, Timings};
use super::{App, reply};
use crate::api::{ApiError, ErrorCode, StopReason, Usage};

/// Marks a response whose work goes on while its body is sent.
#[derive(Clone)]
pub struct Streamed;

pub async fn observe(
    State(app): State<Arc<App>>,
    Extension(client): Extension<Arc<Client>>,
    mut request: Request,
    next: Next,
) -> Response {
    client
        .has_unread_body
        .store(!request.body().is_end_stream(), Relaxed);
    let mut record = Record::begin(app, client, &request);
    let context = &record.context;
    request.extensions_mut().insert(context.clone());
    let mut response = next.run(request).instrument(context.span.clone()).await;

    if let Some(error) = response.extensions_mut().remove::<ApiError>() {
        reply::write_problem(&mut response, &error, context.id(), context.locale);
        record.code = Some(error.code());
    }
    record.status = response.status().as_u16();

    let headers = response.headers_mut();
    if context.client.has_unread_body.load(Relaxed) || record.app.draining.load(Relaxed) {
        headers.insert(header::CONNECTION, HeaderValue::from_static("close"));
    }
    reply::join_vary_lines(headers);
    headers.insert(REQUEST_ID, context.id.clone());
    headers.insert(SERVER_TIMING, context.timings.read().header());

    if response.extensions().get::<Streamed>().is_none() {
        return response;
    }
    // The record then ends with the body, whether that is sent or dropped.
    response.map(|body| {
        Body::new(body.map_frame(move |frame| {
            let _held = &record;
            frame
        }))
    })
}

/// Reports when dropped, since hyper just drops the handler of a client that has left.
struct Record {
    app: Arc<App>,
    context: Arc<RequestContext>,
    method: Method,
    route: Option<MatchedPath>,
    trace_id: Option<String>,
    status: u16,
    code: Option<ErrorCode>,
}

/// `None` if no route matched, or only the one that catches all of `/v1`.
fn route_name(route: Option<&MatchedPath>) -> Option<&str> {
    route
        .map(MatchedPath::as_str)
        .filter(|path| !path.ends_with('}'))
}

/// With the fields that OpenTelemetry's conventions give an HTTP server's span.
fn request_span(request: &Request, id: &HeaderValue) -> Span {
    const KNOWN_METHODS: [&str; 9] = [
        "POST", "GET", "HEAD", "OPTIONS", "PUT", "DELETE", "PATCH", "CONNECT", "TRACE",
    ];
    let method = Some(request.method().as_str()).filter(|method| KNOWN_METHODS.contains(method));
    let route = route_name(request.extensions().get());
    tracing::info_span!(
        "request",
        request_id = id.to_str().ok(),
        http.request.method = method.unwrap_or("_OTHER"),
        http.request.method_original = method.is_none().then(|| request.method().as_str()),
        http.route = route,
        http.response.status_code = Empty,
        url.path = request.uri().path(),
        url.scheme = "http",
        "error.type" = Empty,
        otel.name = [method.unwrap_or("HTTP"), route.unwrap_or_default()]
            .join(" ")
            .trim_end(),
        otel.kind = "server",
        otel.status_code = Empty,
    )
}

impl Record {
    fn begin(app: Arc<App>, client: Arc<Client>, request: &Request) -> Self {
        let id = headers::request_id(request.headers());
        let method = request.method().clone();
        let route = request.extensions().get::<MatchedPath>();
        let span = request_span(request, &id);
        let trace_id = telemetry::continue_trace(&span, request.headers());
        let context = Arc::new(RequestContext {
            id,
            span,
            client,
            locale: headers::locale(request.headers()),
            token_name: OnceLock::new(),
            cancellation: Cancellation::new(app.closing.clone()),
            usage: Usage::new(app.resources.clone()),
            timings: Timings::start(),
        });
        Self {
            app,
            context,
            method,
            route: route.cloned(),
            trace_id,
            status: ApiError::ClientLeft.status(),
            code: None,
        }
    }
}

impl Drop for Record {
    fn drop(&mut self) {
        let Self {
            context,
            status,
            code,
            ..
        } = &*self;
        // Whatever still works for this request has nobody to answer.
        context.cancellation.cancel(StopReason::ClientLeft);

        // Never the caller's own text, so that the metrics' labels are few.
        let route = route_name(self.route.as_ref()).unwrap_or("other");
        let times = context.timings.read();
        self.app
            .metrics
            .observe(route, *status, *code, times.total, &context.usage);
        // That status is only for the log, and was never sent.
        if *status != ApiError::ClientLeft.status() {
            context
                .span
                .record("http.response.status_code", i64::from(*status));
        }
        if *status >= 500 {
            context.span.record("otel.status_code", "error");
            context.span.record("error.type", status.to_string());
        }
        let failed_items: u64 = context.usage.failed_items().values().sum();
        let milliseconds = |time: Duration| time.as_micros() as f64 / 1000.0;
        macro_rules! log {
            ($level:expr) => {
                tracing::event!(
                    parent: &context.span,
                    $level,
                    request_id = context.id(),
                    trace_id = self.trace_id.as_deref(),
                    client = context.token_name.get().map(|name| &**name),
                    method = self.method.as_str(),
                    route,
                    status,
                    code = code.map(<&str>::from),
                    failed_items = (failed_items > 0).then_some(failed_items),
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
            // A pod is probed every few seconds.
            200 if matches!(route, "/healthz" | "/readyz") => log!(Level::DEBUG),
            _ => log!(Level::INFO),
        }
    }
}
