//! The handlers of the `/v1` operations: read the body, pick a pool, and wait for the worker.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::{Request, State};
use axum::http::{HeaderName, header};
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use tracing::{Span, info_span};

use crate::api::picture::PictureRequest;
use crate::api::verify::MistakesReply;
use crate::api::{self, ApiError, Operation, RequestBudget, StopReason};
use crate::server::body::Received;
use crate::server::context::RequestContext;
use crate::server::reply::{ReplyBody, allow_caching, declare_language};
use crate::server::socket::Phase;
use crate::server::telemetry::Stage;
use crate::server::{App, headers};

const SVG_HEADERS: [(HeaderName, &str); 3] = [
    (header::CONTENT_TYPE, "image/svg+xml"),
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'none'; style-src 'unsafe-inline'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
];

pub async fn single<O: Operation>(
    State(app): State<Arc<App>>,
    Extension(context): Extension<Arc<RequestContext>>,
    request: Request,
) -> Result<Response, ApiError> {
    let gzip = headers::accepts_gzip(request.headers());
    let mut request = Received::read(request, &app.settings, &context).await?;

    let work = async {
        if O::MAX_QUICK_BYTES > 0 && request.len() <= O::MAX_QUICK_BYTES {
            let attempt = move |budget: &RequestBudget| try_quickly::<O>(request, gzip, budget);
            match on_quick_worker(&app, &context, attempt).await? {
                QuickAttempt::Answered(reply) => return Ok(reply),
                QuickAttempt::TooHeavy(returned) => request = returned,
            }
        }
        let answer = move |budget: &RequestBudget| {
            let operation = api::parse::<O>(&request.unpack(budget)?, budget)?;
            ReplyBody::new(api::answer(&operation, budget)?, gzip, budget)
        };
        on_heavy_worker(&app, &context, answer).await
    };

    let mut response = within_deadline(&app, work).await?.into_response();
    if O::HAS_SENTENCES {
        declare_language(response.headers_mut(), context.locale);
    }
    Ok(response)
}

/// [`single`], for a `GET`.
pub async fn cacheable<O: Operation>(
    app: State<Arc<App>>,
    context: Extension<Arc<RequestContext>>,
    request: Request,
) -> Result<Response, ApiError> {
    let has_token = app.tokens.is_some();
    let mut response = single::<O>(app, context, request).await?;
    allow_caching(response.headers_mut(), has_token);
    Ok(response)
}

pub async fn picture<P: PictureRequest>(
    State(app): State<Arc<App>>,
    Extension(context): Extension<Arc<RequestContext>>,
    request: Request,
) -> Result<Response, ApiError> {
    let reply = heavy_reply(&app, &context, request, api::picture::answer::<P>).await?;
    let mut response = (SVG_HEADERS, reply).into_response();
    declare_language(response.headers_mut(), context.locale);
    allow_caching(response.headers_mut(), app.tokens.is_some());
    Ok(response)
}

pub async fn batch<O: Operation>(
    State(app): State<Arc<App>>,
    Extension(context): Extension<Arc<RequestContext>>,
    request: Request,
) -> Result<Response, ApiError> {
    let reply = heavy_reply(&app, &context, request, api::batch::answer::<O>).await?;
    let mut response = reply.into_response();
    // Any item's board may have faults, which are sentences.
    declare_language(response.headers_mut(), context.locale);
    Ok(response)
}

pub async fn mistakes(Extension(context): Extension<Arc<RequestContext>>) -> Response {
    let mut response = Json(MistakesReply::new(context.locale)).into_response();
    declare_language(response.headers_mut(), context.locale);
    response
}

/// Reads a request that is never quick work, and has a heavy worker answer it.
async fn heavy_reply(
    app: &App,
    context: &Arc<RequestContext>,
    request: Request,
    answer: fn(api::Request, &RequestBudget) -> Result<Vec<u8>, ApiError>,
) -> Result<ReplyBody, ApiError> {
    let gzip = headers::accepts_gzip(request.headers());
    let request = Received::read(request, &app.settings, context).await?;

    let work = move |budget: &RequestBudget| {
        ReplyBody::new(answer(request.unpack(budget)?, budget)?, gzip, budget)
    };
    within_deadline(app, on_heavy_worker(app, context, work)).await
}

enum QuickAttempt {
    Answered(ReplyBody),
    TooHeavy(Received),
}

/// Only parsing tells whether a request is quick work, and that too belongs on a worker.
fn try_quickly<O: Operation>(
    mut request: Received,
    gzip: bool,
    budget: &RequestBudget,
) -> Result<QuickAttempt, ApiError> {
    let max_bytes = O::MAX_QUICK_BYTES.min(budget.limits.max_body_bytes);
    let unpacked = request.unpack_within(max_bytes, budget)?;
    let operation = unpacked.map(|request| api::parse::<O>(request, budget));
    let Some(operation) = operation.transpose()?.filter(O::is_quick) else {
        return Ok(QuickAttempt::TooHeavy(request));
    };
    let json = api::answer(&operation, budget)?;
    ReplyBody::new(json, gzip, budget).map(QuickAttempt::Answered)
}

/// The workers stop when the request ends, however it ends.
async fn within_deadline<T>(
    app: &App,
    work: impl Future<Output = Result<T, ApiError>>,
) -> Result<T, ApiError> {
    let deadline_ms = app.settings.deadline_ms;
    let result = tokio::time::timeout(Duration::from_millis(deadline_ms), work).await;
    result.map_err(|_| StopReason::Deadline(deadline_ms))?
}

pub async fn on_quick_worker<T: Send + 'static>(
    app: &App,
    context: &Arc<RequestContext>,
    work: impl FnOnce(&RequestBudget) -> Result<T, ApiError> + Send + 'static,
) -> Result<T, ApiError> {
    let context = context.clone();
    context.timings.enter(Stage::Queue);
    let task = move || {
        let worker = context.cancellation.clone();
        context.run_on(worker, search_span(&context, "quick"), work)
    };
    app.pools.quick.start(task)?.result().await
}

async fn on_heavy_worker<T: Send + 'static>(
    app: &App,
    context: &Arc<RequestContext>,
    work: impl FnOnce(&RequestBudget) -> Result<T, ApiError> + Send + 'static,
) -> Result<T, ApiError> {
    let context = context.clone();
    context.client.phase.store(Phase::LongWork);
    context.timings.enter(Stage::Queue);
    let cancellation = context.cancellation.clone();
    let task = move |worker| context.run_on(worker, search_span(&context, "heavy"), work);
    app.pools.heavy.start(cancellation, task)?.result().await
}

/// Traces and metrics call a pool a `lane`.
fn search_span(context: &RequestContext, pool: &'static str) -> Span {
    info_span!(parent: &context.span, "search", lane = pool)
}
